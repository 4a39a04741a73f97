//===- Turns.h - Two buffers that take turns in a loop ----------*- C++ -*-===//

#ifndef KERF_LIB_VALIDATE_BUFFERS_TURNS_H
#define KERF_LIB_VALIDATE_BUFFERS_TURNS_H

#include "mlir/IR/Operation.h"

namespace mlir::kerf::validate {

/// Where a loop swaps two buffers as its last iter_args, and no iteration can
/// tell them from a new one, allocates a new one in each iteration instead.
/// What `root` was refines what it becomes.
void undoTurns(Operation *root);

/// Moves static allocations out of branches and to the start of their blocks,
/// in an order that depends only on their uses.
void gatherAllocations(Operation *root);

} // namespace mlir::kerf::validate

#endif // KERF_LIB_VALIDATE_BUFFERS_TURNS_H
