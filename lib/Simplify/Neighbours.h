//===- Neighbours.h - Joins neighbouring slices -----------------*- C++ -*-===//

#ifndef KERF_LIB_SIMPLIFY_NEIGHBOURS_H
#define KERF_LIB_SIMPLIFY_NEIGHBOURS_H

#include "Window.h"

namespace mlir::kerf {

/// Whether both are results of `tensor.extract_slice` on one tensor, with one
/// encoding that allows new slices.
bool areSlicesOfOneTensor(Value lhs, Value rhs);

struct Copy {
  Window from, to;
};

/// The one copy that does the work of two, from `firstFrom` to `firstTo` and
/// from `secondFrom` to `secondTo`.
std::optional<Copy> joinCopies(const Window &firstFrom,
                               const Window &secondFrom, const Window &firstTo,
                               const Window &secondTo);

} // namespace mlir::kerf

#endif // KERF_LIB_SIMPLIFY_NEIGHBOURS_H
