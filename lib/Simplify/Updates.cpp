//===- Updates.cpp - Writes into a slice that is put back -----------------===//

#include "Updates.h"

#include "WriteRun.h"
#include "mlir/IR/IRMapping.h"

using namespace mlir;
using namespace mlir::kerf;

std::optional<Lifted> Lifted::get(RuleContext &ctx, Operation *op,
                                  const Access &outer, Operation *anchor) {
  std::optional<Access> access = Access::get(op, ctx.indices);
  if (!access || isa<tensor::ParallelInsertSliceOp>(op))
    return std::nullopt;
  // Bufferization would copy in place, even if the two boxes overlap.
  if (isa<tensor::ParallelInsertSliceOp>(outer.op) && access->isWrite &&
      getViewedTensor(access->getData()) == outer.getTensor())
    return std::nullopt;
  if (!mayRepairWrite(outer.op) &&
      (!hasDistinctPositions(access->box) ||
       isInBounds(access->box, ctx.indices.getShape(access->getTensor())) !=
           Truth::Yes))
    return std::nullopt;
  Facts facts;
  outer.assumeValid(ctx.indices, facts);
  access->assumeValid(ctx.indices, facts);
  std::optional<Window> window = Window::get(*access).leave(
      outer.getTensor(), outer.box, *outer.getKeptDims(), facts, ctx.indices);
  IndexBuilder builder(ctx, anchor, {op, outer.op});
  if (!window || !canRedirect(*access, *window, builder))
    return std::nullopt;
  return Lifted{*access, *window, outer.op};
}

Value Lifted::apply(RuleContext &ctx, Value whole, Operation *anchor) const {
  Window target = window;
  target.tensor = whole;
  if (!access.isWrite) {
    IndexBuilder builder(ctx, access.op, {access.op, outer});
    redirectRead(ctx, access, target, builder);
    return whole;
  }
  OpBuilder::InsertionGuard guard(ctx);
  ctx.setInsertionPoint(anchor);
  Access write = access;
  write.op = ctx.clone(*access.op);
  IndexBuilder builder(ctx, write.op, {access.op, outer});
  redirectWrite(ctx, write, write.getData(), target, builder);
  return write.op->getResult(0);
}

std::optional<edit::SliceUpdate> kerf::findUpdate(RuleContext &ctx, Value data,
                                                  Block *block) {
  edit::SliceUpdate update;
  Operation *op = data.getDefiningOp();
  for (; isSequentialWrite(op, ctx) && op->getBlock() == block;
       op = getWrittenTensor(op)->get().getDefiningOp())
    update.writes.push_back(op);
  if (!isa_and_present<tensor::ExtractSliceOp>(op) || !ctx.isInScope(op))
    return std::nullopt;
  update.extract = SliceOp::get(op);
  std::reverse(update.writes.begin(), update.writes.end());
  return update;
}

namespace {
/// A use of a slice, or of an update of it, that goes to the whole tensor.
struct Step {
  /// The op in the block of the writes that holds the use.
  Operation *place;
  OpOperand *use;
  const edit::SliceUpdate *update;
  /// None if the user is no access, and so needs a slice.
  std::optional<Lifted> lifted;
  size_t number;
};
} // namespace

/// Adds the steps of `update`. Fails if a use would not see the elements that
/// it sees now.
static LogicalResult addSteps(RuleContext &ctx, const edit::SliceUpdate &update,
                              ArrayRef<Operation *> joiners,
                              SmallVectorImpl<Step> &steps) {
  Access slice = *Access::get(update.extract.getOperation(), ctx.indices);
  Facts facts;
  slice.assumeValid(ctx.indices, facts);
  if (!hasDistinctPositions(slice.box, facts))
    return failure();
  Value part = slice.getData();
  for (size_t done = 0; done <= update.writes.size(); ++done) {
    Operation *next =
        done < update.writes.size() ? update.writes[done] : nullptr;
    for (OpOperand &use : part.getUses()) {
      Operation *user = use.getOwner();
      if (isa<tensor::DimOp>(user) ||
          (!next && llvm::is_contained(joiners, user)))
        continue;
      bool isNext = user == next && &use == getWrittenTensor(user);
      Step step{joiners.back()->getBlock()->findAncestorOpInBlock(*user), &use,
                &update, std::nullopt, steps.size()};
      if (isNext || &use == getReadTensor(user))
        step.lifted = Lifted::get(ctx, user, slice, user);
      bool isTooLate = !isNext && next && step.place &&
                       !ctx.order.isBefore(step.place, next);
      // The slice itself stays for those who cannot do without it.
      if (done == 0 && !isNext && (!step.lifted || !step.place || isTooLate))
        continue;
      if (!step.place || isTooLate || (isNext && !step.lifted))
        return ctx.decline("the slice is also used by the op", user);
      steps.push_back(step);
    }
    part = next ? next->getResult(0) : part;
  }
  return success();
}

LogicalResult kerf::updateWhole(RuleContext &ctx,
                                ArrayRef<edit::SliceUpdate> updates,
                                ArrayRef<Operation *> joiners) {
  SmallVector<Step, 2> steps;
  for (const edit::SliceUpdate &update : updates)
    if (failed(addSteps(ctx, update, joiners, steps)))
      return failure();
  auto isWrite = [](const Step &step) {
    return step.lifted && step.lifted->access.isWrite;
  };
  llvm::sort(steps, [&](const Step &lhs, const Step &rhs) {
    if (lhs.place != rhs.place)
      return ctx.order.isBefore(lhs.place, rhs.place);
    return std::pair(isWrite(lhs), lhs.number) <
           std::pair(isWrite(rhs), rhs.number);
  });

  // A reader comes to depend on the writes to the other slices.
  DenseMap<const edit::SliceUpdate *, Value> written;
  int64_t numSlices = 0;
  for (const Step &step : steps) {
    if (isWrite(step)) {
      written[step.update] = step.place->getResult(0);
      continue;
    }
    numSlices += !step.lifted;
    for (auto [update, latest] : written)
      if (update != step.update &&
          !ctx.speculator.mayDependOn(step.use->getOwner(), latest))
        return ctx.decline(
            "an invalid write to another slice would reach the op",
            step.use->getOwner());
  }

  Value whole = updates.front().extract.getWhole();
  Operation *last = joiners.back();
  auto apply = [&] {
    for (const Step &step : steps) {
      if (step.lifted) {
        whole = step.lifted->apply(ctx, whole, step.place);
        continue;
      }
      Operation *extract = step.update->extract.getOperation();
      ctx.setInsertionPoint(step.place);
      IRMapping mapping;
      mapping.map(extract->getOperand(0), whole);
      Value slice = ctx.clone(*extract, mapping)->getResult(0);
      ctx.modifyOpInPlace(step.use->getOwner(), [&] { step.use->set(slice); });
    }
    ctx.setInsertionPoint(last);
    ctx.replaceOp(
        last, castTo(ctx, whole, last->getResult(0).getType(), last->getLoc()));
  };
  return ctx.rewrite(
      {edit::UpdateWhole{updates, joiners}, edit::AddOps{numSlices}}, apply);
}
