//===- Leftovers.h - What upstream folds and the rules leave ----*- C++ -*-===//

#ifndef KERF_LIB_CANONICALIZE_LEFTOVERS_H
#define KERF_LIB_CANONICALIZE_LEFTOVERS_H

#include "kerf/Simplify/Simplify.h"

namespace mlir::kerf {

/// Kerf's rules hold back where a rewrite might add a copy or an op, but later
/// passes count on the forms that `canonicalize` gives. Once the rules have had
/// their chance to do better, this folds what upstream would. Each fold is off
/// if `options` disables the rule that it completes. Returns whether the
/// regions of `root` changed.
bool foldLeftovers(Operation *root, const SimplifyOptions &options,
                   bool runFolders);

/// A map, transpose, broadcast or reduce verifies only if a size is static in
/// all its operands or in none. This gives them all the sizes that the casts
/// around the op know. Fails on any other op.
LogicalResult refineAllOperands(Operation *op, RewriterBase &rewriter);

} // namespace mlir::kerf

#endif // KERF_LIB_CANONICALIZE_LEFTOVERS_H
