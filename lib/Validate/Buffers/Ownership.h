//===- Ownership.h - Code that only decides what to free --------*- C++ -*-===//
//
// Deallocation passes flags beside the memrefs, compares addresses, and frees
// under conditions. None of that has a counterpart in the original. It changes
// no value unless a buffer is freed too early, which is a question of its own.
//
//===----------------------------------------------------------------------===//

#ifndef KERF_LIB_VALIDATE_BUFFERS_OWNERSHIP_H
#define KERF_LIB_VALIDATE_BUFFERS_OWNERSHIP_H

#include "Validate/Buffers/Memory.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

namespace mlir::kerf::validate {

/// Whether no run of `function` uses or returns a buffer that was freed, frees
/// one twice, or frees one that is not from the heap. False if that is unknown.
bool freesSafely(FunctionOpInterface function);

/// Whether `op` is logic on flags, asks whether two addresses are equal, or is
/// a `bufferization.dealloc`.
bool decidesOwnership(Operation *op);

/// Takes each free out of `entry` and the functions beside it, with
/// the flags and addresses that serve only those. If it is a rewritten
/// function, it must free safely.
void stripDeallocation(FunctionOpInterface entry, Role role);

} // namespace mlir::kerf::validate

#endif // KERF_LIB_VALIDATE_BUFFERS_OWNERSHIP_H
