//===- Writes.cpp - Rules for a write and what it is written over ---------===//

#include "../Guards.h"
#include "../Neighbours.h"
#include "../Padding.h"

using namespace mlir;
using namespace mlir::kerf;

/// The operand of a pad or a concat that lies at exactly the box of `site`.
static OpOperand *findPiece(Operation *op, const Site &site, RuleContext &ctx) {
  if (std::optional<Padding> padding =
          Padding::getFoldable(op->getResult(0), ctx.indices))
    return provesSame(padding->interior, site.box, site.facts)
               ? &op->getOpOperand(0)
               : nullptr;
  auto concat = dyn_cast<tensor::ConcatOp>(op);
  if (!concat)
    return nullptr;
  for (auto [input, place] : llvm::zip_equal(
           op->getOpOperands(), getOperandPlaces(concat, ctx.indices)))
    if (provesSame(place, site.box, site.facts))
      return &input;
  return nullptr;
}

LogicalResult rules::writeOverPiece(Operation *op, RuleContext &ctx) {
  Value source = op->getOperand(0), destination = op->getOperand(1);
  Operation *joiner = destination.getDefiningOp();
  if (!isa_and_present<tensor::PadOp, tensor::ConcatOp>(joiner) ||
      !destination.hasOneUse() || isRepeatedSince(destination, op) ||
      !isPure(joiner) || !ctx.isInScope(joiner))
    return failure();
  OpOperand *piece = findPiece(joiner, *ctx.getSite(op), ctx);
  if (!piece || !canStandFor(source, piece->get().getType()) ||
      llvm::any_of(joiner->getOpOperands(), [&](OpOperand &other) {
        return &other != piece &&
               failed(checkReadLater(ctx, other.get(), joiner, op));
      }))
    return failure();
  Value replacement = castTo(ctx, source, piece->get().getType(), op->getLoc());
  ctx.moveOpBefore(joiner, op);
  ctx.modifyOpInPlace(joiner, [&] { piece->set(replacement); });
  ctx.replaceOp(op, destination);
  return success();
}

LogicalResult rules::skipCoveredWrite(Operation *op, RuleContext &ctx) {
  if (ctx.savesBytes() || op->getOperand(1).hasOneUse())
    return failure();
  std::optional<Access> earlier =
      Access::get(op->getOperand(1).getDefiningOp(), ctx.indices);
  if (!earlier || !earlier->isWrite)
    return failure();
  Site &site = *ctx.getSite(op);
  if (!locate(site.box, earlier->box, site.facts) ||
      failed(checkAliasesAreSeen(ctx, earlier->getTensor())))
    return failure();
  ctx.modifyOpInPlace(op, [&] { op->setOperand(1, earlier->getTensor()); });
  return success();
}

LogicalResult rules::joinWrites(Operation *op, RuleContext &ctx) {
  auto earlier = op->getOperand(1).getDefiningOp<tensor::InsertSliceOp>();
  if (!earlier || !isOnlyUsedBy(earlier, op))
    return failure();
  std::array<Operation *, 2> writes{earlier, op};
  std::array<Value, 2> sources{earlier.getSource(), op->getOperand(0)};
  if (!areSlicesOfOneTensor(sources[0], sources[1]) ||
      !sources[0].hasOneUse() || !sources[1].hasOneUse())
    return failure();
  auto getWindow = [&](Operation *slice) {
    return Window::get(*Access::get(slice, ctx.indices));
  };
  for (unsigned first : {0, 1}) {
    std::optional<std::pair<Window, Window>> joined =
        joinCopies(getWindow(sources[first].getDefiningOp()),
                   getWindow(sources[1 - first].getDefiningOp()),
                   getWindow(writes[first]), getWindow(writes[1 - first]));
    if (!joined)
      continue;
    auto &[from, to] = *joined;
    to.tensor = earlier.getDest();
    IndexBuilder builder(
        ctx, op,
        {op, earlier, sources[0].getDefiningOp(), sources[1].getDefiningOp()});
    if (!builder.canBuild(from.box) || !builder.canBuild(to.box) ||
        hasStructuralEncoding(to.tensor) ||
        failed(
            checkReadLater(ctx, from.tensor, sources[0].getDefiningOp(), op)) ||
        failed(
            checkReadLater(ctx, from.tensor, sources[1].getDefiningOp(), op)))
      return failure();
    Shape sizes = llvm::map_to_vector<4>(
        from.extentDims,
        [&, &from = from](unsigned dim) { return from.box[dim].size; });
    Value data = createExtract(
        ctx, from,
        *getWithShape(getTensorType(sources[0]), toStaticShape(sizes)),
        builder);
    redirectWrite(ctx, *Access::get(op, ctx.indices), data, to, builder);
    return success();
  }
  return failure();
}
