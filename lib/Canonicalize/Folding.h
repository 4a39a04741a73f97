//===- Folding.h - Folders, but for those of slices and pads ----*- C++ -*-===//

#ifndef KERF_LIB_CANONICALIZE_FOLDING_H
#define KERF_LIB_CANONICALIZE_FOLDING_H

#include "mlir/IR/PatternMatch.h"

namespace mlir::kerf {

/// The greedy driver runs every folder or none. This adds a pattern that does
/// its folding for it, before any other pattern, and returns its name.
StringRef addFoldingPattern(RewritePatternSet &patterns);

} // namespace mlir::kerf

#endif // KERF_LIB_CANONICALIZE_FOLDING_H
