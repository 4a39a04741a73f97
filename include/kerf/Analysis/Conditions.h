//===- Conditions.h - Booleans and branches as Conditions -------*- C++ -*-===//

#ifndef KERF_ANALYSIS_CONDITIONS_H
#define KERF_ANALYSIS_CONDITIONS_H

#include "kerf/Analysis/IndexAnalysis.h"
#include "kerf/Geometry/Condition.h"

namespace mlir::kerf {

/// What holds exactly when the `i1` value `boolean` is true. It sees through
/// comparisons of integers and through logic; for anything else it says that
/// the value's own symbol is negative.
Condition getCondition(Value boolean, IndexAnalysis &indices);

/// What holds exactly when `region` is the one that its `scf.if`,
/// `scf.index_switch` or `affine.if` runs. Fails for other ops.
std::optional<Condition> getBranchCondition(Region &region,
                                            IndexAnalysis &indices);

} // namespace mlir::kerf

#endif // KERF_ANALYSIS_CONDITIONS_H
