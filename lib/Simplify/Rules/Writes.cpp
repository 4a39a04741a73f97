//===- Writes.cpp - Rules for a write and what it is written over ---------===//

#include "../Neighbours.h"

using namespace mlir;
using namespace mlir::kerf;

///   %c = concat %a, %b    (or a pad of %b)
///   %r = insert_slice %x into %c[where %b is]
/// =>
///   %r = concat %a, %x
LogicalResult rules::writeOverPiece(Operation *op, RuleContext &ctx) {
  Value source = op->getOperand(0), destination = op->getOperand(1);
  Operation *joiner = destination.getDefiningOp();
  if (!isa_and_present<tensor::PadOp, tensor::ConcatOp>(joiner) ||
      !destination.hasOneUse() || isRepeatedSince(destination, op) ||
      !isPure(joiner) || !ctx.isInScope(joiner))
    return failure();
  Site &site = *ctx.getSite(op);
  Facts facts = site.facts;
  std::optional<Piece> piece = ctx.pieces.find(joiner, site.box, facts);
  if (!piece || piece->operand->getOwner() != joiner ||
      !provesSame(piece->place, site.box, site.facts) ||
      !canStandFor(source, piece->getData().getType()))
    return failure();
  SmallVector<Edit> edits;
  for (OpOperand &other : joiner->getOpOperands())
    if (&other != piece->operand)
      edits.push_back(edit::ReadLater{other.get(), joiner, op});
  return ctx.rewrite(edits, [&] {
    Value data = castTo(ctx, source, piece->getData().getType(), op->getLoc());
    ctx.moveOpBefore(joiner, op);
    ctx.modifyOpInPlace(joiner, [&] { piece->operand->set(data); });
    ctx.replaceOp(op, destination);
  });
}

///   %u = insert_slice %x into %t[2] [2]    (with other uses)
///   %r = insert_slice %y into %u[0] [4]
/// =>
///   %r = insert_slice %y into %t[0] [4]
LogicalResult rules::skipCoveredWrite(Operation *op, RuleContext &ctx) {
  OpOperand &destination = op->getOpOperand(1);
  std::optional<Access> earlier =
      destination.get().hasOneUse() ||
              !getWrittenTensor(destination.get().getDefiningOp())
          ? std::nullopt
          : Access::get(destination.get().getDefiningOp(), ctx.indices);
  if (!earlier ||
      !locate(ctx.getSite(op)->box, earlier->box, ctx.getSite(op)->facts))
    return failure();
  return ctx.rewrite({edit::UseOlder{&destination, earlier->getTensor()}}, [&] {
    ctx.modifyOpInPlace(op, [&] { destination.set(earlier->getTensor()); });
  });
}

///   %u = insert_slice (extract_slice %x[0] [4]) into %t[8] [4]
///   %r = insert_slice (extract_slice %x[4] [4]) into %u[12] [4]
/// =>
///   %r = insert_slice (extract_slice %x[0] [8]) into %t[8] [8]
LogicalResult rules::joinWrites(Operation *op, RuleContext &ctx) {
  auto earlier = op->getOperand(1).getDefiningOp<tensor::InsertSliceOp>();
  if (!earlier || !isOnlyUsedBy(earlier, op) ||
      !areSlicesOfOneTensor(earlier.getSource(), op->getOperand(0)))
    return failure();
  Operation *first = earlier.getSource().getDefiningOp();
  Operation *second = op->getOperand(0).getDefiningOp();
  auto at = [&](Operation *slice) {
    return Window::get(*Access::get(slice, ctx.indices));
  };
  auto joined = joinCopies(at(first), at(second), at(earlier), at(op));
  if (!joined)
    joined = joinCopies(at(second), at(first), at(op), at(earlier));
  IndexBuilder builder(ctx, op, {op, earlier, first, second});
  if (!joined || !first->hasOneUse() || !second->hasOneUse() ||
      hasStructuralEncoding(earlier) || !builder.canBuild(joined->from.box) ||
      !builder.canBuild(joined->to.box))
    return failure();
  Value source = joined->from.tensor;
  joined->to.tensor = earlier.getDest();
  return ctx.rewrite(
      {edit::ReadLater{source, first, op}, edit::ReadLater{source, second, op}},
      [&] {
        auto type = getWithShape(earlier.getSourceType(),
                                 toStaticShape(joined->from.getExtents()));
        Value data = createExtract(ctx, joined->from, *type, builder);
        redirectWrite(ctx, *ctx.getSite(op), data, joined->to, builder);
      });
}
