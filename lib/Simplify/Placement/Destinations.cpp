//===- Destinations.cpp - Rules that write results straight into place ----===//

#include "../Joiners.h"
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
        !producer.collapse && provesSame(ctx.indices.getBox(slice), site.box) &&
        canUpdateInPlace(input, *producer.init))
      return input.get();
  }
  return {};
}

///   %y = linalg.exp ins(%x) outs(tensor.empty)
///   %r = insert_slice %y into %t[8] [4]
/// =>
///   %y = linalg.exp ins(%x) outs(extract_slice %t[8] [4])
///   %r = insert_slice %y into %t[8] [4]
LogicalResult rules::writeInPlace(Operation *op, RuleContext &ctx) {
  SliceOp slice = SliceOp::get(op);
  Value destination = slice.getWhole();
  // It need not wait where the slice to write to exists, and so no op is added.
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
      isUpdateOf(slice.getPart(), destination))
    return failure();
  Site &site = *ctx.getSite(op);
  tensor::CollapseShapeOp collapse = producer->collapse;
  Value init = producer->init->get();
  if ((!ctx.isLate() && (collapse || !init.getDefiningOp<tensor::EmptyOp>())) ||
      !hasSizesOf(collapse ? slice.getPart() : init, slice, ctx.indices) ||
      !hasDistinctPositions(site.box, site.facts) ||
      isEmpty(site.box) == Truth::Yes)
    return failure();

  // The producer stays where it is if the slice can be taken there.
  Value tile = findInPlaceInput(*producer, site, ctx);
  Operation *first = producer->ops.front();
  edit::Retarget retarget{slice, producer->ops, producer->init, first, tile};
  bool stays = ctx.order.isAvailable(destination, first) &&
               IndexBuilder(ctx, first, op).canBuild(site.box) &&
               ctx.speculator.isSafeAt(op, first) && ctx.allows({retarget});
  retarget.start = stays ? first : anchor;
  return ctx.rewrite({retarget}, [&] {
    IndexBuilder builder(ctx, retarget.start, op);
    if (!tile) {
      tile =
          createExtract(ctx, Window::get(site), slice.getPartType(), builder);
      tile.getDefiningOp()->setLoc(op->getLoc());
    }
    // Bufferization pairs the two only if it sees that they are the same slice.
    SliceOp twin = SliceOp::get(tile.getDefiningOp());
    if (twin.getStaticSizes() == slice.getStaticSizes())
      ctx.modifyOpInPlace(
          op, [&] { slice.setSliceOperands(twin.getSliceOperands()); });
    ctx.setInsertionPoint(retarget.start);
    if (collapse)
      tile = tensor::ExpandShapeOp::create(ctx, collapse.getLoc(),
                                           init.getType(), tile,
                                           collapse.getReassociationIndices());
    if (!stays)
      for (Operation *each : producer->ops)
        ctx.moveOpBefore(each, anchor);
    if (!stays && collapse)
      ctx.moveOpBefore(collapse, anchor);
    ctx.modifyOpInPlace(first, [&] { producer->init->set(tile); });
  });
}

/// Whether `write-in-place` will fire on an insert of `value` at `user` into a
/// new tensor.
static bool canWriteInPlace(Value value, Operation *user, RuleContext &ctx) {
  std::optional<Producer> producer = Producer::find(value);
  Shape shape = producer ? ctx.indices.getShape(value) : Shape();
  return producer && producer->ops.back()->getBlock() == user->getBlock() &&
         getTensorType(value).getEncoding() ==
             getTensorType(user->getResult(0)).getEncoding() &&
         shape == ctx.indices.getShape(producer->init->get()) &&
         isEmpty(getWholeBox(shape)) != Truth::Yes &&
         ctx.allows({edit::Retarget{{}, producer->ops, producer->init, user}});
}

///   %r = concat %a, (linalg.exp ...)    (or a pad of the latter)
/// =>
///   %u = insert_slice %a into (tensor.empty)[0] [4]    (or into a fill)
///   %r = insert_slice (linalg.exp ...) into %u[4] [4]
LogicalResult rules::joinInPlace(Operation *op, RuleContext &ctx) {
  Value result = op->getResult(0);
  Uniform element = isa<tensor::PadOp>(op) ? getPaddingElement(op) : Uniform();
  Facts facts;
  SmallVector<Piece, 1> pieces = ctx.pieces.getAll(op, facts);
  if ((!element && isa<tensor::PadOp>(op)) ||
      llvm::none_of(pieces, [&](const Piece &piece) {
        return canWriteInPlace(piece.getData(), op, ctx);
      }))
    return failure();
  IndexBuilder builder(ctx, op, op);
  Shape shape = ctx.indices.getShape(result);
  for (Piece &piece : pieces) {
    // The producer is known to have its own sizes, and not those of the others.
    for (auto [span, size] :
         llvm::zip_equal(piece.place, ctx.indices.getShape(piece.getData())))
      span.size = size;
    if (!builder.canBuild(piece.place))
      return failure();
  }
  if (!builder.canBuild(shape))
    return failure();
  return ctx.rewrite({edit::ChainInserts{result, pieces.size()}}, [&] {
    // The total size builds on these, one after the other.
    for (const Piece &piece : pieces)
      for (Span span : piece.place)
        builder.build(span.offset);
    RankedTensorType type = getTensorType(result);
    Value whole =
        element
            ? createFill(ctx, element, type, shape, builder)
            : tensor::EmptyOp::create(ctx, op->getLoc(), type,
                                      builder.buildDynamicSizes(type, shape));
    for (const Piece &piece : pieces)
      whole = createInsert(ctx, piece.getData(), whole, piece.place, builder);
    ctx.replaceOp(op, whole);
  });
}

///   %y = linalg.exp ins(%x) outs(extract_slice %t[8] [4])
///   %z = linalg.abs ins(%y) outs(extract_slice %t[8] [4])
/// =>
///   %z = linalg.abs ins(%y) outs(%y)
LogicalResult rules::reuseTile(Operation *op, RuleContext &ctx) {
  constexpr unsigned kMaxUpdates = 64;
  OpOperand *init =
      op->getNumResults() == 1 ? getTiedInit(op->getResult(0)) : nullptr;
  auto tile =
      init ? init->get().getDefiningOp<tensor::ExtractSliceOp>() : nullptr;
  if (!tile || !tile->hasOneUse() || !isUnreadInit(*init))
    return failure();
  // Tiling again slices the tile, though it may take all of it.
  auto getOlder = [&](Value value) -> Value {
    if (OpOperand *tied = getTiedInit(value))
      return tied->get();
    auto view = value.getDefiningOp<tensor::ExtractSliceOp>();
    return view && view.getSource() != tile.getSource() &&
                   view.getSource().hasOneUse()
               ? view.getSource()
               : Value();
  };
  for (OpOperand *input : cast<linalg::LinalgOp>(op).getDpsInputOperands()) {
    if (!canUpdateInPlace(*input, *init) || isRepeatedSince(input->get(), op))
      continue;
    Value start = input->get();
    for (unsigned i = 0; i < kMaxUpdates && getOlder(start); ++i)
      start = getOlder(start);
    auto twin = start.getDefiningOp<tensor::ExtractSliceOp>();
    if (twin && twin.getSource() == tile.getSource() &&
        isOnlyUsedBy(start, *start.user_begin()) &&
        provesSame(ctx.indices.getBox(SliceOp::get(twin)),
                   ctx.indices.getBox(SliceOp::get(tile))))
      return ctx.rewrite({edit::ReuseInput{init, input}}, [&] {
        ctx.modifyOpInPlace(op, [&] { init->set(input->get()); });
      });
  }
  return failure();
}
