//===- Conflicts.h - What one-shot analysis finds ---------------*- C++ -*-===//

#ifndef KERF_LIB_COST_CONFLICTS_H
#define KERF_LIB_COST_CONFLICTS_H

#include "mlir/Dialect/Bufferization/Transforms/OneShotAnalysis.h"
#include "mlir/IR/BuiltinOps.h"

namespace mlir::kerf::cost {

/// An operand that the analysis gave a buffer of its own.
struct OutOfPlaceUse {
  OpOperand *operand;
  /// The conflict that caused it; null if the buffer is not writable.
  Operation *write = nullptr;
  Operation *read = nullptr;
};

/// Reads the decisions of an analysis that ran with `printConflicts`, and
/// removes the attributes in which it left its conflicts.
SmallVector<OutOfPlaceUse>
takeOutOfPlaceUses(ModuleOp module,
                   const bufferization::OneShotAnalysisState &state);

/// The conflict that keeps what `yield` passes on out of the buffer of its
/// iter_arg, if there is one.
const OutOfPlaceUse *
findCauseOfYield(Operation *yield, ArrayRef<OutOfPlaceUse> uses,
                 const bufferization::OneShotAnalysisState &state);

/// The largest set of writes that may share one buffer. The time of the
/// analysis grows with about the fourth power of its length.
struct Chain {
  int64_t length = 0;
  Operation *last = nullptr;
};

/// Writes that only start from one `tensor.empty` or fill count as one chain if
/// `joinsAtStart`. They slow the analysis down too, but far less.
Chain findLongestChain(ModuleOp module, bool joinsAtStart);

} // namespace mlir::kerf::cost

#endif // KERF_LIB_COST_CONFLICTS_H
