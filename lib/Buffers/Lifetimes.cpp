//===- Lifetimes.cpp - When each memref is in use -------------------------===//

#include "Lifetimes.h"

#include "../Support/IterArg.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;
using namespace mlir::kerf;

/// Many buffers may flow into one value, whose uses are then visited for each.
/// Each buffer has this many visits, and all share this many more for each op.
static constexpr int64_t kSharedUsesPerBuffer = 64, kSharedUsesPerOp = 16;

bool kerf::isBranch(Operation *op) {
  return isa<scf::IfOp, scf::IndexSwitchOp, scf::ExecuteRegionOp,
             affine::AffineIfOp, memref::AllocaScopeOp>(op);
}

static bool isMemRef(Type type) { return isa<BaseMemRefType>(type); }

/// Whether a value of `type` can neither hold on to a buffer nor stand for work
/// that is still going on.
static bool isPlainData(Type type) {
  return type.isIntOrIndexOrFloat() || isa<VectorType, ComplexType>(type);
}

/// Whether the owner of `use` reads or writes it, and is then done with it.
static bool isAccess(OpOperand &use) {
  Operation *op = use.getOwner();
  if (isa<linalg::LinalgOp, memref::CopyOp, memref::PrefetchOp>(op))
    return true;
  auto effects = dyn_cast<MemoryEffectOpInterface>(op);
  if (!effects || isa<memref::DmaStartOp, affine::AffineDmaStartOp>(op) ||
      !llvm::all_of(op->getResults(), [&](Value result) {
        return isPlainData(result.getType()) ||
               hasEffect<MemoryEffects::Allocate>(op, result);
      }))
    return false;
  SmallVector<MemoryEffects::EffectInstance> found;
  effects.getEffectsOnValue(use.get(), found);
  return !found.empty() && llvm::all_of(found, [](auto &each) {
    return isa<MemoryEffects::Read, MemoryEffects::Write>(each.getEffect());
  });
}

static bool isView(Operation *op) {
  return op->getNumRegions() == 0 &&
         llvm::any_of(op->getResultTypes(), isMemRef) &&
         llvm::all_of(
             op->getResultTypes(),
             [](Type type) { return isMemRef(type) || type.isIndex(); }) &&
         isMemoryEffectFree(op);
}

/// The iter_args that the initial value at `position` goes through in turn, if
/// it then comes back to the first.
static SmallVector<unsigned> findOrbit(scf::ForOp loop, unsigned position) {
  SmallVector<unsigned> orbit;
  ValueRange yielded = loop.getYieldedValues();
  while (orbit.size() < yielded.size()) {
    orbit.push_back(position);
    Value iterArg = loop.getRegionIterArg(position);
    if (llvm::count(yielded, iterArg) != 1)
      break;
    position = llvm::find(yielded, iterArg) - yielded.begin();
    if (position == orbit.front())
      return orbit;
  }
  return {};
}

class Lifetimes::Tracer {
public:
  Tracer(Lifetimes &owner, Value buffer, Precision precision)
      : owner(owner), home(buffer.getParentBlock()), precision(precision) {
    if (Operation *op = buffer.getDefiningOp())
      birth = owner.getInterval(op);
    follow(buffer, {});
  }

  Lifetime run();

private:
  /// How a name came to stand for the buffer.
  struct Path {
    /// It may stand for other buffers too.
    bool isShared = false;
    /// It was passed on from the iteration that allocated it.
    bool isOld = false;
  };

  void follow(Value name, Path path);
  void visit(OpOperand &use, Path path);
  bool visitControlFlow(OpOperand &use, Path path);
  bool visitYield(OpOperand &use, Path path);
  bool followSwaps(scf::ForOp loop, unsigned position, Path path);
  Path crossBackEdge(Operation *loop, Path path);
  void noteUse(Operation *user);
  void escape(StringRef reason, Operation *culprit);
  bool holdsBirth(Operation *op) const {
    return !birth.empty() && owner.getInterval(op).contains(birth);
  }

  Lifetimes &owner;
  Block *home;
  Interval birth;
  Precision precision;
  Lifetime life;
  SmallVector<std::pair<Value, Path>> worklist;
  llvm::SmallDenseSet<std::pair<Value, unsigned>, 8> seen;
  /// Yields that only swap, and that `followSwaps` has seen to.
  SmallPtrSet<OpOperand *, 2> swaps;
};

void Lifetimes::Tracer::follow(Value name, Path path) {
  if (isMemRef(name.getType()) &&
      seen.insert({name, path.isShared + 2 * path.isOld}).second)
    worklist.emplace_back(name, path);
}

void Lifetimes::Tracer::escape(StringRef reason, Operation *culprit) {
  if (!life.culprit) {
    life.escape = reason;
    life.culprit = culprit;
  }
}

void Lifetimes::Tracer::noteUse(Operation *user) {
  Interval span = owner.getInterval(user);
  while (user->getParentRegion() != &owner.body &&
         !holdsBirth(user->getParentOp())) {
    bool hasOneBlock = user->getParentRegion()->hasOneBlock();
    user = user->getParentOp();
    if (!precision.splitsBranches || !isBranch(user) || !hasOneBlock)
      span = owner.getInterval(user);
    // The region of another op may still run after that op.
    if (!isa_and_present<affine::AffineDialect, linalg::LinalgDialect,
                         memref::MemRefDialect, scf::SCFDialect,
                         tensor::TensorDialect, vector::VectorDialect>(
            user->getDialect()))
      escape("it is used inside", user);
  }
  // Blocks need not run in the order that they stand in.
  Block *block = user->getBlock();
  if (Region *region = block->getParent();
      !region->hasOneBlock() && block != home) {
    span.join(owner.getInterval(&region->front().front()));
    span.join(owner.getInterval(&region->back().back()));
  }
  life.interval.join(span);
}

Lifetimes::Tracer::Path Lifetimes::Tracer::crossBackEdge(Operation *loop,
                                                         Path path) {
  if (!holdsBirth(loop))
    return path;
  if (path.isOld || (life.carrier && life.carrier != loop))
    escape("it may be kept for many iterations of", loop);
  life.carrier = loop;
  return {/*isShared=*/true, /*isOld=*/true};
}

bool Lifetimes::Tracer::followSwaps(scf::ForOp loop, unsigned position,
                                    Path path) {
  std::optional<int64_t> lower = getConstantIntValue(loop.getLowerBound());
  std::optional<int64_t> upper = getConstantIntValue(loop.getUpperBound());
  std::optional<int64_t> step = getConstantIntValue(loop.getStep());
  if (!lower || !upper || !step || *lower < 0 || *upper < *lower || *step < 1)
    return false;
  SmallVector<unsigned> orbit = findOrbit(loop, position);
  for (auto [turn, each] : llvm::enumerate(orbit)) {
    follow(loop.getRegionIterArg(each), path);
    swaps.insert(&loop.getBody()->back().getOpOperand(each));
    if (turn == llvm::divideCeil(*upper - *lower, *step) % orbit.size())
      follow(loop.getResult(each), path);
  }
  return !orbit.empty();
}

/// Returns false if the owner of `use` is no control flow that is known.
bool Lifetimes::Tracer::visitControlFlow(OpOperand &use, Path path) {
  Operation *op = use.getOwner(), *parent = op->getParentOp();
  unsigned position = use.getOperandNumber();
  path.isShared = true;
  if (isa<scf::ForOp, affine::AffineForOp>(op)) {
    auto [init, argument, yielded, result] = IterArg::get(use);
    if (precision.countsSwaps && isa<scf::ForOp>(op) &&
        followSwaps(cast<scf::ForOp>(op), result.getResultNumber(), path))
      return true;
    follow(argument, path);
    follow(result, path);
  } else if (auto loop = dyn_cast<scf::WhileOp>(op)) {
    follow(loop.getBeforeArguments()[position], path);
  } else if (isa<scf::ConditionOp>(op)) {
    follow(parent->getRegion(1).getArgument(position - 1), path);
    follow(parent->getResult(position - 1), path);
  } else if (auto jump = dyn_cast<BranchOpInterface>(op)) {
    std::optional<BlockArgument> argument =
        jump.getSuccessorBlockArgument(position);
    if (!argument)
      return false;
    Block *start = op->getParentRegion()->findAncestorBlockInRegion(*home);
    if (start && start->isReachable(start))
      escape("it may be passed around a loop of blocks by", op);
    follow(*argument, path);
  } else {
    return op->hasTrait<OpTrait::ReturnLike>() && visitYield(use, path);
  }
  return true;
}

/// Returns false if the parent that gets `use` is not known.
bool Lifetimes::Tracer::visitYield(OpOperand &use, Path path) {
  Operation *op = use.getOwner(), *parent = op->getParentOp();
  unsigned position = use.getOperandNumber();
  if (op->getParentRegion() == &owner.body) {
    life.returns.push_back(&use);
  } else if (isBranch(parent)) {
    follow(parent->getResult(position), path);
  } else if (!isa<scf::ForOp, scf::WhileOp, affine::AffineForOp>(parent)) {
    return false;
  } else if (!swaps.contains(&use)) {
    if (!isa<scf::WhileOp>(parent))
      follow(parent->getResult(position), path);
    if (!precision.ignoresNextIteration || !isa<scf::ForOp>(parent))
      follow(cast<LoopLikeOpInterface>(parent).getRegionIterArgs()[position],
             crossBackEdge(parent, path));
  }
  return true;
}

void Lifetimes::Tracer::visit(OpOperand &use, Path path) {
  Operation *op = use.getOwner();
  if (isa<memref::DeallocOp>(op)) {
    if (path.isShared)
      escape("it is one of several buffers that may be freed by", op);
    else
      life.frees.push_back(op);
    return;
  }
  if (isa<memref::DimOp, memref::RankOp>(op))
    return;
  if (isView(op)) {
    if (llvm::count_if(op->getOperandTypes(), isMemRef) > 1) {
      path.isShared = true;
      noteUse(op);
    }
    for (Value result : op->getResults())
      follow(result, path);
    return;
  }
  noteUse(op);
  if (auto call = dyn_cast<CallOpInterface>(op)) {
    auto aliases = owner.callees.getAliases(call, use);
    if (!aliases)
      return escape("it may be kept or freed by", op);
    for (Value alias : *aliases)
      follow(alias, {/*isShared=*/true, path.isOld});
  } else if (!visitControlFlow(use, path) && !isAccess(use)) {
    escape("it may be kept or freed by", op);
  }
}

Lifetime Lifetimes::Tracer::run() {
  int64_t ownUsesLeft = kSharedUsesPerBuffer;
  while (!worklist.empty()) {
    auto [name, path] = worklist.pop_back_val();
    for (OpOperand &use : name.getUses()) {
      if (path.isShared &&
          --(ownUsesLeft > 0 ? ownUsesLeft : owner.sharedUsesLeft) < 0) {
        escape("the budget for following it was spent at", use.getOwner());
        life.interval.join({birth.first, owner.numPlaces - 1});
        return life;
      }
      visit(use, path);
    }
  }
  return life;
}

Lifetimes::Lifetimes(Region &body, Callees &callees)
    : body(body), callees(callees) {
  for (Operation &outer : body.getOps())
    outer.walk([&](Operation *op, const WalkStage &stage) {
      if (stage.isBeforeAllRegions())
        intervals[op].first = numPlaces++;
      if (stage.isAfterAllRegions())
        intervals[op].last = numPlaces - 1;
    });
  sharedUsesLeft = 100'000 + kSharedUsesPerOp * numPlaces;
}

Lifetime Lifetimes::get(Value buffer, Precision precision) {
  return Tracer(*this, buffer, precision).run();
}
