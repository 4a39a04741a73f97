//===- Folding.h - Folders, with those of slices and pads last --*- C++ -*-===//

#ifndef KERF_LIB_CANONICALIZE_FOLDING_H
#define KERF_LIB_CANONICALIZE_FOLDING_H

#include "mlir/IR/PatternMatch.h"

namespace mlir::kerf {

/// The greedy driver runs every folder or none. This adds a pattern that folds
/// all but slices, pads and concats, before any other, and returns its name.
StringRef addFoldingPattern(RewritePatternSet &patterns);

/// Runs the folder of `op` if it is a slice, a pad or a concat.
LogicalResult foldLast(Operation *op, RewriterBase &rewriter);

} // namespace mlir::kerf

#endif // KERF_LIB_CANONICALIZE_FOLDING_H
