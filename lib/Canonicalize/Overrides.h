//===- Overrides.h - Upstream's patterns, as Kerf runs them -----*- C++ -*-===//

#ifndef KERF_LIB_CANONICALIZE_OVERRIDES_H
#define KERF_LIB_CANONICALIZE_OVERRIDES_H

#include "mlir/IR/PatternMatch.h"

namespace mlir::kerf {

/// The canonicalization patterns of the loaded dialects and of their ops, with
/// those of Overrides.def left out or guarded. Warns of an entry that matches
/// no pattern, and then leaves out all patterns of its owner.
RewritePatternSet collectPatterns(MLIRContext *context);

/// Whether the pattern with this debug name is left out in favour of `rule`.
bool isReplacedBy(StringRef debugName, StringRef rule);

/// Prints Overrides.def, and marks each entry that matches no pattern or rule.
void printOverrides(MLIRContext *context, raw_ostream &os);

} // namespace mlir::kerf

#endif // KERF_LIB_CANONICALIZE_OVERRIDES_H
