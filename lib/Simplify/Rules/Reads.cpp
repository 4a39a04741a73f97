//===- Reads.cpp - Rules that read a box where it came from ---------------===//

#include "../Window.h"

using namespace mlir;
using namespace mlir::kerf;

///   %t = insert_slice %x into %u[8] [4]    (or a pad or a concat of %x)
///   %r = extract_slice %t[9] [2]
/// =>
///   %r = extract_slice %x[1] [2]
LogicalResult rules::readOfPiece(Operation *op, RuleContext &ctx) {
  Site &site = *ctx.getSite(op);
  Facts facts = site.facts;
  Operation *joiner = site.origin.getDefiningOp();
  std::optional<Piece> piece = ctx.pieces.find(joiner, site.box, facts);
  if (!piece)
    return ctx.decline("no rule reads past the op", joiner);
  Value result = site.getData(), data = piece->getData();
  joiner = piece->operand->getOwner();
  if (!piece->keptDims && data.getType() == result.getType() &&
      provesSame(piece->place, site.box, facts))
    return ctx.rewrite({}, [&] { ctx.replaceOp(op, data); });

  std::optional<Window> window =
      piece->keptDims ? Window::get(site).enter(*piece, facts) : std::nullopt;
  if (!window)
    return ctx.decline(getWrittenTensor(joiner)
                           ? "may overlap the write"
                           : "it may not lie within one operand of the op",
                       joiner);
  // A cast cannot move a unit dimension, as from 1x? to ?x1.
  ArrayRef<int64_t> shape = site.getDataShape();
  if (canStandFor(data, result.getType()) &&
      window->isWhole(facts, ctx.indices) &&
      shape == ArrayRef(window->getStaticSizes(shape)))
    return ctx.rewrite({edit::Forward{result, data, joiner}}, [&] {
      ctx.replaceOp(op, castTo(ctx, data, result.getType(), op->getLoc()));
    });
  IndexBuilder builder(ctx, op, {op, joiner});
  if (!canRedirect(site, *window, builder))
    return ctx.decline("it cannot be expressed on the source of the op",
                       joiner);
  return ctx.rewrite({edit::Forward{result, data, joiner, window->box}},
                     [&] { redirectRead(ctx, site, *window, builder); });
}

///   %s = extract_slice %t[8] [4]
///   %r = extract_slice %s[1] [2]
/// =>
///   %r = extract_slice %t[9] [2]
LogicalResult rules::readOfSlice(Operation *op, RuleContext &ctx) {
  Site &site = *ctx.getSite(op);
  Access outer = *Access::get(site.origin.getDefiningOp(), ctx.indices);
  Facts facts = site.facts;
  outer.assumeValid(ctx.indices, facts);
  std::optional<Window> window = Window::get(site).leave(
      outer.getTensor(), outer.box, *outer.getKeptDims(), facts, ctx.indices);
  if (!window)
    return ctx.decline("if it is empty, its offset may leave the source of the "
                       "slice",
                       outer.op);
  IndexBuilder builder(ctx, op, {op, outer.op});
  if (!canRedirect(site, *window, builder))
    return failure();
  return ctx.rewrite({edit::ReadThrough{&site, site.origin, window->box}},
                     [&] { redirectRead(ctx, site, *window, builder); });
}

///   %t = insert_slice %x into %u[8] [4]
///   %r = extract_slice %t[0] [2]
/// =>
///   %r = extract_slice %u[0] [2]
LogicalResult rules::skipDisjointWrites(Operation *op, RuleContext &ctx) {
  Site &site = *ctx.getSite(op);
  if (site.origin == site.getTensor())
    return failure();
  return ctx.rewrite({edit::UseOlder{site.tensorOperand, site.origin}}, [&] {
    ctx.modifyOpInPlace(op, [&] { site.tensorOperand->set(site.origin); });
  });
}
