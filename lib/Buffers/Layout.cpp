//===- Layout.cpp - The buffer types that conversion will give ------------===//

#include "Layout.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace mlir::kerf;

MemRefType kerf::getIdentityType(Type tensor, Attribute memorySpace) {
  auto ranked = dyn_cast<RankedTensorType>(tensor);
  if (!ranked || !MemRefType::isValidElementType(ranked.getElementType()))
    return {};
  return MemRefType::get(ranked.getShape(), ranked.getElementType(),
                         MemRefLayoutAttrInterface(), memorySpace);
}

MemRefType kerf::getSliceType(MemRefType whole, SliceOp slice) {
  if (!whole || !whole.isStrided())
    return {};
  return memref::SubViewOp::inferRankReducedResultType(
      slice.getPartType().getShape(), whole, slice.getStaticOffsets(),
      slice.getStaticSizes(), slice.getStaticStrides());
}

MemRefType kerf::getExpandedType(MemRefType source, Type result,
                                 ArrayRef<ReassociationIndices> groups) {
  if (!source)
    return {};
  return memref::ExpandShapeOp::computeExpandedType(
             source, cast<ShapedType>(result).getShape(), groups)
      .value_or(MemRefType());
}

MemRefType kerf::getCollapsedType(MemRefType source,
                                  ArrayRef<ReassociationIndices> groups) {
  if (!source || !source.isStrided() ||
      !memref::CollapseShapeOp::isGuaranteedCollapsible(source, groups))
    return {};
  return memref::CollapseShapeOp::computeCollapsedType(source, groups);
}

MemRefType kerf::getCastType(MemRefType source, Type result) {
  auto ranked = dyn_cast<RankedTensorType>(result);
  if (!source || !ranked)
    return {};
  return MemRefType::Builder(source).setShape(ranked.getShape());
}

MemRefType kerf::getViewType(MemRefType source, Operation *op) {
  if (SliceOp slice = SliceOp::get(op))
    return getSliceType(source, slice);
  if (auto expand = dyn_cast<tensor::ExpandShapeOp>(op))
    return getExpandedType(source, expand.getType(),
                           expand.getReassociationIndices());
  if (auto collapse = dyn_cast<tensor::CollapseShapeOp>(op))
    return getCollapsedType(source, collapse.getReassociationIndices());
  return getCastType(source, op->getResult(0).getType());
}

MemRefType kerf::getCommonType(MemRefType lhs, MemRefType rhs) {
  if (!lhs || !rhs || lhs.getMemorySpace() != rhs.getMemorySpace())
    return {};
  if (lhs == rhs)
    return lhs;
  SmallVector<int64_t> strides(lhs.getRank(), ShapedType::kDynamic);
  return MemRefType::Builder(lhs).setLayout(
      StridedLayoutAttr::get(lhs.getContext(), ShapedType::kDynamic, strides));
}

bool kerf::needsCopy(MemRefType source, MemRefType target) {
  if (!target || !target.getLayout().isIdentity())
    return false;
  return source ? !isSureToCast(source, target)
                : target.getRank() > 1 &&
                      llvm::any_of(target.getShape().drop_front(),
                                   ShapedType::isDynamic);
}

bool kerf::hasDynamicLayout(MemRefType type) {
  auto layout = dyn_cast<StridedLayoutAttr>(type.getLayout());
  return layout && ShapedType::isDynamic(layout.getOffset()) &&
         llvm::all_of(layout.getStrides(), ShapedType::isDynamic);
}

bool kerf::isSureToCast(MemRefType source, MemRefType target) {
  if (!source || source == target)
    return source || hasDynamicLayout(target);
  if (!source.isStrided() || !target.isStrided() ||
      source.getMemorySpace() != target.getMemorySpace())
    return false;
  auto [from, fromOffset] = source.getStridesAndOffset();
  auto [to, toOffset] = target.getStridesAndOffset();
  auto fits = [](int64_t have, int64_t want) {
    return have == want || ShapedType::isDynamic(want);
  };
  // The identity layout of a dynamic shape says more than its strides do, but
  // for a dimension of size 1.
  if (target.getLayout().isIdentity() && !source.getLayout().isIdentity())
    for (auto [stride, size] : llvm::zip_equal(to, target.getShape()))
      if (ShapedType::isDynamic(stride) && size != 1)
        return false;
  return fits(fromOffset, toOffset) && llvm::all_of_zip(from, to, fits);
}

double kerf::estimateBytes(Type tensor) {
  constexpr double kDynamicSize = 1024;
  auto ranked = dyn_cast<RankedTensorType>(tensor);
  if (!ranked)
    return kDynamicSize;
  Type element = ranked.getElementType();
  double bytes = element.isIntOrFloat()
                     ? llvm::divideCeil(element.getIntOrFloatBitWidth(), 8)
                     : 8;
  for (int64_t size : ranked.getShape())
    bytes *= ShapedType::isDynamic(size) ? kDynamicSize : double(size);
  return bytes;
}
