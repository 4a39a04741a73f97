//===- Hoisting.h - Allocations that a loop cannot just reuse ---*- C++ -*-===//

#ifndef KERF_LIB_BUFFERIZE_ARENA_HOISTING_H
#define KERF_LIB_BUFFERIZE_ARENA_HOISTING_H

#include "mlir/Dialect/MemRef/IR/MemRef.h"

namespace mlir::kerf {

/// Replaces each of `allocs`, whose buffer is still read in the next iteration
/// of `loop`, by two that are allocated before the loop and take turns.
void takeTurns(Operation *loop, ArrayRef<memref::AllocOp> allocs);

/// If `alloc` holds one element that only its own block stores and loads,
/// forwards the stores to the loads and erases it.
LogicalResult promoteScalar(memref::AllocOp alloc);

} // namespace mlir::kerf

#endif // KERF_LIB_BUFFERIZE_ARENA_HOISTING_H
