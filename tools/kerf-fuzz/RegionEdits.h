//===- RegionEdits.h - Shrink branches, loops and calls ---------*- C++ -*-===//

#ifndef KERF_TOOLS_KERF_FUZZ_REGIONEDITS_H
#define KERF_TOOLS_KERF_FUZZ_REGIONEDITS_H

#include "Case.h"

namespace mlir::kerf::fuzz {

// Each returns false if it has changed nothing.

/// Replaces a branch by one side, or a loop by its first iteration.
bool inlineRegion(Case &subject, Operation *op, size_t position);

/// Removes one carried tensor or shared output of a loop.
bool dropCarried(Case &subject, Operation *op, size_t position);

bool inlineCall(Case &subject, Operation *op, size_t);

} // namespace mlir::kerf::fuzz

#endif // KERF_TOOLS_KERF_FUZZ_REGIONEDITS_H
