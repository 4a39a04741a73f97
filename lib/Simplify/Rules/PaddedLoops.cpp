//===- PaddedLoops.cpp - The rule that keeps an accumulator padded --------===//
//
//   for (t):  insert(unpad(f(pad(extract(t)))), t)
//   =>  insert(unpad(for (p = pad(extract(t))):  f(p)), t)
//
// The padding then holds whatever f left there. That is right because each
// element of a structured op's result depends on that element of its init
// alone, and f cannot fail on any.
//
//===----------------------------------------------------------------------===//

#include "../Guards.h"
#include "../LoopEditing.h"
#include "../Padding.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"

using namespace mlir;
using namespace mlir::kerf;

/// The init of the op that makes `value`, if that op is its only user and
/// computes each element from the same element of it.
static Value getElementwiseInit(Value value, Block *body) {
  auto op = value.getDefiningOp<linalg::LinalgOp>();
  if (!op || op->getBlock() != body || op->getNumResults() != 1 ||
      llvm::any_of(*op.getBlock(), [](Operation &op) { return mayFail(&op); }))
    return {};
  OpOperand *init = op.getDpsInitOperand(0);
  AffineMap map = op.getMatchingIndexingMap(init);
  bool isPrivate = llvm::all_of(init->get().getUses(), [&](OpOperand &use) {
    return use.getOwner() == op && op.getMatchingIndexingMap(&use) == map;
  });
  return isPrivate && map.isProjectedPermutation() ? init->get() : Value();
}

namespace {
/// The ops around the accumulation. `extract` and `insert` may be null, where
/// the carried tensor is the tile.
struct PaddedUpdate {
  SliceOp extract;
  tensor::PadOp pad;
  SliceOp unpad, insert;
};
} // namespace

static std::optional<PaddedUpdate> findPaddedUpdate(scf::ForOp loop,
                                                    Value carried,
                                                    Value yielded,
                                                    RuleContext &ctx) {
  auto getSlice = [&](Value value, SliceOp::Kind kind) {
    SliceOp slice = SliceOp::get(value.getDefiningOp());
    return slice && slice.getKind() == kind && value.hasOneUse() &&
                   slice->getBlock() == loop.getBody()
               ? slice
               : SliceOp();
  };
  PaddedUpdate update;
  update.insert = getSlice(yielded, SliceOp::Kind::Insert);
  update.unpad = getSlice(update.insert ? update.insert.getPart() : yielded,
                          SliceOp::Kind::Extract);
  if (!update.unpad || !update.unpad.getWhole().hasOneUse() ||
      (update.insert && update.insert.getWhole() != carried))
    return std::nullopt;
  Value value = update.unpad.getWhole();
  while (Value init = getElementwiseInit(value, loop.getBody()))
    value = init;
  std::optional<Padding> padding = Padding::getFoldable(value, ctx.indices);
  if (!padding || padding->op->getBlock() != loop.getBody() ||
      !isPure(padding->op) ||
      !provesSame(padding->interior, ctx.indices.getBox(update.unpad)))
    return std::nullopt;

  update.pad = padding->op;
  Value tile = update.pad.getSource();
  update.extract = getSlice(tile, SliceOp::Kind::Extract);
  Box whole = getWholeBox(ctx.indices.getShape(carried));
  auto getBox = [&](SliceOp slice) {
    return slice ? ctx.indices.getBox(slice) : whole;
  };
  if ((update.extract ? update.extract.getWhole() : tile) != carried ||
      (update.extract && !update.insert) ||
      !carried.hasNUses(update.insert ? 2 : 1) ||
      !provesSame(getBox(update.extract), getBox(update.insert)))
    return std::nullopt;
  return update;
}

LogicalResult rules::keepAccumulatorPadded(Operation *op, RuleContext &ctx) {
  auto loop = cast<scf::ForOp>(op);
  Operation *yield = loop.getBody()->getTerminator();
  for (auto [position, carried] : llvm::enumerate(loop.getRegionIterArgs())) {
    std::optional<PaddedUpdate> update =
        isa<RankedTensorType>(carried.getType())
            ? findPaddedUpdate(loop, carried, yield->getOperand(position), ctx)
            : std::nullopt;
    if (!update)
      continue;
    // Each op, and how many tensor operands it has.
    SmallVector<std::pair<Operation *, unsigned>, 4> moved{
        {update->pad, 1}, {update->unpad.getOperation(), 1}};
    if (update->extract)
      moved.push_back({update->extract.getOperation(), 1});
    if (update->insert)
      moved.push_back({update->insert.getOperation(), 2});
    Operation *start = &loop.getBody()->front();
    Invariants invariants(loop, start, ctx);
    if (!llvm::all_of(moved, [&](auto each) {
          return invariants.containsInputsOf(each.first, each.second);
        }))
      return ctx.decline("the tile or its padding changes from trip to trip");

    if (failed(ctx.checkSafeAt(update->pad, start)) ||
        failed(guardLoop(ctx, loop)))
      return failure();
    for (auto [each, numTensors] : moved)
      invariants.hoistInputsOf(each, numTensors);
    OpOperand &init = loop.getInitArgsMutable()[position];
    Value result = loop.getResult(position), padded = update->pad;
    Operation *last = yield->getOperand(position).getDefiningOp();
    ctx.replaceAllUsesWith(carried, init.get());
    ctx.replaceAllUsesWith(padded, carried);
    ctx.replaceAllUsesWith(result, last->getResult(0));
    ctx.modifyOpInPlace(yield, [&, &position = position] {
      yield->setOperand(position, update->unpad.getWhole());
    });
    ctx.modifyOpInPlace(update->unpad.getOperation(),
                        [&] { update->unpad.getWholeOperand().set(result); });
    ctx.modifyOpInPlace(op, [&, &carried = carried] {
      init.set(padded);
      for (Value value : {Value(carried), result}) {
        ctx.indices.forget(value);
        value.setType(padded.getType());
      }
    });
    if (update->extract)
      ctx.moveOpBefore(update->extract.getOperation(), op);
    ctx.moveOpBefore(update->pad, op);
    if (update->insert)
      ctx.moveOpAfter(update->insert.getOperation(), op);
    ctx.moveOpAfter(update->unpad.getOperation(), op);
    return success();
  }
  return failure();
}
