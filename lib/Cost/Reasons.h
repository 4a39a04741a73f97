//===- Reasons.h - Why an op costs bytes, and what would help ---*- C++ -*-===//

#ifndef KERF_LIB_COST_REASONS_H
#define KERF_LIB_COST_REASONS_H

#include "Bufferized.h"

namespace mlir::kerf::cost {

/// Sets the reason, the remedy and the conflict of `item`, which is
/// about `op`.
void explainItem(Operation *op, const Bufferized &bufferized, CostItem &item);

} // namespace mlir::kerf::cost

#endif // KERF_LIB_COST_REASONS_H
