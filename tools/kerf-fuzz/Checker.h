//===- Checker.h - Hold a pipeline to the laws of a rule --------*- C++ -*-===//

#ifndef KERF_TOOLS_KERF_FUZZ_CHECKER_H
#define KERF_TOOLS_KERF_FUZZ_CHECKER_H

#include "Case.h"
#include "Judge.h"
#include "Prover.h"
#include "mlir/Pass/PassManager.h"

#include <deque>

namespace mlir::kerf::fuzz {

struct Checks {
  bool verifies = true;
  bool refines = true;
  bool losesNothing = true;
  bool fixedPoint = true;
  bool bytes = false;
  /// The seconds that the solver gets for one program; 0 leaves it out.
  double proofSeconds = 0;
  bool compiled = false;
  bool interpreter = false;
  bool leaks = false;
  InvalidAccess invalidAccess = InvalidAccess::Undefined;
};

class Checker {
public:
  Checker(MLIRContext &context, Checks checks);

  LogicalResult addPipeline(StringRef pipeline);

  /// Loads what compiling needs.
  void warmUp();

  /// Stops at the first fault, and then returns false. Gives each op of
  /// `subject` a new location. Tries every pipeline, unless `only` names one.
  bool check(const Case &subject, Finding &finding,
             std::optional<size_t> only = std::nullopt);

  /// What a pipeline makes of `input`, even if that does not verify.
  OwningOpRef<ModuleOp> transform(ModuleOp input, size_t pipeline);

private:
  bool checkPipelines(const Case &subject, Finding &finding,
                      std::optional<size_t> only);
  bool checkBufferized(Runner &runner, ModuleOp output);
  bool checkMeaning(const Case &subject, ModuleOp output, Judge &judge,
                    Finding &finding);
  bool checkLaws(const Case &subject, ModuleOp output, Finding &finding);
  bool checkValues(const Case &subject, ModuleOp output, Finding &finding);
  bool checkProof(const Case &subject, ModuleOp output, Finding &finding);
  bool checkBytes(const Case &subject, ModuleOp output, Finding &finding);

  MLIRContext &context;
  Checks checks;
  std::deque<PassManager> pipelines;
  execute::Compiler compiler;
  /// Of the latest run of a pipeline.
  std::string firstError, firedRules;
};

} // namespace mlir::kerf::fuzz

#endif // KERF_TOOLS_KERF_FUZZ_CHECKER_H
