//===- Prover.h - Ask the solver, in builds that have one -------*- C++ -*-===//

#ifndef KERF_TOOLS_KERF_FUZZ_PROVER_H
#define KERF_TOOLS_KERF_FUZZ_PROVER_H

#include "mlir/Dialect/Func/IR/FuncOps.h"

#include <string>

namespace mlir::kerf::fuzz {

enum class Proof : uint8_t { NotTried, Proved, Open, Refuted };

struct ProofResult {
  Proof proof = Proof::NotTried;
  /// Why it is open, or the difference and the input that shows it.
  std::string reason;
};

bool hasSolver();

/// Whether the solver alone shows that `after` refines `before`.
ProofResult prove(func::FuncOp before, func::FuncOp after, double seconds);

} // namespace mlir::kerf::fuzz

#endif // KERF_TOOLS_KERF_FUZZ_PROVER_H
