//===- Coordinates.h - The same positions, counted otherwise ----*- C++ -*-===//

#ifndef KERF_LIB_GEOMETRY_COORDINATES_H
#define KERF_LIB_GEOMETRY_COORDINATES_H

#include "kerf/Geometry/Box.h"

namespace mlir::kerf {

/// Whether no stride of `box` may be zero where that repeats a position.
bool hasDistinctPositions(BoxRef box, const Facts &facts = {});

/// Whether a stride of `box` is a negative constant.
bool runsBackwards(BoxRef box);

/// The row-major numbers of the positions of `box` in a tensor of `shape`, if
/// they are evenly spaced.
std::optional<Span> flatten(BoxRef box, ArrayRef<SymInt> shape);

/// The inverse of `flatten`, for a span that is not empty and is in bounds.
std::optional<Box> split(Span flat, ArrayRef<SymInt> shape,
                         const Facts &facts = {});

/// The row-major numbers of the positions of `box`, if it is constant, is in
/// bounds, and has at most `limit` of them.
std::optional<SmallVector<int64_t>>
listPositions(BoxRef box, ArrayRef<int64_t> shape, int64_t limit);

/// The positions that two boxes have in common, in the order of the first.
struct Intersection {
  /// What selects them from each of the two.
  Box inFirst, inSecond;
};

/// None unless the result is provably in bounds in `second`, whose strides must
/// all be 1.
std::optional<Intersection> intersect(BoxRef first, BoxRef second,
                                      const Facts &facts = {});

/// A constant box of stride 1 around all of `boxes`. In a dimension where that
/// is not provably within `shape`, it is the whole extent.
Box getBoundedHull(ArrayRef<BoxRef> boxes, ArrayRef<SymInt> shape);

/// What selects from `box` its positions within `window`, whose strides must
/// all be 1. A dimension stays whole unless what is left is constant, smaller
/// and not empty.
Box trim(BoxRef box, BoxRef window, const Facts &facts = {});

/// Whether `box` has no position in common with itself at any other value of
/// `counter`, a symbol, given which other atoms keep their values.
bool movesClear(BoxRef box, const Atom *counter,
                function_ref<bool(const Atom *)> isInvariant);

} // namespace mlir::kerf

#endif // KERF_LIB_GEOMETRY_COORDINATES_H
