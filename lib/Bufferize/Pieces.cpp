//===- Pieces.cpp - The boxes that make up a padded tensor ----------------===//

#include "Pieces.h"

#include "kerf/Analysis/SliceOp.h"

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

std::optional<StaticBox> kerf::getStaticInterior(Operation *insert) {
  SliceOp slice = SliceOp::get(insert);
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
