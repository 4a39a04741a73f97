//===- Prover.cpp - Ask the solver, in builds that have one ---------------===//

#include "Prover.h"

using namespace mlir;
using namespace mlir::kerf;
using namespace mlir::kerf::fuzz;

#ifdef KERF_ENABLE_VALIDATOR

#include "kerf/Validate/Validator.h"

bool fuzz::hasSolver() { return true; }

ProofResult fuzz::prove(func::FuncOp before, func::FuncOp after,
                        double seconds) {
  // Made in the child that uses it, since the solver's threads do not survive
  // a fork.
  static Validator validator;
  ValidationOptions options;
  options.solverOnly = true;
  options.timeout = seconds;
  Validation result = validator.validate(before, after, options);
  if (result.verdict == Verdict::Proved || result.verdict == Verdict::Vacuous)
    return {Proof::Proved, ""};
  if (!result.counterexample)
    return {Proof::Open, result.reason};
  std::string reason = result.reason + "; kerf-run";
  for (const std::string &flag : getRunFlags(*result.counterexample))
    reason += " '" + flag + "'";
  return {Proof::Refuted, reason};
}

#else

bool fuzz::hasSolver() { return false; }

ProofResult fuzz::prove(func::FuncOp, func::FuncOp, double) { return {}; }

#endif
