//===- Driver.h - Runs the rules on one function ----------------*- C++ -*-===//

#ifndef KERF_LIB_SIMPLIFY_DRIVER_H
#define KERF_LIB_SIMPLIFY_DRIVER_H

#include "RuleContext.h"

namespace mlir::kerf {

/// Applies `rules` in the regions of `scope`, but not inside the ops there that
/// are isolated from above, until none fires. Fails if that does not happen
/// within a limit far above what the rules need.
LogicalResult runToFixedPoint(Operation *scope, const SimplifyOptions &options,
                              RuleSet rules, Report &report);

} // namespace mlir::kerf

#endif // KERF_LIB_SIMPLIFY_DRIVER_H
