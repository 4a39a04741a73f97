//===- Pieces.cpp - The boxes that make up a padded tensor ----------------===//

#include "Pieces.h"

#include "kerf/Analysis/SliceOp.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace mlir::kerf;

SmallVector<StaticBox> kerf::getBorder(ArrayRef<int64_t> shape,
                                       const StaticBox &interior) {
  StaticBox whole, high;
  for (auto [extent, offset, size] :
       llvm::zip_equal(shape, interior.offsets, interior.sizes)) {
    whole.offsets.push_back(0);
    whole.sizes.push_back(extent);
    high.offsets.push_back(offset + size);
    high.sizes.push_back(extent - offset - size);
  }
  return getBorder<int64_t>(whole, interior, high,
                            [](int64_t size) { return size == 0; });
}

std::optional<StaticBox> kerf::getStaticInterior(Operation *op) {
  SliceOp slice = SliceOp::get(op);
  if (!slice.getIndexOperands().empty() ||
      !slice.getWholeType().hasStaticShape())
    return std::nullopt;
  for (auto [extent, offset, size, stride] : llvm::zip_equal(
           slice.getWholeType().getShape(), slice.getStaticOffsets(),
           slice.getStaticSizes(), slice.getStaticStrides()))
    if (stride != 1 || size < 1 || size > extent - offset)
      return std::nullopt;
  return StaticBox{llvm::to_vector<4>(slice.getStaticOffsets()),
                   llvm::to_vector<4>(slice.getStaticSizes())};
}

Piece<OpFoldResult> kerf::getMixed(const StaticBox &box, MLIRContext *context) {
  return {llvm::to_vector<4>(getAsIndexOpFoldResult(context, box.offsets)),
          llvm::to_vector<4>(getAsIndexOpFoldResult(context, box.sizes))};
}

SmallVector<ReassociationIndices>
kerf::getUnitDimGroups(ArrayRef<int64_t> shape, ArrayRef<int64_t> reduced) {
  SmallVector<ReassociationIndices> groups(reduced.size());
  unsigned numKept = 0;
  // A dropped dimension joins the kept one before it, or else the first.
  for (unsigned dim = 0; dim < shape.size() && !groups.empty(); ++dim) {
    numKept += numKept < reduced.size() && shape[dim] == reduced[numKept];
    groups[std::max(numKept, 1U) - 1].push_back(dim);
  }
  return groups;
}

SmallVector<ReassociationIndices> kerf::getCollapsedGroups(Operation *op) {
  if (SliceOp slice = SliceOp::get(op))
    return getUnitDimGroups(slice.getWholeType().getShape(),
                            slice.getPartType().getShape());
  return llvm::to_vector(
      cast<tensor::CollapseShapeOp>(op).getReassociationIndices());
}

bool kerf::extend(StaticBox &box, const StaticBox &next) {
  for (unsigned dim = 0; dim < box.sizes.size(); ++dim) {
    StaticBox neighbour = box;
    neighbour.sizes[dim] = next.sizes[dim];
    neighbour.offsets[dim] += next.offsets[dim] < box.offsets[dim]
                                  ? -next.sizes[dim]
                                  : box.sizes[dim];
    if (neighbour.offsets != next.offsets || neighbour.sizes != next.sizes)
      continue;
    box.offsets[dim] = std::min(box.offsets[dim], next.offsets[dim]);
    box.sizes[dim] += next.sizes[dim];
    return true;
  }
  return false;
}
