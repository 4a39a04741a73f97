//===- Layout.h - Positions and strided boxes of cells ----------*- C++ -*-===//

#ifndef KERF_LIB_INTERPRETER_LAYOUT_H
#define KERF_LIB_INTERPRETER_LAYOUT_H

#include "Storage.h"

namespace mlir::kerf::interpreter {

/// Maps a position in a box to the number of a cell.
struct Layout {
  int64_t first = 0;
  Shape strides;

  /// Row-major order. Without cells all strides are 0, so that none overflows.
  static Layout get(ArrayRef<int64_t> shape);

  /// The box of unit strides that starts at `offsets`, which must be in range.
  Layout startingAt(ArrayRef<int64_t> offsets) const {
    return {getCell(offsets), strides};
  }

  /// Indices that `position` lacks at its end count as 0.
  int64_t getCell(ArrayRef<int64_t> position) const {
    int64_t cell = first;
    for (size_t dim = 0; dim < position.size(); ++dim)
      cell += position[dim] * strides[dim];
    return cell;
  }
};

/// Steps to the next position in lexicographic order; false after the last.
inline bool advance(MutableArrayRef<int64_t> position,
                    ArrayRef<int64_t> shape) {
  for (size_t dim = shape.size(); dim-- > 0;) {
    if (++position[dim] < shape[dim])
      return true;
    position[dim] = 0;
  }
  return false;
}

/// Calls `visit` with each position of `shape` and its row-major number, in
/// order, until it returns false. Returns whether it never did.
bool forEachPosition(ArrayRef<int64_t> shape,
                     function_ref<bool(ArrayRef<int64_t>, int64_t)> visit);

/// Whether each index of `position` is in range.
bool contains(ArrayRef<int64_t> shape, ArrayRef<int64_t> position);

/// Copies a box of `sizes`. The cells keep their writers if `writer` is null.
void copyBox(Storage &target, const Layout &targetLayout, const Storage &source,
             const Layout &sourceLayout, ArrayRef<int64_t> sizes,
             Operation *writer);

/// A position as it is written in the IR: `[1, 2]`.
std::string formatPosition(ArrayRef<int64_t> position);

} // namespace mlir::kerf::interpreter

#endif // KERF_LIB_INTERPRETER_LAYOUT_H
