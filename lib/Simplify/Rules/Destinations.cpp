//===- Destinations.cpp - Rules that write results straight into place ----===//

#include "../Guards.h"
#include "../Padding.h"
#include "../Producer.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"

using namespace mlir;
using namespace mlir::kerf;

/// An input of the producer's first op that is the very slice to be written,
/// and can serve as its destination.
static Value findInPlaceInput(const Producer &producer, const Site &site,
                              RuleContext &ctx) {
  for (OpOperand &input : producer.ops.front()->getOpOperands()) {
    SliceOp slice = SliceOp::get(input.get().getDefiningOp());
    if (slice && slice.isExtract() && slice.getWhole() == site.getTensor() &&
        provesSame(ctx.indices.getBox(slice), site.box) &&
        canUpdateInPlace(input, *producer.init))
      return input.get();
  }
  return {};
}

LogicalResult rules::writeInPlace(Operation *op, RuleContext &ctx) {
  SliceOp slice = SliceOp::get(op);
  Value destination = slice.getWhole();
  // Where the slice to write to exists already, this adds no op.
  if (!ctx.isLate() &&
      (!destination.getDefiningOp<tensor::ExtractSliceOp>() ||
       !destination.hasOneUse() ||
       !Window::get(*ctx.getSite(op)).isWhole({}, ctx.indices)))
    return failure();
  std::optional<Producer> producer = Producer::find(slice.getPart());
  Operation *anchor = slice.getInsertionAnchor();
  if (!producer || producer->ops.back()->getBlock() != anchor->getBlock() ||
      hasStructuralEncoding(destination) ||
      slice.getPartType().getEncoding() != slice.getWholeType().getEncoding() ||
      isUpdateOf(slice.getPart(), destination) ||
      ctx.buffers.findPairedExtract(slice))
    return failure();
  Site &site = *ctx.getSite(op);
  if ((!ctx.isLate() &&
       !producer->init->get().getDefiningOp<tensor::EmptyOp>()) ||
      !hasSizesOf(producer->init->get(), slice, ctx.indices) ||
      !hasDistinctPositions(site.box, site.facts) ||
      isEmpty(site.box) == Truth::Yes)
    return failure();

  // The producer stays where it is if the slice can be taken there.
  Value tile = findInPlaceInput(*producer, site, ctx);
  Operation *first = producer->ops.front();
  auto isExempt = [&](OpOperand &use) {
    return &use == &slice.getWholeOperand() || &use == producer->init ||
           (tile && use.get() == tile);
  };
  auto isFreeFrom = [&](Operation *start) {
    return !ctx.savesBytes() ||
           ctx.buffers.canReuse(destination, start, isExempt);
  };
  bool stays = ctx.order.isAvailable(destination, first) &&
               IndexBuilder(ctx, first, op).canBuild(site.box) &&
               isFreeFrom(first) && ctx.speculator.isSafeAt(op, first);
  if (!stays && !isFreeFrom(anchor))
    return ctx.declineCopy(slice.getPart(), "the destination is still needed");
  if (failed(producer->checkInputs(ctx, op, tile)))
    return failure();

  IndexBuilder builder(ctx, stays ? first : anchor, op);
  if (!tile) {
    tile = createExtract(ctx, Window::get(site), slice.getPartType(), builder);
    tile.getDefiningOp()->setLoc(op->getLoc());
  }
  // Bufferization pairs the two only if it sees that they are the same slice.
  SliceOperands operands =
      SliceOp::get(tile.getDefiningOp()).getSliceOperands();
  if (SliceOp::get(tile.getDefiningOp()).getStaticSizes() ==
      slice.getStaticSizes())
    ctx.modifyOpInPlace(op, [&] { slice.setSliceOperands(operands); });
  if (!stays)
    for (Operation *each : producer->ops)
      ctx.moveOpBefore(each, anchor);
  ctx.modifyOpInPlace(first, [&] { producer->init->set(tile); });
  return success();
}

/// Whether `write-in-place` will fire on an insert of `value` at `user` into a
/// new tensor.
static bool canWriteInPlace(Value value, Operation *user, RuleContext &ctx) {
  std::optional<Producer> producer = Producer::find(value);
  return producer && producer->ops.back()->getBlock() == user->getBlock() &&
         getTensorType(value).getEncoding() ==
             getTensorType(user->getResult(0)).getEncoding() &&
         ctx.indices.getShape(value) ==
             ctx.indices.getShape(producer->init->get()) &&
         isEmpty(getWholeBox(ctx.indices.getShape(value))) != Truth::Yes &&
         succeeded(producer->checkInputs(ctx, user));
}

LogicalResult rules::concatInPlace(Operation *op, RuleContext &ctx) {
  auto concat = cast<tensor::ConcatOp>(op);
  if (llvm::none_of(concat.getInputs(), [&](Value input) {
        return canWriteInPlace(input, op, ctx);
      }))
    return failure();
  IndexBuilder builder(ctx, op, op);
  Shape shape = ctx.indices.getShape(concat);
  SmallVector<Box, 2> places = getOperandPlaces(concat, ctx.indices);
  if (!builder.canBuild(shape) || !llvm::all_of(places, [&](BoxRef place) {
        return builder.canBuild(place);
      }))
    return failure();

  Value result = tensor::EmptyOp::create(
      ctx, op->getLoc(), concat.getType(),
      builder.buildDynamicSizes(concat.getType(), shape));
  for (auto [input, place] : llvm::zip_equal(concat.getInputs(), places))
    result = createInsert(ctx, input, result, place, builder);
  ctx.replaceOp(op, result);
  return success();
}

LogicalResult rules::padInPlace(Operation *op, RuleContext &ctx) {
  Value source = op->getOperand(0), result = op->getResult(0);
  Uniform element = getPaddingElement(op);
  if (!element || !canWriteInPlace(source, op, ctx))
    return failure();
  std::optional<Padding> padding = Padding::getFoldable(result, ctx.indices);
  IndexBuilder builder(ctx, op, op);
  if (!padding || !builder.canBuild(padding->shape) ||
      !builder.canBuild(padding->interior))
    return failure();
  Value filled =
      createFill(ctx, element, getTensorType(result), padding->shape, builder);
  ctx.replaceOp(op,
                createInsert(ctx, source, filled, padding->interior, builder));
  return success();
}

LogicalResult rules::reuseTile(Operation *op, RuleContext &ctx) {
  if (op->getNumResults() != 1)
    return failure();
  OpOperand &init = *getBufferSource(op->getResult(0));
  SliceOp tile = SliceOp::get(init.get().getDefiningOp());
  if (!tile || !tile.isExtract() || !init.get().hasOneUse() ||
      !isUnreadInit(init))
    return failure();
  for (OpOperand *input : cast<linalg::LinalgOp>(op).getDpsInputOperands()) {
    if (!canUpdateInPlace(*input, init) || isRepeatedSince(input->get(), op))
      continue;
    // Follow the input back through its updates, to a slice.
    Value start = input->get();
    for (unsigned i = 0;
         i < 64 && !start.getDefiningOp<tensor::ExtractSliceOp>(); ++i)
      if (OpOperand *source = getBufferSource(start))
        start = source->get();
    SliceOp twin = SliceOp::get(start.getDefiningOp());
    if (!twin || twin.getWhole() != tile.getWhole() ||
        !isOnlyUsedBy(start, *start.user_begin()) ||
        !isUpdateOf(input->get(), start) ||
        !provesSame(ctx.indices.getBox(twin), ctx.indices.getBox(tile)))
      continue;
    ctx.modifyOpInPlace(op, [&] { init.set(input->get()); });
    return success();
  }
  return failure();
}
