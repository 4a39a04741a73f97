//===- Turns.cpp - Two buffers that take turns in a loop ------------------===//
//
// An iteration gets the buffer that was handed out two iterations before. That
// is as good as a new one if nothing still holds it.
//
//===----------------------------------------------------------------------===//

#include "Validate/Buffers/Turns.h"

#include "Validate/Buffers/Uses.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

namespace mlir::kerf::validate {

/// The outermost block that runs `op` at most once each time that it runs.
static Block *getHome(Operation *op) {
  while (isa<scf::IfOp, scf::IndexSwitchOp>(op->getParentOp()))
    op = op->getParentOp();
  return op->getBlock();
}

static memref::AllocOp getStaticAlloc(Value value) {
  auto alloc = value.getDefiningOp<memref::AllocOp>();
  return alloc && alloc->getNumOperands() == 0 ? alloc : nullptr;
}

/// The iter_arg through which `loop` uses the first of its last two buffers, if
/// these are its own, and each iteration swaps them and leaves one alone.
static BlockArgument matchSwap(Operation *loop) {
  if (loop->getNumResults() < 2 || loop->getNumOperands() < 2 ||
      !loop->getResults().take_back(2).use_empty())
    return nullptr;
  for (Value init : loop->getOperands().take_back(2)) {
    memref::AllocOp alloc = getStaticAlloc(init);
    if (!alloc || !init.hasOneUse() || getHome(alloc) != getHome(loop))
      return nullptr;
  }
  BlockArgument used;
  for (Region &region : loop->getRegions()) {
    BlockArgument current = region.getArguments().take_back(2)[0];
    BlockArgument spare = region.getArguments().back();
    SmallVector<Value, 2> passed = {current, spare};
    if (&region == &loop->getRegions().back())
      std::swap(passed[0], passed[1]);
    Operation *end = region.front().getTerminator();
    if (!llvm::equal(end->getOperands().take_back(2), passed) ||
        !spare.hasOneUse() || (used && !current.hasOneUse()))
      return nullptr;
    if (!current.hasOneUse())
      used = current;
  }
  return used;
}

/// The iter_args in which the next iteration of `loop` may get one of
/// `buffers`, other than the last two. Fails if one may be kept another way.
static FailureOr<SmallVector<Value>> getHeirs(Operation *loop,
                                              ArrayRef<Value> buffers) {
  SmallVector<Value> heirs;
  SetVector<Value> names;
  names.insert_range(buffers);
  for (size_t i = 0; i < names.size(); ++i) {
    for (OpOperand &use : names[i].getUses()) {
      Operation *op = use.getOwner();
      SmallVector<Value, 2> receivers = getReceivers(use);
      if (receivers.empty()) {
        if (!onlyAccesses(use) && !isa<memref::DimOp>(op))
          return failure();
      } else if (op->getParentOp() != loop ||
                 !op->hasTrait<OpTrait::IsTerminator>()) {
        names.insert_range(receivers);
      } else if (use.getOperandNumber() + 2 < op->getNumOperands()) {
        // The other receiver is a result, and no iteration comes after that.
        if (isa<scf::ConditionOp>(op))
          names.insert(receivers.front());
        else
          heirs.push_back(receivers.front());
      }
    }
  }
  return heirs;
}

static bool diesInNextIteration(Operation *loop, Value buffer) {
  FailureOr<SmallVector<Value>> heirs = getHeirs(loop, buffer);
  if (succeeded(heirs))
    heirs = getHeirs(loop, *heirs);
  return succeeded(heirs) && heirs->empty();
}

/// Returns the loop that is left without its last two iter_args.
static Operation *dropLastPair(Operation *loop) {
  for (Region &region : loop->getRegions()) {
    Operation *end = region.front().getTerminator();
    end->eraseOperands(end->getNumOperands() - 2, 2);
    region.front().eraseArguments(region.getNumArguments() - 2, 2);
  }
  SmallVector<Value> pair = loop->getOperands().take_back(2);
  OperationState state(loop->getLoc(), loop->getName(),
                       loop->getOperands().drop_back(2),
                       TypeRange(loop->getResults().drop_back(2)),
                       loop->getAttrDictionary().getValue());
  for (Region &region : loop->getRegions())
    state.addRegion()->takeBody(region);
  Operation *narrower = OpBuilder(loop).create(state);
  loop->getResults().drop_back(2).replaceAllUsesWith(narrower);
  loop->erase();
  for (Value buffer : pair)
    buffer.getDefiningOp()->erase();
  return narrower;
}

void undoTurns(Operation *root) {
  // An outer loop may carry the buffers of an inner one, so it goes first.
  SmallVector<Operation *> loops;
  root->walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (isa<scf::ForOp, scf::WhileOp>(op))
      loops.push_back(op);
  });
  for (Operation *loop : loops) {
    while (BlockArgument current = matchSwap(loop)) {
      if (!diesInNextIteration(loop, current))
        break;
      Operation *alloc = loop->getOperands().back().getDefiningOp();
      current.replaceAllUsesWith(OpBuilder::atBlockBegin(current.getOwner())
                                     .clone(*alloc)
                                     ->getResult(0));
      loop = dropLastPair(loop);
    }
  }
}

void gatherAllocations(Operation *root) {
  SetVector<Operation *> allocs;
  root->walk([&](Operation *op) {
    for (Value operand : op->getOperands())
      if (memref::AllocOp alloc = getStaticAlloc(operand))
        allocs.insert(alloc);
  });
  for (Operation *alloc : allocs)
    alloc->moveBefore(getHome(alloc), getHome(alloc)->begin());
}

} // namespace mlir::kerf::validate
