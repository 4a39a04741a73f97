//===- Types.cpp - The one place where rules change types -----------------===//

#include "Types.h"

#include "../Analysis/Uses.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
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
  assert(canStandFor(value, type) && "a refinement keeps sizes and encoding");
  ctx.modifyOpInPlace(getOwner(value), [&] { value.setType(type); });
  OpBuilder::InsertionGuard guard(ctx);
  ctx.setInsertionPointAfterValue(value);
  auto back = tensor::CastOp::create(ctx, value.getLoc(), old, value);
  ctx.replaceUsesWithIf(value, back, [&](OpOperand &use) {
    return use.getOwner() != back && !(keepsUse && keepsUse(use));
  });
}

void kerf::resize(RuleContext &ctx, Value value, RankedTensorType type) {
  ctx.indices.forget(value);
  ctx.modifyOpInPlace(getOwner(value), [&] { value.setType(type); });
}

void kerf::refineResult(RuleContext &ctx, Operation *op,
                        RankedTensorType type) {
  if (isa<tensor::ExtractSliceOp>(op))
    return refinePart(ctx, SliceOp::get(op), type);
  if (!isa<tensor::EmptyOp, tensor::SplatOp>(op))
    return refineType(ctx, op->getResult(0), type);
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

/// Whether `op` would verify with operands of `types`.
static bool acceptsTypes(linalg::LinalgOp op, ArrayRef<Type> types) {
  // These compare whole shapes, so a size is static in all operands or in none.
  bool needsEqualShapes = isa<linalg::MapOp, linalg::TransposeOp,
                              linalg::BroadcastOp, linalg::ReduceOp>(op);
  SmallVector<std::optional<int64_t>> loopSizes(op.getNumLoops());
  for (auto [map, type] : llvm::zip_equal(op.getIndexingMapsArray(), types)) {
    auto shaped = dyn_cast<ShapedType>(type);
    if (!shaped || isa<VectorType>(type))
      continue;
    for (auto [expr, size] : llvm::zip(map.getResults(), shaped.getShape())) {
      auto loop = dyn_cast<AffineDimExpr>(expr);
      if (!loop) {
        if (expr == 0 && size != 0)
          continue;
        return false;
      }
      if (ShapedType::isDynamic(size) && !needsEqualShapes)
        continue;
      if (std::exchange(loopSizes[loop.getPosition()], size).value_or(size) !=
          size)
        return false;
    }
  }
  return true;
}

/// The shape of `collapse` with a source of `shape`.
static FailureOr<SmallVector<int64_t, 4>>
inferCollapsedShape(tensor::CollapseShapeOp collapse, ArrayRef<int64_t> shape) {
  Shape sizes;
  for (const ReassociationIndices &group : collapse.getReassociationIndices()) {
    ArrayRef<int64_t> factors = shape.slice(group.front(), group.size());
    bool isStatic = ShapedType::isStaticShape(factors);
    SymInt &size = sizes.emplace_back(isStatic ? 1 : SymInt::unknown());
    for (int64_t factor : factors)
      size = size * factor;
    if (isStatic && !size.isKnown())
      return failure();
  }
  return toStaticShape(sizes);
}

FailureOr<SmallVector<Type, 1>>
kerf::inferRefinedResults(Operation *op, ArrayRef<Type> operands) {
  SmallVector<Type, 1> results(op->getResultTypes());
  auto getShape = [&](unsigned number) {
    return cast<RankedTensorType>(operands[number]).getShape();
  };
  auto withShape =
      [&](ArrayRef<int64_t> shape) -> FailureOr<SmallVector<Type, 1>> {
    auto type = getWithShape(cast<RankedTensorType>(results.front()), shape);
    if (failed(type))
      return failure();
    return SmallVector<Type, 1>{*type};
  };
  if (auto pad = dyn_cast<tensor::PadOp>(op)) {
    auto type = inferPadResultType(
        cast<RankedTensorType>(operands[0]).cloneWithEncoding({}),
        pad.getStaticLow(), pad.getStaticHigh(), pad.getType().getShape());
    if (failed(type))
      return failure();
    return withShape(type->getShape());
  }
  if (auto concat = dyn_cast<tensor::ConcatOp>(op)) {
    if (failed(inferConcatShape(concat.getDim(), operands,
                                concat.getType().getShape())))
      return failure();
    return results;
  }
  if (auto collapse = dyn_cast<tensor::CollapseShapeOp>(op)) {
    auto shape = inferCollapsedShape(collapse, getShape(0));
    if (failed(shape))
      return failure();
    return withShape(*shape);
  }
  if (auto structured = dyn_cast<linalg::LinalgOp>(op)) {
    if (!structured.hasPureTensorSemantics() ||
        !acceptsTypes(structured, operands))
      return failure();
    return SmallVector<Type, 1>(operands.take_back(results.size()));
  }
  OpOperand *written = getWrittenTensor(op);
  OpOperand *accessed = written ? written : getReadTensor(op);
  SliceOp slice = SliceOp::get(op);
  // A downstream op may have reasons of its own to refuse a type.
  if (!accessed ||
      !(slice ? verifiesOnShape(slice, getShape(accessed->getOperandNumber()))
              : touchesElements(op)))
    return failure();
  if (written && !results.empty())
    results.front() = operands[written->getOperandNumber()];
  return results;
}
