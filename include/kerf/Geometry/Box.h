//===- Box.h - Strided boxes and their relations ----------------*- C++ -*-===//
//
// A box is the set of positions that a slice selects, in the order in which it
// selects them. Strides may be negative or zero. Every relation takes sizes not
// to be negative, and two boxes in one relation have the same rank.
//
//===----------------------------------------------------------------------===//

#ifndef KERF_GEOMETRY_BOX_H
#define KERF_GEOMETRY_BOX_H

#include "kerf/Geometry/Facts.h"

namespace mlir::kerf {

/// The positions `offset + i * stride` for `i` in [0, size).
struct Span {
  SymInt offset = 0;
  SymInt size = 1;
  SymInt stride = 1;

  SymInt at(SymInt i) const { return offset + i * stride; }
  SymInt getLast() const { return at(size - 1); }
  bool operator==(const Span &other) const {
    return offset == other.offset && size == other.size &&
           stride == other.stride;
  }
  bool operator!=(const Span &other) const { return !(*this == other); }

  void dump() const;
};

using Box = SmallVector<Span, 4>;
using BoxRef = ArrayRef<Span>;
using Shape = SmallVector<SymInt, 4>;

/// Prints as a slice op does: `[offsets] [sizes] [strides]`.
raw_ostream &operator<<(raw_ostream &os, BoxRef box);
raw_ostream &operator<<(raw_ostream &os, const Span &span);
void dump(BoxRef box);

/// The box of every position in `shape`.
Box getWholeBox(ArrayRef<SymInt> shape);
Shape getSizes(BoxRef box);

/// Whether the box has no position.
Truth isEmpty(BoxRef box, const Facts &facts = {});

/// Whether the first and last position lie in [0, extent) or, if the size is
/// zero, the offset lies in [0, extent].
Truth isInBounds(Span span, SymInt extent, const Facts &facts = {});
Truth isInBounds(BoxRef box, ArrayRef<SymInt> shape, const Facts &facts = {});

/// Adds to `facts` what follows from `box` being in bounds.
void assumeInBounds(BoxRef box, ArrayRef<SymInt> shape, Facts &facts);

/// Whether the two have the same sizes and the same positions in the same
/// order.
Truth isSame(Span lhs, Span rhs, const Facts &facts = {});
Truth isSame(BoxRef lhs, BoxRef rhs, const Facts &facts = {});
/// Whether `isSame` says yes; quicker, as it does not tell no from unknown.
bool provesSame(BoxRef lhs, BoxRef rhs, const Facts &facts = {});

/// Whether the two have no position in common.
Truth isDisjoint(BoxRef lhs, BoxRef rhs, const Facts &facts = {});

/// Whether each position of `inner` is one of `outer`.
Truth contains(BoxRef outer, BoxRef inner, const Facts &facts = {});

/// Whether each position of `box` is in one of `pieces`.
Truth covers(ArrayRef<BoxRef> pieces, BoxRef box, const Facts &facts = {});

/// The positions that `inner` selects from those of `outer`. If `inner` is
/// empty, the result may be out of bounds although both are in bounds.
Span compose(Span outer, Span inner);

/// The inverse of `compose`: what selects `inner` from `outer`, provided that
/// it is provably in bounds there.
std::optional<Span> locate(Span outer, Span inner, const Facts &facts = {});
std::optional<Box> locate(BoxRef outer, BoxRef inner, const Facts &facts = {});

/// The indices `i` for which `span.at(i)` lies in [begin, end), as a span of
/// stride 1 within [0, span.size]. Needs `begin <= end`, a constant stride
/// other than zero, and a proof of how the ends are ordered.
std::optional<Span> clip(Span span, SymInt begin, SymInt end,
                         const Facts &facts = {});

/// The least span of stride 1 that contains both, if their ends can be ordered.
std::optional<Span> getHull(Span lhs, Span rhs, const Facts &facts = {});

/// The one box that lists `first` and then `second` along `dim`, if the second
/// goes on where the first stops.
std::optional<Box> join(BoxRef first, BoxRef second, unsigned dim,
                        const Facts &facts = {});

} // namespace mlir::kerf

#endif // KERF_GEOMETRY_BOX_H
