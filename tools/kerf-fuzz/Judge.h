//===- Judge.h - Hold code on tensors to compiled code ----------*- C++ -*-===//

#ifndef KERF_TOOLS_KERF_FUZZ_JUDGE_H
#define KERF_TOOLS_KERF_FUZZ_JUDGE_H

#include "Runner.h"

namespace mlir::kerf::fuzz {

/// Compares with what upstream compiles of the original. A check returns false
/// if it has found a fault.
class Judge {
public:
  explicit Judge(Runner &runner)
      : runner(runner), subject(runner.subject), finding(runner.finding) {}

  /// Wherever the interpreter calls the original defined, compiled code must
  /// give the same bits.
  bool checkInterpreter();

  /// `output` must do what the original does, on each input that the case calls
  /// valid or the interpreter defined.
  bool checkOutput(ModuleOp output);

private:
  std::optional<execute::Behavior>
  toExpectation(std::optional<execute::Behavior> behavior, size_t input);
  std::optional<execute::Behavior> runOriginalAgain(size_t input);
  void findExpectations();
  bool isUpstreamsFault(ModuleOp output, size_t input,
                        const execute::Behavior &actual);
  bool checkRun(ModuleOp output, size_t input, const execute::Behavior &actual);

  Runner &runner;
  const Case &subject;
  Finding &finding;
  /// What the original does on each input, where that binds an output.
  std::vector<std::optional<execute::Behavior>> expectations;
};

} // namespace mlir::kerf::fuzz

#endif // KERF_TOOLS_KERF_FUZZ_JUDGE_H
