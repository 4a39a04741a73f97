//===- Components.h - Conjuncts grouped by shared symbols -------*- C++ -*-===//

#ifndef KERF_LIB_GEOMETRY_COMPONENTS_H
#define KERF_LIB_GEOMETRY_COMPONENTS_H

#include "kerf/Geometry/Condition.h"

namespace mlir::kerf::detail {

/// Conjuncts that can be solved apart from all others.
struct Component {
  SmallVector<const Condition *, 8> conjuncts;
  SymbolSet symbols;
};

/// Groups the conjuncts of `goal` that share a symbol for which `links` holds,
/// with those of `given` that they reach in the same way.
SmallVector<Component, 1>
splitIntoComponents(const Condition &goal, const Condition &given,
                    function_ref<bool(const Atom *)> links);

} // namespace mlir::kerf::detail

#endif // KERF_LIB_GEOMETRY_COMPONENTS_H
