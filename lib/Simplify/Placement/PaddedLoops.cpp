//===- PaddedLoops.cpp - The rule that keeps an accumulator padded --------===//

#include "../../Support/IterArg.h"
#include "../LoopEditing.h"
#include "../Types.h"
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
/// the iter_arg is the tile.
struct PaddedUpdate {
  SliceOp extract;
  tensor::PadOp pad;
  SliceOp unpad, insert;
};
} // namespace

static std::optional<PaddedUpdate> findPaddedUpdate(scf::ForOp loop,
                                                    Value iterArg,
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
      (update.insert && update.insert.getWhole() != iterArg))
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
  Box whole = getWholeBox(ctx.indices.getShape(iterArg));
  auto getBox = [&](SliceOp slice) {
    return slice ? ctx.indices.getBox(slice) : whole;
  };
  if ((update.extract ? update.extract.getWhole() : tile) != iterArg ||
      (update.extract && !update.insert) ||
      !iterArg.hasNUses(update.insert ? 2 : 1) ||
      !provesSame(getBox(update.extract), getBox(update.insert)))
    return std::nullopt;
  return update;
}

///   %r = scf.for iter_args(%a = %t) {
///     scf.yield (extract_slice f(pad %a)[interior]) }
/// =>
///   %p = scf.for iter_args(%a = pad %t) { scf.yield f(%a) }
///   %r = extract_slice %p[interior]
///
/// The padding then holds whatever f left there. That is right because each
/// element of a structured op's result depends on that element of its init
/// alone, and f cannot fail on any. %a may also be a tile of a larger iter_arg.
LogicalResult rules::keepAccumulatorPadded(Operation *op, RuleContext &ctx) {
  auto loop = cast<scf::ForOp>(op);
  for (BlockArgument iterArg : loop.getRegionIterArgs()) {
    IterArg carried = IterArg::get(iterArg);
    OpOperand &init = *carried.init, &yielded = *carried.yielded;
    std::optional<PaddedUpdate> update =
        isa<RankedTensorType>(iterArg.getType())
            ? findPaddedUpdate(loop, iterArg, yielded.get(), ctx)
            : std::nullopt;
    if (!update)
      continue;
    SmallVector<Operation *, 2> before{update->pad},
        after{update->unpad.getOperation()};
    if (update->extract)
      before.insert(before.begin(), update->extract.getOperation());
    if (update->insert)
      after.push_back(update->insert.getOperation());
    Operation *start = &loop.getBody()->front();
    Invariants invariants(loop, start, ctx);
    auto moved = llvm::concat<Operation *>(before, after);
    if (!llvm::all_of(moved, [&](Operation *each) {
          return invariants.containsInputsOf(each);
        }))
      return ctx.decline("the tile or its padding changes between iterations");
    if (failed(ctx.checkSafeAt(update->pad, start)))
      return failure();

    SmallVector<Edit, 1> edits;
    if (getMinTrips(loop, ctx.indices) == 0)
      edits.push_back(edit::Enclose{op});
    return ctx.rewrite(edits, [&] {
      if (!edits.empty())
        encloseLoop(ctx, loop);
      for (Operation *each : moved)
        invariants.hoistInputsOf(each);
      Value result = carried.result, padded = update->pad;
      ctx.replaceAllUsesWith(iterArg, init.get());
      ctx.replaceAllUsesWith(padded, iterArg);
      ctx.replaceAllUsesWith(result, after.back()->getResult(0));
      ctx.modifyOpInPlace(yielded.getOwner(),
                          [&] { yielded.set(update->unpad.getWhole()); });
      ctx.modifyOpInPlace(after.front(),
                          [&] { after.front()->setOperand(0, result); });
      ctx.modifyOpInPlace(op, [&] { init.set(padded); });
      resize(ctx, iterArg, update->pad.getType());
      resize(ctx, result, update->pad.getType());
      for (Operation *each : before)
        ctx.moveOpBefore(each, op);
      for (Operation *each : llvm::reverse(after))
        ctx.moveOpAfter(each, op);
    });
  }
  return failure();
}
