//===- Runner.h - Compile modules, and run them on a case -------*- C++ -*-===//

#ifndef KERF_TOOLS_KERF_FUZZ_RUNNER_H
#define KERF_TOOLS_KERF_FUZZ_RUNNER_H

#include "Case.h"
#include "Execute/Execute.h"
#include "Finding.h"

#include <map>

namespace mlir::kerf::fuzz {

using Code = std::unique_ptr<execute::Executable>;

/// Compiles and runs modules on the inputs of one case. It compiles and
/// interprets the original at most once.
class Runner {
public:
  Runner(execute::Compiler &compiler, const Case &subject, Finding &finding)
      : subject(subject), finding(finding), compiler(compiler) {}

  /// Null if upstream refuses it, and then the finding says why.
  const Code &getOriginal();
  llvm::Expected<Code> compileOutput(ModuleOp output,
                                     execute::Bufferizer bufferizer);

  execute::Behavior run(const Code &code, size_t input) const;
  /// Like `run`, and counts it.
  execute::Behavior runOutput(const Code &code, size_t input);
  /// A second opinion, without the known fault of upstream's lowering.
  std::optional<execute::Behavior> runAgain(ModuleOp module, size_t input,
                                            execute::Bufferizer bufferizer);

  /// What the original does, if the interpreter calls it defined. Only an
  /// element that can have one value has bits.
  const std::optional<execute::Behavior> &predict(size_t input);
  /// Whether `module`, which is defined on `input`, makes an invalid view. A
  /// bufferizer may copy any view, and such a copy strays.
  bool makesInvalidView(ModuleOp module, size_t input) const;
  /// Whether the original does, which excuses a stray access. Counts it.
  bool blameInvalidView(size_t input);
  SmallVector<RuntimeValue> getArguments(size_t input) const;
  Outcome interpret(ModuleOp module, size_t input) const;

  /// Records that an output did `actual`, and how that differs.
  void blameOutput(size_t input, const execute::Behavior &actual,
                   StringRef difference);

  const Case &subject;
  Finding &finding;

private:
  llvm::Expected<Code> compile(ModuleOp module, Stage stage,
                               execute::Bufferizer bufferizer);

  execute::Compiler &compiler;
  Code original;
  std::map<size_t, std::optional<execute::Behavior>> predictions;
};

bool strays(const execute::Behavior &behavior);
bool refines(const std::optional<execute::Behavior> &actual,
             const execute::Behavior &expected);

} // namespace mlir::kerf::fuzz

#endif // KERF_TOOLS_KERF_FUZZ_RUNNER_H
