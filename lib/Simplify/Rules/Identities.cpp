//===- Identities.cpp - Rules for slices that change nothing --------------===//

#include "../Guards.h"
#include "../Padding.h"
#include "../Producer.h"

using namespace mlir;
using namespace mlir::kerf;

/// Whether the slice is all of its whole tensor, in order.
static bool isWholeSlice(SliceOp slice, RuleContext &ctx) {
  // Most slices fail on their static sizes alone.
  if (failed(verifyCompatibleShape(slice.getStaticSizes(),
                                   slice.getWholeType().getShape())))
    return false;
  Site *site = ctx.getSite(slice.getOperation());
  return Window::get(*site).isWhole(site->facts, ctx.indices);
}

LogicalResult rules::dropWholeExtract(Operation *op, RuleContext &ctx) {
  SliceOp slice = SliceOp::get(op);
  if (slice.getPartType().getRank() != slice.getWholeType().getRank() ||
      !isWholeSlice(slice, ctx))
    return failure();
  if (!canStandFor(slice.getWhole(), slice.getPartType()))
    return ctx.decline("the slice changes the encoding");
  // An insert that stays would no longer be seen to write back its own slice.
  if (SliceOp insert =
          ctx.savesBytes() ? ctx.buffers.findPairedInsert(slice) : SliceOp();
      insert && (insert.isParallel() || insert.getWhole() != slice.getWhole() ||
                 !staysInPlace(ctx, insert.getPart(), slice.getPart(),
                               insert.getOperation())))
    return ctx.declineCopy(slice.getPart(),
                           "it is updated in place by the insert",
                           insert.getOperation());
  if (failed(checkBypassAlias(ctx, slice.getPart(), slice.getWhole())) ||
      failed(checkRefine(ctx, slice.getPart(), slice.getWholeType())))
    return failure();
  ctx.replaceOp(
      op, castTo(ctx, slice.getWhole(), slice.getPartType(), op->getLoc()));
  return success();
}

/// May the result of `insert`, which covers its destination, become `source`?
static LogicalResult checkDropDestination(RuleContext &ctx, SliceOp insert,
                                          const Window &source) {
  Value result = insert->getResult(0), destination = insert.getWhole();
  if (failed(checkYield(ctx, result, source.tensor)) ||
      (!isUpdateOf(source.tensor, destination) &&
       failed(checkAliasesAreSeen(ctx, source.tensor))))
    return failure();
  if (!ctx.savesBytes() ||
      staysInPlace(ctx, source.tensor, destination, insert.getOperation()))
    return success();
  if (isYielded(result))
    return ctx.decline("the insert ties a yield to its destination");
  if (isUpdateOf(source.tensor, destination))
    return success();
  bool isFresh = destination.getDefiningOp<tensor::EmptyOp>() &&
                 isOnlyUsedBy(destination, insert.getOperation());
  // If the producer can write to the destination, that is better still.
  if (!ctx.isLate() && !isFresh && Producer::find(insert.getPart()))
    return failure();
  return checkForward(ctx, result, source, insert.getOperation(), isFresh);
}

LogicalResult rules::dropWholeInsert(Operation *op, RuleContext &ctx) {
  SliceOp slice = SliceOp::get(op);
  Value source = slice.getPart();
  if (slice.getPartType().getRank() != slice.getWholeType().getRank())
    return failure();
  // An update of the destination has its shape, whatever the sizes say.
  if (!isWholeSlice(slice, ctx) && !(isUpdateOf(source, slice.getWhole()) &&
                                     llvm::count(slice.getStaticStrides(), 1) ==
                                         slice.getWholeType().getRank()))
    return failure();
  if (!canStandFor(source, slice.getWholeType()))
    return ctx.decline("the source has another encoding");
  Window all{source, getWholeBox(ctx.indices.getShape(source)), {}};
  if (failed(checkDropDestination(ctx, slice, all)))
    return failure();
  ctx.replaceOp(op, castTo(ctx, source, slice.getWholeType(), op->getLoc()));
  return success();
}

LogicalResult rules::undoRankRoundTrip(Operation *op, RuleContext &ctx) {
  SliceOp insert = SliceOp::get(op);
  SliceOp extract = SliceOp::get(insert.getPart().getDefiningOp());
  RankedTensorType type = insert.getWholeType();
  if (!extract || !extract.isExtract() ||
      type.getRank() == insert.getPartType().getRank() ||
      extract.getPartType().getEncoding() != type.getEncoding() ||
      hasStructuralEncoding(insert.getWhole()) || !isWholeSlice(insert, ctx))
    return failure();
  FailureOr<RankedTensorType> sliced =
      getWithShape(type, insert.getStaticSizes());
  if (!matchKeptDims(extract.getStaticSizes(), sliced->getShape()))
    return failure();
  Window window =
      Window::get(*Access::get(extract.getOperation(), ctx.indices));
  IndexBuilder builder(ctx, op, extract.getOperation());
  if (!builder.canBuild(window.box) ||
      failed(checkReadLater(ctx, window.tensor, extract.getOperation(), op)) ||
      failed(checkDropDestination(ctx, insert, window)))
    return failure();
  ctx.replaceOp(op, castTo(ctx, createExtract(ctx, window, *sliced, builder),
                           type, op->getLoc()));
  return success();
}

/// Replaces a write that changes no element.
static LogicalResult dropWrite(Operation *write, RuleContext &ctx) {
  if (write->getNumResults() == 0) {
    ctx.eraseOp(write);
    return success();
  }
  if (failed(checkBypassAlias(ctx, write->getResult(0), write->getOperand(1))))
    return failure();
  ctx.replaceOp(write, write->getOperand(1));
  return success();
}

LogicalResult rules::dropEmptyWrite(Operation *op, RuleContext &ctx) {
  SliceOp slice = SliceOp::get(op);
  Value source = slice.getPart();
  bool isUndefined = bool(source.getDefiningOp<tensor::EmptyOp>());
  bool hasNoElement = slice.getPartType().hasStaticShape()
                          ? llvm::is_contained(slice.getStaticSizes(), 0)
                          : isEmpty(ctx.getSite(op)->box) == Truth::Yes;
  if (!isUndefined && !hasNoElement)
    return failure();
  return dropWrite(op, ctx);
}

/// Whether the two accesses take the same elements in the same order.
static bool isSameAccess(const Access &other, const Site &site) {
  return other.getTensor().getType() == site.getTensor().getType() &&
         provesSame(other.box, site.box, site.facts);
}

LogicalResult rules::dropWriteBack(Operation *op, RuleContext &ctx) {
  Value data = op->getOperand(0);
  std::optional<Access> read = Access::get(data.getDefiningOp(), ctx.indices);
  if (read && read->isWrite)
    read.reset();
  // With no read of the destination, the earlier of two equal writes is dead.
  bool mayRepeat = !data.hasOneUse() && !op->getOperand(1).hasOneUse();
  Site *site = read || mayRepeat ? ctx.getSite(op) : nullptr;
  if (!site)
    return failure();

  if (read && isSameAccess(*read, *site) &&
      (read->getTensor() == site->getTensor() ||
       ctx.contents.skipDisjointWrites(read->getTensor(), site->box,
                                       site->facts) == ctx.getOrigin(*site)))
    return dropWrite(op, ctx);
  if (!mayRepeat)
    return failure();
  std::optional<Access> earlier =
      Access::get(ctx.getOrigin(*site).getDefiningOp(), ctx.indices);
  if (earlier && earlier->isWrite && earlier->getData() == data &&
      isSameAccess(*earlier, *site))
    return dropWrite(op, ctx);
  return failure();
}

LogicalResult rules::dropUniformWrite(Operation *op, RuleContext &ctx) {
  Uniform element = getWrittenElement(op);
  Site *site = element ? ctx.getSite(op) : nullptr;
  if (!site || ctx.contents.findUniformElement(ctx.getOrigin(*site), site->box,
                                               site->facts) != element)
    return failure();
  return dropWrite(op, ctx);
}
