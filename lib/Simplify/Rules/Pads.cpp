//===- Pads.cpp - Rules for tensor.pad ------------------------------------===//

#include "../Joiners.h"

using namespace mlir;
using namespace mlir::kerf;

///   %r = pad %x low[0] high[0]
/// =>
///   %x
LogicalResult rules::dropZeroPad(Operation *op, RuleContext &ctx) {
  auto pad = cast<tensor::PadOp>(op);
  std::optional<Padding> padding = Padding::get(pad, ctx.indices);
  if (!padding)
    return failure();
  Facts facts;
  padding->assumeValid(facts);
  if (!llvm::all_of(
          llvm::concat<SymInt>(padding->low, padding->high),
          [&](SymInt amount) { return facts.provesAtMost(amount, 0); }))
    return failure();
  if (pad.getNofold())
    return ctx.decline("the pad is marked nofold");
  if (!canStandFor(pad.getSource(), pad.getType()))
    return ctx.decline("the source has another encoding");
  return ctx.rewrite({edit::Forward{pad, pad.getSource(), op}}, [&] {
    ctx.replaceOp(op,
                  castTo(ctx, pad.getSource(), pad.getType(), op->getLoc()));
  });
}

///   %p = pad %x low[1] high[2] with %v
///   %r = pad %p low[3] high[4] with %v
/// =>
///   %r = pad %x low[4] high[6] with %v
LogicalResult rules::mergePads(Operation *op, RuleContext &ctx) {
  auto pad = cast<tensor::PadOp>(op);
  std::optional<Padding> inner =
      Padding::getFoldable(pad.getSource(), ctx.indices);
  std::optional<Padding> outer =
      inner ? Padding::get(pad, ctx.indices) : std::nullopt;
  if (!outer)
    return failure();
  Uniform element = getPaddingElement(op);
  if (!element || element != getPaddingElement(inner->op))
    return ctx.decline("it may pad with another value than the pad", inner->op);

  Shape low, high;
  for (size_t dim = 0; dim < outer->low.size(); ++dim) {
    low.push_back(outer->low[dim] + inner->low[dim]);
    high.push_back(outer->high[dim] + inner->high[dim]);
  }
  Value source = inner->op.getSource();
  IndexBuilder builder(ctx, op, {op, inner->op});
  FailureOr<RankedTensorType> type = inferResultType(
      pad, source.getType(), low, high, pad.getType().getShape());
  if (failed(type) || !builder.canBuild(low) || !builder.canBuild(high))
    return failure();
  return ctx.rewrite({edit::ReadLater{source, inner->op, op}}, [&] {
    setPadding(ctx, pad, source, low, high, builder);
    refineType(ctx, pad, *type);
  });
}

///   %r = pad (linalg.fill %v) low[1] high[1] with %v
/// =>
///   %r = linalg.fill %v
LogicalResult rules::foldUniformPad(Operation *op, RuleContext &ctx) {
  Value result = op->getResult(0), source = op->getOperand(0);
  Uniform element = getPaddingElement(op);
  if (!element || (getUniformElement(source) != element &&
                   !llvm::is_contained(getTensorType(source).getShape(), 0)))
    return failure();
  std::optional<Padding> padding = Padding::getFoldable(result, ctx.indices);
  if (!padding)
    return ctx.decline("the pad is marked nofold, or is negative");
  IndexBuilder builder(ctx, op, op);
  if (hasStructuralEncoding(result) || !builder.canBuild(padding->shape))
    return failure();
  return ctx.rewrite({}, [&] {
    ctx.replaceOp(op, createFill(ctx, element, getTensorType(result),
                                 padding->shape, builder));
  });
}

///   %p = pad %x low[1] high[1] with %v
///   %r = insert_slice %p into (linalg.fill %v)[8] [6]
/// =>
///   %r = insert_slice %x into (linalg.fill %v)[9] [4]
LogicalResult rules::padIntoFill(Operation *op, RuleContext &ctx) {
  SliceOp slice = SliceOp::get(op);
  std::optional<Padding> padding =
      Padding::getFoldable(slice.getPart(), ctx.indices);
  Uniform element = padding ? getPaddingElement(padding->op) : Uniform();
  if (!element)
    return failure();
  Site &site = *ctx.getSite(op);
  if (ctx.contents.findUniformElement(site.getTensor(), site.box, site.facts) !=
      element)
    return ctx.decline("the destination may not hold the padding value");

  Value source = padding->op.getSource();
  Facts facts = site.facts;
  padding->assumeValid(facts);
  std::optional<Window> window =
      Window::getBox(slice.getPart(), padding->interior,
                     getTensorType(source).getShape())
          .leave(site.getTensor(), site.box, slice.getKeptDims(), facts,
                 ctx.indices);
  IndexBuilder builder(ctx, op, {op, padding->op});
  if (!window || hasStructuralEncoding(source) ||
      !canRedirect(site, *window, builder))
    return failure();
  return ctx.rewrite({edit::ReadLater{source, padding->op, op}}, [&] {
    redirectWrite(ctx, site, source, *window, builder);
  });
}
