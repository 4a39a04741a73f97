//===- Window.h - The part of a tensor that a slice names -------*- C++ -*-===//

#ifndef KERF_LIB_VALIDATE_ENCODE_WINDOW_H
#define KERF_LIB_VALIDATE_ENCODE_WINDOW_H

#include "Validate/Encode/SymbolicValue.h"

namespace mlir::kerf::validate {

/// A strided box in an outer tensor. Its own, inner, coordinates leave out the
/// dropped axes, whose size is 1.
struct Window {
  struct Axis {
    Term offset, size, stride;
    bool dropped = false;
  };

  /// The box at `offsets` with unit strides and no dropped axis.
  static Window getBox(ArrayRef<Term> offsets, ArrayRef<Term> sizes);
  static Window getWhole(ArrayRef<Term> shape);

  TermList getShape() const;
  TermList toOuter(ArrayRef<Term> inner) const;
  /// Whether the window holds `outer`. If it may, `inner` tells where.
  Term locate(Terms &terms, ArrayRef<Term> outer, TermList &inner) const;
  /// `inner`, a window of this window, as one of the outer tensor.
  Window compose(const Window &inner) const;

  Term isInBounds(Terms &terms, ArrayRef<Term> outerShape) const;
  /// Whether a value of `shape` can be written here.
  Term isWritable(Values &values, ArrayRef<Term> shape,
                  ArrayRef<Term> outerShape) const;

  void addTo(Key &key) const;
  unsigned getAge() const;

  SmallVector<Axis, 4> axes;
};

SymbolicValue extractSlice(Values &values, const SymbolicValue &source,
                           const Window &window);

SymbolicValue insertSlice(Values &values, const SymbolicValue &source,
                          const SymbolicValue &destination,
                          const Window &window);

/// `source` with another shape and the same elements in row-major order, group
/// by group. A group is a number of the source's axes and one of the result's.
SymbolicValue reshape(Values &values, const SymbolicValue &source,
                      ArrayRef<Term> shape,
                      ArrayRef<std::pair<size_t, size_t>> groups);

Term getProduct(Terms &terms, ArrayRef<Term> sizes);
Term linearize(Terms &terms, ArrayRef<Term> position, ArrayRef<Term> shape);
TermList delinearize(Term linear, ArrayRef<Term> shape);

} // namespace mlir::kerf::validate

#endif // KERF_LIB_VALIDATE_ENCODE_WINDOW_H
