//===- Types.cpp - The one place where rules change types -----------------===//

#include "Types.h"

#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/TensorEncoding.h"
#include "mlir/Interfaces/ViewLikeInterface.h"

using namespace mlir;
using namespace mlir::kerf;

SmallVector<int64_t, 4> kerf::toStaticShape(ArrayRef<SymInt> sizes) {
  return llvm::map_to_vector<4>(sizes, [](SymInt size) {
    return toStatic(size) < 0 ? ShapedType::kDynamic : toStatic(size);
  });
}

bool kerf::verifiesAsSlice(int64_t extent, int64_t offset, int64_t size,
                           int64_t stride) {
  if (llvm::any_of(ArrayRef({offset, size}), [](int64_t entry) {
        return ShapedType::isStatic(entry) && entry < 0;
      }))
    return false;
  return verifyInBoundsSlice(ArrayRef(extent), ArrayRef(offset), ArrayRef(size),
                             ArrayRef(stride))
      .isValid;
}

bool kerf::verifiesOnShape(SliceOp slice, ArrayRef<int64_t> shape) {
  return verifyInBoundsSlice(shape, slice.getStaticOffsets(),
                             slice.getStaticSizes(), slice.getStaticStrides())
      .isValid;
}

bool kerf::hasStructuralEncoding(Value tensor) {
  auto type = dyn_cast<RankedTensorType>(tensor.getType());
  return type && isa_and_present<VerifiableTensorEncoding>(type.getEncoding());
}

bool kerf::canStandFor(Value value, Type type) {
  if (value.getType() == type)
    return true;
  auto own = dyn_cast<RankedTensorType>(value.getType());
  auto other = dyn_cast<RankedTensorType>(type);
  return own && other && own.getEncoding() == other.getEncoding() &&
         own.getElementType() == other.getElementType() &&
         succeeded(mergeShapes(own.getShape(), other.getShape()));
}

Value kerf::castTo(RuleContext &ctx, Value value, Type type, Location loc) {
  if (value.getType() == type)
    return value;
  return tensor::CastOp::create(ctx, loc, type, value);
}

Value kerf::getErasedSource(Value value) {
  auto cast = value.getDefiningOp<tensor::CastOp>();
  if (!cast || cast.getSource().getType() == value.getType() ||
      !canStandFor(cast.getSource(), value.getType()))
    return {};
  ArrayRef<int64_t> shape = getTensorType(cast.getSource()).getShape();
  if (ArrayRef(*mergeShapes(shape, getTensorType(value).getShape())) != shape)
    return {};
  return cast.getSource();
}

void kerf::refineType(RuleContext &ctx, Value value, RankedTensorType type,
                      function_ref<bool(OpOperand &)> keepsUse) {
  Type old = value.getType();
  if (old == type)
    return;
  Operation *owner = value.getDefiningOp();
  ctx.modifyOpInPlace(owner ? owner : value.getParentBlock()->getParentOp(),
                      [&] { value.setType(type); });
  OpBuilder::InsertionGuard guard(ctx);
  ctx.setInsertionPointAfterValue(value);
  auto back = tensor::CastOp::create(ctx, value.getLoc(), old, value);
  ctx.replaceUsesWithIf(value, back, [&](OpOperand &use) {
    return use.getOwner() != back && !(keepsUse && keepsUse(use));
  });
}

void kerf::refineSizedOp(RuleContext &ctx, Operation *op,
                         RankedTensorType type) {
  RankedTensorType old = getTensorType(op->getResult(0));
  BitVector dropped(op->getNumOperands() - old.getNumDynamicDims());
  for (unsigned dim = 0; dim < old.getRank(); ++dim)
    if (old.isDynamicDim(dim))
      dropped.push_back(!type.isDynamicDim(dim));
  ctx.modifyOpInPlace(op, [&] { op->eraseOperands(dropped); });
  refineType(ctx, op->getResult(0), type);
}

bool kerf::canRefinePart(SliceOp slice, ArrayRef<int64_t> shape) {
  return llvm::all_of_zip(
      slice.getKeptDims(), shape, [&](unsigned dim, int64_t size) {
        return verifiesAsSlice(slice.getWholeType().getDimSize(dim),
                               slice.getStaticOffsets()[dim], size,
                               slice.getStaticStrides()[dim]);
      });
}

void kerf::refinePart(RuleContext &ctx, SliceOp slice, RankedTensorType type,
                      Value source) {
  SliceOperands operands = slice.getSliceOperands();
  for (auto [dim, size] : llvm::zip_equal(slice.getKeptDims(), type.getShape()))
    if (ShapedType::isStatic(size))
      operands.sizes[dim] = ctx.getIndexAttr(size);
  if (!slice.isExtract() && !source) {
    OpBuilder::InsertionGuard guard(ctx);
    ctx.setInsertionPoint(slice.getInsertionAnchor());
    source = castTo(ctx, slice.getPart(), type, slice->getLoc());
  }
  ctx.modifyOpInPlace(slice.getOperation(), [&] {
    slice.setSliceOperands(operands);
    if (source)
      slice->setOperand(0, source);
  });
  if (slice.isExtract())
    refineType(ctx, slice.getPart(), type);
}
