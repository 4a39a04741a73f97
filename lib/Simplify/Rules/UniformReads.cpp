//===- UniformReads.cpp - Rules for reads of fills and constants ----------===//

#include "../Guards.h"
#include "../Padding.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/Matchers.h"

using namespace mlir;
using namespace mlir::kerf;

/// The most elements that a rule copies into a new constant.
static constexpr int64_t kMaxConstantElements = 256;

/// fill(outs t) and a slice of it change places, which needs no new buffer.
static LogicalResult sliceFillInPlace(RuleContext &ctx, SliceOp slice,
                                      linalg::FillOp fill) {
  Value init = fill.getDpsInits().front();
  if (failed(
          checkReadLater(ctx, fill.getResult(0), fill, slice.getOperation())))
    return failure();
  Operation *part = ctx.clone(*slice.getOperation());
  ctx.modifyOpInPlace(part, [&] { part->setOperand(0, init); });
  ctx.moveOpBefore(fill, slice.getOperation());
  ctx.modifyOpInPlace(fill, [&] {
    fill.getDpsInitOperand(0)->set(part->getResult(0));
    fill.getResult(0).setType(slice.getPartType());
  });
  ctx.indices.forget(fill.getResult(0));
  ctx.replaceOp(slice.getOperation(), fill);
  return success();
}

LogicalResult rules::readOfUniform(Operation *op, RuleContext &ctx) {
  Site *site = op->getOperand(0).getDefiningOp() ? ctx.getSite(op) : nullptr;
  Value origin = site ? ctx.getOrigin(*site) : Value();
  if (!origin || (origin.getDefiningOp<tensor::PadOp>() &&
                  !Padding::getFoldable(origin, ctx.indices)))
    return failure();
  Uniform element =
      ctx.contents.findUniformElement(origin, site->box, site->facts);
  if (!element)
    return failure();

  Location loc = op->getLoc();
  Value result = site->getData();
  SliceOp slice = SliceOp::get(op);
  if (!slice) {
    Value scalar = createElement(ctx, element, loc);
    ctx.replaceOp(op, isa<tensor::ExtractOp>(op)
                          ? scalar
                          : vector::BroadcastOp::create(
                                ctx, loc, result.getType(), scalar));
    return success();
  }

  RankedTensorType type = slice.getPartType();
  if (hasStructuralEncoding(result) || hasStructuralEncoding(origin))
    return failure();
  if (matchPattern(origin, m_Constant()) && type.hasStaticShape()) {
    if (ctx.savesBytes() && ctx.buffers.findPairedInsert(slice))
      return failure();
    ctx.replaceOpWithNewOp<arith::ConstantOp>(
        op, SplatElementsAttr::get(type, cast<Attribute>(element)));
    return success();
  }
  bool isOnlyUse = isOnlyUsedBy(origin, op);
  if (ctx.savesBytes() &&
      (!isOnlyUse || Access::get(origin.getDefiningOp(), ctx.indices) ||
       matchPattern(origin, m_Constant()) ||
       !hasDistinctPositions(site->box, site->facts)))
    return ctx.decline("would allocate a tensor where a view is enough");
  auto fill = origin.getDefiningOp<linalg::FillOp>();
  bool isSafe = ctx.speculator.isSafeAt(op, op);
  if (fill && isOnlyUse && isSafe && ctx.isInScope(fill) &&
      hasDistinctPositions(site->box, site->facts))
    return sliceFillInPlace(ctx, slice, fill);
  // A new tensor of static shape can be filled wherever the slice lies.
  if (!type.hasStaticShape() && !isSafe)
    return ctx.checkSafeAt(op, op);
  if (Value init = fill ? fill.getDpsInits().front() : Value();
      init && ctx.savesBytes() &&
      !(init.getDefiningOp<tensor::EmptyOp>() && isOnlyUsedBy(init, fill)))
    return ctx.decline("would allocate a tensor where a view is enough");
  Shape sizes = ctx.indices.getShape(result);
  IndexBuilder builder(ctx, op, op);
  if (!builder.canBuild(sizes))
    return failure();
  ctx.replaceOp(op, createFill(ctx, element, type, sizes, builder));
  return success();
}

/// The row-major numbers of the positions of `box`, if it is small, constant
/// and in bounds.
static std::optional<SmallVector<int64_t>>
listPositions(BoxRef box, ArrayRef<int64_t> shape) {
  SmallVector<int64_t> positions{0};
  for (auto [span, extent] : llvm::zip_equal(box, shape)) {
    int64_t size = toStatic(span.size);
    if (size < 0 || size > kMaxConstantElements ||
        size * int64_t(positions.size()) > kMaxConstantElements ||
        !span.getLast().isConstant() || !span.offset.isConstant() ||
        isInBounds(span, extent) != Truth::Yes)
      return std::nullopt;
    SmallVector<int64_t> longer;
    for (int64_t outer : positions)
      for (int64_t i = 0; i < size; ++i)
        longer.push_back(outer * extent + span.at(i).getAddend());
    positions = std::move(longer);
  }
  return positions;
}

LogicalResult rules::readOfConstant(Operation *op, RuleContext &ctx) {
  Site *site = op->getOperand(0).getDefiningOp() ? ctx.getSite(op) : nullptr;
  auto constant =
      site ? ctx.getOrigin(*site).getDefiningOp<arith::ConstantOp>() : nullptr;
  auto dense =
      constant ? dyn_cast<DenseElementsAttr>(constant.getValue()) : nullptr;
  SliceOp slice = SliceOp::get(op);
  // Only signless numbers have constants outside a tensor.
  if (!dense || isa<DenseStringElementsAttr>(dense) ||
      (!slice && !dense.getElementType().isSignlessIntOrIndexOrFloat()))
    return failure();
  std::optional<SmallVector<int64_t>> positions =
      listPositions(site->box, dense.getType().getShape());
  if (!positions ||
      (slice && (!slice.getPartType().hasStaticShape() ||
                 hasStructuralEncoding(slice.getPart()) ||
                 (ctx.savesBytes() && ctx.buffers.findPairedInsert(slice)))))
    return failure();

  auto values = dense.value_begin<Attribute>();
  auto elements = llvm::map_to_vector(
      *positions, [&](int64_t position) { return *(values + position); });
  Attribute value =
      isa<tensor::ExtractOp>(op)
          ? elements.front()
          : DenseElementsAttr::get(cast<ShapedType>(site->getData().getType()),
                                   elements);
  ctx.replaceOpWithNewOp<arith::ConstantOp>(op, cast<TypedAttr>(value));
  return success();
}

LogicalResult rules::readOfEmpty(Operation *op, RuleContext &ctx) {
  Value source = op->getOperand(0), result = op->getResult(0);
  if (!source.getDefiningOp<tensor::EmptyOp>())
    return failure();
  if (ctx.savesBytes() &&
      (!isOnlyUsedBy(source, op) ||
       (SliceOp::get(op) && !hasDistinctPositions(ctx.getSite(op)->box, {}))))
    return ctx.decline("would allocate a tensor where a view is enough");
  Shape sizes = ctx.indices.getShape(result);
  IndexBuilder builder(ctx, op, op);
  if (!builder.canBuild(sizes))
    return failure();
  RankedTensorType type = getTensorType(result);
  ctx.replaceOpWithNewOp<tensor::EmptyOp>(
      op, type, builder.buildDynamicSizes(type, sizes));
  return success();
}
