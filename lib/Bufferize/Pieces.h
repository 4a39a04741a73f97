//===- Pieces.h - The boxes that make up a padded tensor --------*- C++ -*-===//

#ifndef KERF_LIB_BUFFERIZE_PIECES_H
#define KERF_LIB_BUFFERIZE_PIECES_H

#include "mlir/Dialect/Utils/ReshapeOpsUtils.h"

namespace mlir::kerf {

/// A box of unit strides.
template <typename T>
struct Piece {
  SmallVector<T, 4> offsets, sizes;
};
using StaticBox = Piece<int64_t>;

/// Disjoint boxes that cover all of `whole` but `interior`. `high` is what lies
/// past the interior's end in each dimension.
template <typename T>
SmallVector<Piece<T>> getBorder(Piece<T> whole, const Piece<T> &interior,
                                const Piece<T> &high,
                                function_ref<bool(T)> isZero) {
  SmallVector<Piece<T>> border;
  for (unsigned dim = 0; dim < whole.sizes.size(); ++dim) {
    auto add = [&](T offset, T size) {
      if (isZero(size))
        return;
      border.push_back(whole);
      border.back().offsets[dim] = offset;
      border.back().sizes[dim] = size;
    };
    add(whole.offsets[dim], interior.offsets[dim]);
    add(high.offsets[dim], high.sizes[dim]);
    whole.offsets[dim] = interior.offsets[dim];
    whole.sizes[dim] = interior.sizes[dim];
  }
  return border;
}

SmallVector<StaticBox> getBorder(ArrayRef<int64_t> shape,
                                 const StaticBox &interior);

/// The box that the slice op `op` selects, if it is static, in bounds and not
/// empty, and has unit strides.
std::optional<StaticBox> getStaticInterior(Operation *op);

Piece<OpFoldResult> getMixed(const StaticBox &box, MLIRContext *context);

/// The groups of a collapse from `shape` to `reduced`, which lacks only unit
/// dimensions.
SmallVector<ReassociationIndices> getUnitDimGroups(ArrayRef<int64_t> shape,
                                                   ArrayRef<int64_t> reduced);

/// The groups of a `tensor.collapse_shape`, or of a slice that only drops unit
/// dimensions.
SmallVector<ReassociationIndices> getCollapsedGroups(Operation *op);

/// Makes `box` hold `next` too, if together they are a box.
bool extend(StaticBox &box, const StaticBox &next);

} // namespace mlir::kerf

#endif // KERF_LIB_BUFFERIZE_PIECES_H
