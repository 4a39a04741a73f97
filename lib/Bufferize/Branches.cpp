//===- Branches.cpp - Tensors that come from several places ---------------===//

#include "Planner.h"

#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"

using namespace mlir;
using namespace mlir::kerf;

/// How many places one tensor may be in. Past this it is copied, which keeps
/// the work for each tensor bounded.
static constexpr unsigned kMaxPlaces = 64;

void Planner::defineMerged(MutableArrayRef<Merge> merges, unsigned position,
                           Operation *next) {
  DenseMap<const Buffer *, unsigned> numSharers;
  for (Merge &merge : merges) {
    merge.isExact &= llvm::all_of(merge.members, [&](const Place *each) {
      return isSameView(each, merge.members.front());
    });
    if (merge.isExact) {
      define(merge.tensor, {merge.members.front(), merge.type, merge.tensor});
      continue;
    }
    llvm::SmallSetVector<const Place *, 4> members;
    for (const Place *member : merge.members) {
      members.insert(member);
      members.insert_range(member->buffer->mayBe);
    }
    merge.members.assign(members.begin(), members.end());
    SmallPtrSet<const Buffer *, 4> buffers;
    for (const Place *member : members)
      if (buffers.insert(member->buffer).second)
        ++numSharers[member->buffer];
  }

  for (Merge &merge : merges) {
    if (merge.isExact)
      continue;
    Home home = createHome(merge.tensor, Kind::Merged, merge.type);
    Buffer &merged = home.getBuffer();
    if (!merge.members.empty())
      merged.memorySpace = merge.members.front()->buffer->memorySpace;
    for (const Place *member : merge.members) {
      Buffer &buffer = *member->buffer;
      merged.isWritable &= buffer.isWritable && member->isInjective;
      merged.birth = std::min(merged.birth, buffer.birth);
      // A temporary that nothing else can name any more is taken over.
      bool isTakenOver =
          (buffer.kind == Kind::Temporary || buffer.kind == Kind::Merged) &&
          buffer.lastUse <= position && numSharers[&buffer] == 1;
      // A constant is never written, so it needs no watching.
      bool isConstant = !buffer.isWritable && buffer.kind == Kind::Explicit &&
                        buffer.lastUse != UINT_MAX;
      if (!isTakenOver && !isConstant)
        merged.mayBe.push_back(member);
    }
    homes[merge.tensor] = home;
    define(merge.tensor,
           merged.mayBe.size() > kMaxPlaces &&
                   isa<RankedTensorType>(merge.tensor.getType())
               ? copyToNewBuffer(merge.tensor, next, Cause::Undecided, next)
               : home);
  }
}

//===----------------------------------------------------------------------===//
// Structured branches
//===----------------------------------------------------------------------===//

void Planner::planBranchYield(Operation *yield) {
  for (OpOperand &operand : yield->getOpOperands()) {
    // The branch that has not computed its result in place copies it there, so
    // that the others need not.
    Home target = yieldTargets.lookup(&operand);
    if (!target || isSame(target.place, getHome(operand).place) ||
        !isFree(target.place)) {
      yieldTargets.erase(&operand);
      continue;
    }
    Home home = copy(getHome(operand), target, yield,
                     {Cause::Yield, operand.get().getType(), yield, nullptr});
    bind(operand, home);
    liveness.retire(operand);
    liveness.hold(home.place, yield, timeline.getNow());
  }
  bindOperands(yield);
}

void Planner::planBranching(Operation *op) {
  SmallVector<Operation *, 2> yields;
  for (Region &region : op->getRegions())
    for (Block &block : region)
      if (block.back().getNumSuccessors() == 0 &&
          block.back().getNumOperands() == op->getNumResults())
        yields.push_back(&block.back());

  if (isa<scf::ExecuteRegionOp>(op) && yields.size() != 1)
    fail(op, "must have exactly one yield to be bufferized");
  bool mayTakeWishes = isa<scf::IfOp, scf::IndexSwitchOp>(op);
  for (OpResult result : op->getResults()) {
    Wish wish = mayTakeWishes ? wishes.get(result) : Wish();
    Home target = resolve(wish, op);
    if (!target || !suits(target, wish, target.getBuffer().memorySpace))
      continue;
    for (Operation *yield : yields) {
      OpOperand &operand = yield->getOpOperand(result.getResultNumber());
      if (indices.getShape(operand.get()) == indices.getShape(result))
        yieldTargets[&operand] = target;
    }
  }

  bindOperands(op);
  SmallVector<Merge, 1> merges;
  for (OpResult result : op->getResults())
    if (isTensor(result.getType()))
      merges.push_back({result, {}, true, {}});
  for (Region &region : op->getRegions()) {
    planRegion(region);
    for (Operation *yield : yields) {
      if (yield->getParentRegion() != &region)
        continue;
      for (Merge &merge : merges) {
        OpOperand &operand =
            yield->getOpOperand(cast<OpResult>(merge.tensor).getResultNumber());
        Home home = yieldTargets.lookup(&operand);
        home = home ? home : getHome(operand);
        merge.type = merge.members.empty()
                         ? home.type
                         : getCommonType(merge.type, home.type);
        merge.members.push_back(home.place);
        merge.isExact &= region.hasOneBlock();
      }
    }
  }
  for (Merge &merge : merges) {
    if (isa<scf::ExecuteRegionOp>(op))
      merge.type = {};
    if (!merge.type || !mayTakeWishes)
      continue;
    for (Operation *yield : yields)
      plan.pins.emplace_back(
          &yield->getOpOperand(cast<OpResult>(merge.tensor).getResultNumber()),
          merge.type);
  }
  defineMerged(merges, timeline.getInterval(op).end, op->getNextNode());
}

//===----------------------------------------------------------------------===//
// Blocks
//===----------------------------------------------------------------------===//

void Planner::planRegion(Region &region) {
  for (Block *block : timeline.getBlocks(region)) {
    timeline.enter(block);
    SmallVector<Merge, 0> merges;
    for (Value argument : block->getArguments()) {
      if (!isTensor(argument.getType()) || homes.contains(argument))
        continue;
      Merge &merge = merges.emplace_back();
      merge.tensor = argument;
      merge.members = incoming.lookup(argument);
      merge.isExact = block->getSinglePredecessor() && !merge.members.empty();
      if (block->isEntryBlock() || merge.members.empty()) {
        merge.members.push_back(createReadOnlyHome(argument).place);
        merge.isExact = false;
      }
    }
    if (!merges.empty())
      defineMerged(merges, timeline.getNow(), &block->front());
    if (!region.hasOneBlock())
      plannedBlocks.insert(block);
    planBlock(*block);
    timeline.leave();
  }
}

void Planner::planJump(Operation *op) {
  auto jump = dyn_cast<BranchOpInterface>(op);
  for (auto [number, block] : llvm::enumerate(op->getSuccessors())) {
    SmallPtrSet<const Buffer *, 4> taken;
    for (BlockArgument argument : block->getArguments()) {
      if (!isTensor(argument.getType()))
        continue;
      unsigned position = argument.getArgNumber();
      if (!jump ||
          jump.getSuccessorOperands(number).isOperandProduced(position)) {
        fail(op, "passes a tensor to a block in a way that is not known");
        continue;
      }
      OpOperand &operand = op->getOpOperand(
          jump.getSuccessorOperands(number).getOperandIndex(position));
      Home home = getHome(operand);
      if (!plannedBlocks.contains(block)) {
        incoming[argument].push_back(home.place);
        continue;
      }
      // The block is planned already, so it must get a buffer that it knows of
      // or one that is all its own.
      Buffer &buffer = home.getBuffer();
      bool isNew = buffer.kind == Kind::Temporary &&
                   buffer.birth >= timeline.getBlockBegin();
      bool isOwn = &buffer == homes.lookup(argument).place->buffer &&
                   buffer.kind == Kind::Merged;
      if (!(isNew || isOwn) || !home.place->isInjective ||
          !taken.insert(&buffer).second)
        bind(operand, copyToNewBuffer(operand.get(), op, Cause::Yield, op));
    }
  }
  bindOperands(op);
}
