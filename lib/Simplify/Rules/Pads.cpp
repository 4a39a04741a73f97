//===- Pads.cpp - Rules for tensor.pad ------------------------------------===//

#include "../Guards.h"
#include "../Padding.h"

using namespace mlir;
using namespace mlir::kerf;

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
  if (failed(checkForward(ctx, pad, pad.getSource(), op, /*freesBuffer=*/true)))
    return failure();
  ctx.replaceOp(op, castTo(ctx, pad.getSource(), pad.getType(), op->getLoc()));
  return success();
}

LogicalResult rules::mergePads(Operation *op, RuleContext &ctx) {
  std::optional<Padding> inner =
      Padding::getFoldable(op->getOperand(0), ctx.indices);
  std::optional<Padding> outer =
      inner ? Padding::get(cast<tensor::PadOp>(op), ctx.indices) : std::nullopt;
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
      outer->op, getTensorType(source), llvm::map_to_vector(low, toStatic),
      llvm::map_to_vector(high, toStatic));
  if (failed(type) || !builder.canBuild(low) || !builder.canBuild(high) ||
      failed(checkReadLater(ctx, source, inner->op, op)))
    return failure();
  auto build = [&](SymInt amount) { return builder.build(amount); };
  auto lows = llvm::map_to_vector(low, build);
  setPadding(ctx, outer->op, source, lows, llvm::map_to_vector(high, build));
  refineType(ctx, outer->op, *type);
  return success();
}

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
  ctx.replaceOp(op, createFill(ctx, element, getTensorType(result),
                               padding->shape, builder));
  return success();
}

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
      !canRedirect(site, *window, builder) ||
      failed(checkReadLater(ctx, source, padding->op, op)))
    return failure();
  redirectWrite(ctx, site, source, *window, builder);
  return success();
}
