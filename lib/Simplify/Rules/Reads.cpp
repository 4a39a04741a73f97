//===- Reads.cpp - Rules that read a box where it came from ---------------===//

#include "../Guards.h"
#include "../Padding.h"

using namespace mlir;
using namespace mlir::kerf;

/// Makes the read at `site` read `piece`, of which `copier` copies the part at
/// `place` into the site's tensor.
static LogicalResult forwardToPiece(RuleContext &ctx, Site &site,
                                    const Window &piece, Operation *copier,
                                    const Facts &facts) {
  Value result = site.getData();
  bool isAll = isa<tensor::ExtractSliceOp>(site.op) &&
               canStandFor(piece.tensor, result.getType()) &&
               piece.isWhole(facts, ctx.indices) &&
               // A cast cannot move a unit dimension, as from 1x? to ?x1.
               site.getDataShape() ==
                   ArrayRef(piece.getStaticSizes(site.getDataShape()));
  IndexBuilder builder(ctx, site.op, {site.op, copier});
  if (!isAll && !canRedirect(site, piece, builder))
    return ctx.decline("it cannot be expressed on the source of the op",
                       copier);
  bool freesBuffer = isa<tensor::PadOp, tensor::ConcatOp>(copier) &&
                     isOnlyUsedBy(copier->getResult(0), site.op);
  if (failed(isAll
                 ? checkForward(ctx, result, piece.tensor, copier, freesBuffer)
                 : checkForward(ctx, result, piece, copier, freesBuffer)))
    return failure();
  if (isAll)
    ctx.replaceOp(site.op, castTo(ctx, piece.tensor, result.getType(),
                                  site.op->getLoc()));
  else
    redirectRead(ctx, site, piece, builder);
  return success();
}

/// The site of `op` if it reads, past disjoint writes, the result of an `OpTy`.
template <typename OpTy>
static std::pair<Site *, OpTy> findOrigin(Operation *op, RuleContext &ctx) {
  Site *site = op->getOperand(0).getDefiningOp() ? ctx.getSite(op) : nullptr;
  return {site, site ? ctx.getOrigin(*site).getDefiningOp<OpTy>() : OpTy()};
}

LogicalResult rules::readOfWrite(Operation *op, RuleContext &ctx) {
  Site *site = op->getOperand(0).getDefiningOp() ? ctx.getSite(op) : nullptr;
  std::optional<Access> write = Access::get(
      site ? ctx.getOrigin(*site).getDefiningOp() : nullptr, ctx.indices);
  if (!write || !write->isWrite)
    return failure();
  Facts facts = site->facts;
  write->assumeValid(ctx.indices, facts);

  SliceOp slice = SliceOp::get(write->op);
  if (!slice) {
    // An element or a vector is only forwarded whole, to a read of its kind.
    if (write->getData().getType() != site->getData().getType() ||
        !provesSame(write->box, site->box, facts))
      return ctx.decline("may overlap the write", write->op);
    ctx.replaceOp(op, write->getData());
    return success();
  }
  SmallVector<unsigned, 4> keptDims = slice.getKeptDims();
  // Where the write is valid, its source has the sizes that it asks for.
  for (auto [size, dim] :
       llvm::zip_equal(ctx.indices.getShape(slice.getPart()), keptDims)) {
    facts.assumeAtMost(size, write->box[dim].size);
    facts.assumeAtMost(write->box[dim].size, size);
  }
  std::optional<Window> piece =
      Window::get(*site).enter(slice.getPart(), write->box, keptDims, facts);
  if (!piece)
    return ctx.decline("may overlap the write", write->op);
  return forwardToPiece(ctx, *site, *piece, write->op, facts);
}

/// Whether the one use of `data` writes it to `window`, where it came from.
static bool isWrittenBack(Value data, const Window &window, RuleContext &ctx) {
  std::optional<Access> write =
      data.hasOneUse() ? Access::get(*data.user_begin(), ctx.indices)
                       : std::nullopt;
  return write && write->isWrite && write->getTensor() == window.tensor &&
         provesSame(write->box, window.box);
}

LogicalResult rules::readOfSlice(Operation *op, RuleContext &ctx) {
  auto [site, extract] = findOrigin<tensor::ExtractSliceOp>(op, ctx);
  if (!extract)
    return failure();
  Access outer = *Access::get(extract, ctx.indices);
  Facts facts = site->facts;
  outer.assumeValid(ctx.indices, facts);
  std::optional<Window> window = Window::get(*site).leave(
      outer.getTensor(), outer.box, SliceOp::get(extract).getKeptDims(), facts,
      ctx.indices);
  if (!window)
    return ctx.decline("if it is empty, its offset may leave the source of the "
                       "slice",
                       extract);
  IndexBuilder builder(ctx, op, {op, extract});
  if (!canRedirect(*site, *window, builder) ||
      failed(checkSliceIsNotCopied(ctx, extract, site->getData())) ||
      (!isWrittenBack(site->getData(), *window, ctx) &&
       failed(checkBypassView(ctx, *site, extract, *window))))
    return failure();
  redirectRead(ctx, *site, *window, builder);
  return success();
}

LogicalResult rules::readOfPad(Operation *op, RuleContext &ctx) {
  auto [site, pad] = findOrigin<tensor::PadOp>(op, ctx);
  if (!pad)
    return failure();
  std::optional<Padding> padding = Padding::getFoldable(pad, ctx.indices);
  if (!padding)
    return ctx.decline("the pad is marked nofold, or is negative,", pad);
  Facts facts = site->facts;
  padding->assumeValid(facts);
  std::optional<Window> piece = Window::get(*site).enter(
      pad.getSource(), padding->interior, getAllDims(site->box.size()), facts);
  if (!piece)
    return ctx.decline("may reach into the padding of the pad", pad);
  return forwardToPiece(ctx, *site, *piece, pad, facts);
}

LogicalResult rules::readOfConcat(Operation *op, RuleContext &ctx) {
  auto [site, concat] = findOrigin<tensor::ConcatOp>(op, ctx);
  if (!concat)
    return failure();
  unsigned along = concat.getDim();
  Box place = getWholeBox(ctx.indices.getShape(concat));
  Span &span = place[along] = {0, 0, 1};
  for (Value input : concat.getInputs()) {
    span = {span.offset + span.size, ctx.indices.getDim(input, along), 1};
    if (toStatic(site->box[along].offset - span.offset - span.size) > 0)
      continue;
    if (!span.offset.isKnown() ||
        toStatic(span.offset - site->box[along].offset) > 0)
      break;
    if (std::optional<Window> piece = Window::get(*site).enter(
            input, place, getAllDims(place.size()), site->facts))
      return forwardToPiece(ctx, *site, *piece, concat, site->facts);
  }
  return ctx.decline("may span several operands of the concat", concat);
}

LogicalResult rules::skipDisjointWrites(Operation *op, RuleContext &ctx) {
  Site *site = op->getOperand(0).getDefiningOp() ? ctx.getSite(op) : nullptr;
  if (!site || ctx.getOrigin(*site) == site->getTensor())
    return failure();
  if (ctx.savesBytes())
    return ctx.declineCopy(site->getTensor(),
                           "the older version is overwritten by the write",
                           site->getTensor().getDefiningOp());
  ctx.modifyOpInPlace(op, [&] { site->tensorOperand->set(site->origin); });
  return success();
}
