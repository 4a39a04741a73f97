//===- Ownership.cpp - Code that only decides what to free ----------------===//

#include "Validate/Buffers/Ownership.h"

#include "Support/Compat.h"
#include "Validate/Buffers/LifeStates.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/Matchers.h"

namespace mlir::kerf::validate {

namespace {
/// Finds the flags that nothing needs once the frees are gone.
class FlagFinder {
public:
  explicit FlagFinder(FunctionOpInterface function);

  bool isIdle(Value flag) const {
    return candidates.contains(flag) && !needed.contains(flag);
  }
  /// Whether `use` only passes a flag on to idle ones.
  bool isIdle(OpOperand &use) const;

private:
  void addCandidates(Operation *op);

  SetVector<Value> candidates;
  /// The flags that an operand goes into.
  DenseMap<OpOperand *, SmallVector<Value>> targets;
  DenseSet<Value> needed;
};
} // namespace

/// Whether `op` is a branch that holds no op but those that found a base.
static bool isEmptyBranch(Operation *op) {
  return isa<scf::IfOp>(op) && op->getNumResults() == 0 &&
         llvm::all_of(op->getRegions(), [](Region &region) {
           return llvm::all_of(region.getOps(), [](Operation &inner) {
             return isa<scf::YieldOp, memref::ExtractStridedMetadataOp>(inner);
           });
         });
}

void FlagFinder::addCandidates(Operation *op) {
  if (decidesOwnership(op)) {
    candidates.insert_range(op->getResults());
    for (OpOperand &use : op->getOpOperands())
      llvm::append_range(targets[&use], op->getResults());
  }
  auto connect = [&](MutableArrayRef<OpOperand> uses, ValueRange values) {
    for (auto [use, value] : llvm::zip(uses.take_back(values.size()), values))
      if (isFlag(value)) {
        candidates.insert(value);
        targets[&use].push_back(value);
      }
  };
  auto getPassed = [](Region &region) {
    return region.front().back().getOpOperands();
  };
  if (auto loop = dyn_cast<scf::WhileOp>(op)) {
    connect(op->getOpOperands(), loop.getBeforeArguments());
    connect(getPassed(loop.getAfter()), loop.getBeforeArguments());
    connect(getPassed(loop.getBefore()), loop.getAfterArguments());
    connect(getPassed(loop.getBefore()), op->getResults());
  } else if (auto loop = dyn_cast<scf::ForOp>(op)) {
    for (auto uses : {op->getOpOperands(), getPassed(loop.getRegion())}) {
      connect(uses, loop.getRegionIterArgs());
      connect(uses, op->getResults());
    }
  } else if (isa<scf::IfOp, scf::IndexSwitchOp>(op) &&
             op->getNumResults() != 0) {
    for (Region &region : op->getRegions())
      connect(getPassed(region), op->getResults());
  }
}

bool FlagFinder::isIdle(OpOperand &use) const {
  auto found = targets.find(&use);
  return isEmptyBranch(use.getOwner()) ||
         (found != targets.end() &&
          llvm::all_of(found->second,
                       [&](Value flag) { return isIdle(flag); }));
}

FlagFinder::FlagFinder(FunctionOpInterface function) {
  function->walk([&](Operation *op) { addCandidates(op); });
  for (bool changed = true; std::exchange(changed, false);)
    for (Value flag : llvm::reverse(candidates))
      if (isIdle(flag) && !llvm::all_of(flag.getUses(), [&](OpOperand &use) {
            return isIdle(use);
          }))
        changed |= needed.insert(flag).second;
}

/// Whether the rest of the run, from `op` on, writes no buffer but new clones.
static bool endsWithoutWrites(Operation *op) {
  auto visit = [](Operation *inner) {
    return isa<scf::IfOp, bufferization::CloneOp, bufferization::DeallocOp>(
               inner) ||
                   isMemoryEffectFree(inner)
               ? WalkResult::advance()
               : WalkResult::interrupt();
  };
  for (; op; op = op->getNextNode())
    if (op->walk(visit).wasInterrupted())
      return false;
  return true;
}

/// A function clones what it returns unless it owns that. Cloning it always
/// gives the same contents, and needs no flag.
static void cloneAlways(scf::IfOp op) {
  if (op->getNumResults() != 1 || !llvm::hasSingleElement(*op.thenBlock()) ||
      !llvm::hasNItems(*op.elseBlock(), 2))
    return;
  auto clone = dyn_cast<bufferization::CloneOp>(op.elseBlock()->front());
  if (!clone || op.elseYield().getOperand(0) != clone.getResult() ||
      op.thenYield().getOperand(0) != clone.getInput() ||
      !endsWithoutWrites(op))
    return;
  clone->moveBefore(op);
  op->replaceAllUsesWith(clone);
  OpBuilder builder(op);
  scf::IfOp::create(builder, op.getLoc(), op.getCondition(),
                    /*withElseRegion=*/false);
  op.erase();
}

static void eraseUnused(Operation *root) {
  SmallVector<Operation *> ops;
  root->walk([&](Operation *op) {
    if (decidesOwnership(op) || isa<memref::ExtractAlignedPointerAsIndexOp,
                                    memref::ExtractStridedMetadataOp>(op))
      ops.push_back(op);
  });
  for (Operation *op : llvm::reverse(ops))
    if (op->use_empty())
      op->erase();
}

/// Leaves the ops that it has made unused.
static void dropIdleFlags(FunctionOpInterface function, Role role) {
  FlagFinder finder(function);
  SmallVector<OpOperand *> uses;
  function->walk([&](Operation *op) {
    for (OpOperand &use : op->getOpOperands())
      if (isFlag(use.get()) && finder.isIdle(use))
        uses.push_back(&use);
  });
  if (uses.empty())
    return;
  auto builder = OpBuilder::atBlockBegin(&function.front());
  Value never =
      compat::create<arith::ConstantIntOp>(builder, function.getLoc(), 0, 1);
  for (OpOperand *use : uses) {
    // A branch on this flag would be undefined if it is poison.
    builder.setInsertionPoint(use->getOwner());
    if (role == Role::Rewritten && !finder.isIdle(use->get()) &&
        !matchPattern(use->get(), m_Constant()))
      scf::IfOp::create(builder, use->getOwner()->getLoc(), use->get(),
                        /*withElseRegion=*/false);
    use->set(never);
  }
}

void stripDeallocation(FunctionOpInterface entry, Role role) {
  Operation *table = entry->getParentOp();
  table->walk([](memref::DeallocOp free) { free.erase(); });
  if (role == Role::Rewritten && entry.getFunctionBody().hasOneBlock())
    for (scf::IfOp branch : llvm::to_vector(entry.front().getOps<scf::IfOp>()))
      cloneAlways(branch);
  for (auto function : table->getRegion(0).getOps<FunctionOpInterface>())
    if (!function.isExternal())
      dropIdleFlags(function, role);
  eraseUnused(table);
}

} // namespace mlir::kerf::validate
