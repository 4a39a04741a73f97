//===- Repairs.cpp - Moves readers out of a write's way -------------------===//

#include "Planner.h"

#include "kerf/Analysis/Access.h"
#include "llvm/ADT/SetVector.h"

using namespace mlir;
using namespace mlir::kerf;

bool Planner::canMoveUp(const Conflict &conflict, Operation *anchor) {
  Operation *read = conflict.use->getOwner();
  std::optional<Access> access = Access::get(read, indices);
  return access && !access->isWrite && effects.isKnown(read) &&
         read->getBlock() == anchor->getBlock() && read != anchor &&
         access->tensorOperand->getOperandNumber() == 0 &&
         llvm::all_of(
             read->getOperands().drop_front(),
             [&](Value each) { return canRecompute(each, anchor, order); }) &&
         speculator.isSafeAt(read, anchor);
}

/// An op at or around `anchor` that dominates all uses of `tensor` to come.
Operation *Planner::findEvictionAnchor(Value tensor, Operation *anchor) {
  if (!isa<RankedTensorType>(tensor.getType()) ||
      timeline.isInCycleSince(tensor))
    return nullptr;
  // The inserts into a shared output must reach the loop's own buffer.
  if (isa<BlockArgument>(tensor) &&
      isa<scf::ForallOp>(tensor.getParentBlock()->getParentOp()))
    return nullptr;
  ArrayRef<Timeline::Use> uses = timeline.getOpenUses(tensor);
  Region *region = tensor.getParentRegion();
  auto holdsUses = [&](Block *block) {
    constexpr unsigned kMaxUses = 64;
    if (block == tensor.getParentBlock() && region->hasOneBlock())
      return true;
    return uses.size() <= kMaxUses &&
           llvm::all_of(uses, [&](const Timeline::Use &use) {
             return use.position >= timeline.getNow() &&
                    block->findAncestorOpInBlock(*use.operand->getOwner());
           });
  };
  for (;; anchor = anchor->getParentOp()) {
    if (anchor->getParentRegion() == region)
      return holdsUses(anchor->getBlock()) ? anchor : nullptr;
    // In a loop the copy would be made again, from what was written.
    if (isBranching(anchor->getParentOp()) &&
        timeline.getLoopBegin() <= homes.lookup(tensor).getBuffer().birth &&
        holdsUses(anchor->getBlock()))
      return anchor;
  }
}

bool Planner::repair(const Conflicts &conflicts, Operation *write,
                     double budget) {
  if (!conflicts.isComplete ||
      llvm::any_of(conflicts.list,
                   [&](const Conflict &each) { return !each.tensor; }))
    return false;
  Operation *anchor = getAnchor(write);
  auto getCost = [](Value read) {
    return isTensor(read.getType()) ? estimateBytes(read.getType()) : 0;
  };

  // For each tensor, either its reads go first or it is copied as a whole.
  struct Repair {
    llvm::SmallSetVector<OpOperand *, 2> reads;
    double costOfReads = 0;
    Operation *reader = nullptr, *evictionAnchor = nullptr;
  };
  llvm::SmallMapVector<Value, Repair, 2> repairs;
  for (const Conflict &each : conflicts.list) {
    if (each.isInOtherIteration && each.use->getOwner() != write &&
        timeline.getInterval(each.use->getOwner()).begin < timeline.getNow())
      return false;
    Repair &repair = repairs[each.tensor];
    repair.reader = each.reader;
    // A tensor that may be in several places has a conflict in each.
    bool isNew = repair.reads.insert(each.use);
    if (each.isInOtherIteration || !canMoveUp(each, anchor))
      repair.costOfReads = HUGE_VAL;
    else if (isNew)
      repair.costOfReads += getCost(each.use->getOwner()->getResult(0));
  }
  double cost = 0;
  for (auto &[tensor, repair] : repairs) {
    if (repair.costOfReads <= getCost(tensor)) {
      cost += repair.costOfReads;
      continue;
    }
    cost += getCost(tensor);
    repair.evictionAnchor = findEvictionAnchor(tensor, anchor);
    if (!repair.evictionAnchor ||
        (budget != HUGE_VAL &&
         !findDoubtfulViews(tensor, repair.evictionAnchor).empty()))
      return false;
  }
  // A tensor that is saved may turn out to be a destination that is fixed.
  if (cost > budget || (cost > 0 && budget != HUGE_VAL && hasFixedWrites))
    return false;

  auto evict = [&](Value tensor, Operation *at, Operation *reader) {
    Home home = copyToNewBuffer(tensor, at, Cause::StillRead, write, reader);
    home.getBuffer().birth = timeline.getInterval(at).begin;
    home.getBuffer().isRefuge = true;
    define(tensor, home);
  };
  for (auto &[tensor, repair] : repairs) {
    if (repair.evictionAnchor) {
      evict(tensor, repair.evictionAnchor, repair.reader);
      continue;
    }
    for (OpOperand *use : repair.reads) {
      Operation *read = use->getOwner();
      addStep(Step::Kind::Move, anchor, {}).op = read;
      plannedEarly.insert(read);
      liveness.retire(*use);
      bindOperands(read);
      if (effects.isView(read)) {
        planView(read);
        evict(read->getResult(0), anchor, repair.reader);
      }
    }
  }
  return true;
}
