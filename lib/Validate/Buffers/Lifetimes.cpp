//===- Lifetimes.cpp - Whether a function frees only what it may ----------===//
//
// Goes through all states that a run may have. A state forgets the values that
// are dead, and so there are few, however many trips a loop makes.
//
//===----------------------------------------------------------------------===//

#include "Validate/Buffers/Ownership.h"

#include "Validate/Buffers/LifeStates.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/Matchers.h"

namespace mlir::kerf::validate {

namespace {
constexpr size_t maxLifeStates = 512;
constexpr size_t maxLifeSteps = 500'000;

class LifetimeChecker {
public:
  bool check(FunctionOpInterface function);

private:
  using Life = LifeState::Life;

  void findDying(Block &block);
  LifeStates runBlock(Region &region, LifeStates states);
  /// Gives `results` what the terminator of `region` passes on, if there are
  /// any, and forgets the values of the region.
  LifeStates leave(Region &region, LifeStates states, ValueRange results);
  LifeStates runRegion(Region &region, LifeStates states, ValueRange results) {
    return leave(region, runBlock(region, std::move(states)), results);
  }
  /// Any number of trips. Between two, `results` hold what is carried.
  LifeStates repeat(Region &body, LifeStates states, ValueRange carried,
                    ValueRange results);
  LifeStates runWhile(scf::WhileOp op, LifeStates states);
  LifeStates runCall(func::CallOp op, LifeStates states);
  LifeStates runOp(Operation *op, LifeStates states);
  void runPlainOp(Operation *op, LifeState &state);
  void runDealloc(bufferization::DeallocOp op, LifeState &state);
  void requireAlive(Operation *op, const LifeState &state);
  void require(bool holds) { isSafe &= holds; }

  /// The values that an op is the last to use, or a terminator leaves behind.
  DenseMap<Operation *, SmallVector<Value>> dying;
  DenseSet<Operation *> running;
  bool isSafe = true;
  size_t steps = 0;
};
} // namespace

static bool isMemRef(Value value) {
  return isa<BaseMemRefType>(value.getType());
}

static bool isAddress(Value value) {
  return value.getDefiningOp<memref::ExtractAlignedPointerAsIndexOp>();
}

bool decidesOwnership(Operation *op) {
  if (isa<bufferization::DeallocOp>(op))
    return true;
  if (auto compare = dyn_cast<arith::CmpIOp>(op))
    return llvm::all_of(op->getOperands(), isAddress) &&
           (compare.getPredicate() == arith::CmpIPredicate::eq ||
            compare.getPredicate() == arith::CmpIPredicate::ne);
  return isa<arith::AndIOp, arith::OrIOp, arith::XOrIOp, arith::SelectOp>(op) &&
         isFlag(op->getResult(0));
}

void LifetimeChecker::findDying(Block &block) {
  if (!dying.try_emplace(&block.back()).second)
    return;
  auto add = [&](Value value, Operation *last) {
    if (!isMemRef(value) && !isFlag(value) && !isAddress(value))
      return;
    for (Operation *user : value.getUsers())
      if (Operation *outer = block.findAncestorOpInBlock(*user);
          outer && last->isBeforeInBlock(outer))
        last = outer;
    dying[last].push_back(value);
  };
  for (Value argument : block.getArguments())
    add(argument, &block.front());
  for (Operation &op : block)
    for (Value result : op.getResults())
      add(result, &op);
}

LifeStates LifetimeChecker::runBlock(Region &region, LifeStates states) {
  if (region.empty())
    return states;
  require(region.hasOneBlock() && region.front().mightHaveTerminator());
  if (!isSafe)
    return {};
  findDying(region.front());
  for (Operation &op : region.front().without_terminator()) {
    steps += states.size();
    require(states.size() <= maxLifeStates && steps <= maxLifeSteps);
    if (!isSafe)
      return {};
    states = runOp(&op, std::move(states));
    states.forget(dying.lookup(&op));
  }
  return states;
}

LifeStates LifetimeChecker::leave(Region &region, LifeStates states,
                                  ValueRange results) {
  if (region.empty() || !isSafe)
    return states;
  Operation *end = &region.front().back();
  if (!results.empty())
    states.pass(end->getOperands().take_back(results.size()), results);
  states.forget(dying.lookup(end));
  return states;
}

LifeStates LifetimeChecker::repeat(Region &body, LifeStates states,
                                   ValueRange carried, ValueRange results) {
  for (LifeStates next = states; isSafe && !next.empty();) {
    next.pass(results, carried);
    next.forget(results);
    next = states.add(runRegion(body, std::move(next), results));
    require(states.size() <= maxLifeStates);
  }
  return states;
}

LifeStates LifetimeChecker::runWhile(scf::WhileOp op, LifeStates states) {
  Value goesOn = op.getConditionOp().getCondition();
  states.pass(op.getInits(), op.getBeforeArguments());
  LifeStates ends;
  for (LifeStates next = states; isSafe && !next.empty();) {
    next = runBlock(op.getBefore(), std::move(next));
    ends.add(
        leave(op.getBefore(), next.assume(goesOn, false), op.getResults()));
    next = leave(op.getBefore(), next.assume(goesOn, true),
                 op.getAfterArguments());
    next = states.add(
        runRegion(op.getAfter(), std::move(next), op.getBeforeArguments()));
    require(states.size() <= maxLifeStates);
  }
  return ends;
}

LifeStates LifetimeChecker::runCall(func::CallOp op, LifeStates states) {
  auto callee = SymbolTable::lookupNearestSymbolFrom<func::FuncOp>(
      op, op.getCalleeAttr());
  if (!callee || callee.isExternal()) {
    require(llvm::none_of(op->getOperands(), isMemRef) &&
            llvm::none_of(op->getResults(), isMemRef));
    return states;
  }
  require(running.insert(callee).second);
  states.pass(op.getOperands(), callee.getArguments());
  states = runRegion(callee.getBody(), std::move(states), op->getResults());
  running.erase(callee);
  return states;
}

void LifetimeChecker::requireAlive(Operation *op, const LifeState &state) {
  for (Value used : llvm::make_filter_range(op->getOperands(), isMemRef)) {
    std::optional<int> buffer = state.get(used);
    require(buffer && state.lives[*buffer] != Life::Freed);
  }
}

/// None unless both are known to be equal, or to differ. A freed address may be
/// given out again, and two foreign buffers may be one global.
static std::optional<int> compareAddresses(arith::CmpIOp op,
                                           const LifeState &state) {
  std::optional<int> a = state.get(op.getLhs()), b = state.get(op.getRhs());
  if (!a || !b)
    return std::nullopt;
  auto [least, most] = std::minmax(state.lives[*a], state.lives[*b]);
  if (a != b &&
      (least != LifeState::Life::OnHeap || most == LifeState::Life::Freed))
    return std::nullopt;
  return (a == b) == (op.getPredicate() == arith::CmpIPredicate::eq);
}

/// Each buffer that is owned is freed once, or passed on to what retains it.
void LifetimeChecker::runDealloc(bufferization::DeallocOp op,
                                 LifeState &state) {
  std::set<int> owned;
  for (auto [memref, flag] :
       llvm::zip_equal(op.getMemrefs(), op.getConditions())) {
    if (state.get(flag) == 0)
      continue;
    std::optional<int> buffer = state.get(memref);
    if (!buffer || state.lives[*buffer] != Life::OnHeap)
      return require(false);
    owned.insert(*buffer);
  }
  std::set<int> freed = owned;
  for (auto [memref, flag] :
       llvm::zip_equal(op.getRetained(), op.getUpdatedConditions())) {
    std::optional<int> buffer = state.get(memref);
    if (!buffer || state.lives[*buffer] == Life::Freed)
      return require(false);
    state.set(flag, owned.count(*buffer));
    freed.erase(*buffer);
  }
  for (int buffer : freed)
    state.lives[buffer] = Life::Freed;
}

/// The flags that `op` takes are known, if it chooses or decides by them.
void LifetimeChecker::runPlainOp(Operation *op, LifeState &state) {
  auto get = [&](unsigned number) { return state.get(op->getOperand(number)); };
  auto give = [&](std::optional<int> held) {
    state.set(op->getResult(0), held);
  };
  if (auto dealloc = dyn_cast<bufferization::DeallocOp>(op))
    return runDealloc(dealloc, state);
  if (isa<memref::DeallocOp>(op)) {
    std::optional<int> buffer = get(0);
    return require(buffer && std::exchange(state.lives[*buffer], Life::Freed) ==
                                 Life::OnHeap);
  }
  if (isa<memref::CastOp, memref::CollapseShapeOp, memref::ExpandShapeOp,
          memref::ExtractAlignedPointerAsIndexOp,
          memref::ExtractStridedMetadataOp, memref::SubViewOp,
          memref::TransposeOp, memref::ViewOp>(op))
    return give(get(0));
  if (isa<arith::SelectOp>(op) &&
      (isFlag(op->getResult(0)) || isMemRef(op->getResult(0))))
    return give(get(get(0) == 1 ? 1 : 2));
  if (decidesOwnership(op)) {
    if (auto compare = dyn_cast<arith::CmpIOp>(op))
      return give(compareAddresses(compare, state));
    bool a = get(0) == 1, b = get(1) == 1;
    return give(isa<arith::AndIOp>(op)  ? a && b
                : isa<arith::OrIOp>(op) ? a || b
                                        : a != b);
  }
  if (APInt flag;
      matchPattern(op, m_ConstantInt(&flag)) && isFlag(op->getResult(0)))
    return give(flag.getBoolValue());
  requireAlive(op, state);
  if (isa<memref::AllocOp, bufferization::CloneOp>(op))
    give(state.addBuffer(Life::OnHeap));
  else if (isa<memref::AllocaOp>(op))
    give(state.addBuffer(Life::OnStack));
  else if (isa<memref::GetGlobalOp, bufferization::ToBufferOp>(op))
    give(state.addBuffer(Life::Foreign));
  else if (isa<memref::ReshapeOp>(op))
    give(get(0));
  else
    require(llvm::none_of(op->getResults(), isMemRef) &&
            !hasEffect<MemoryEffects::Free>(op));
}

LifeStates LifetimeChecker::runOp(Operation *op, LifeStates states) {
  if (auto loop = dyn_cast<scf::WhileOp>(op))
    return runWhile(loop, std::move(states));
  if (auto call = dyn_cast<func::CallOp>(op))
    return runCall(call, std::move(states));
  if (isa<scf::ForOp, affine::AffineForOp>(op)) {
    auto loop = cast<LoopLikeOpInterface>(op);
    states.pass(loop.getInits(), op->getResults());
    return repeat(op->getRegion(0), std::move(states), loop.getRegionIterArgs(),
                  op->getResults());
  }
  if (isa<scf::IfOp, scf::IndexSwitchOp, scf::ExecuteRegionOp>(op)) {
    LifeStates ends;
    for (auto [number, region] : llvm::enumerate(op->getRegions()))
      ends.add(runRegion(region,
                         isa<scf::IfOp>(op)
                             ? states.assume(op->getOperand(0), number == 0)
                             : states,
                         op->getResults()));
    return ends;
  }
  if (decidesOwnership(op) ||
      (isa<arith::SelectOp>(op) && isMemRef(op->getResult(0))))
    for (Value flag : llvm::make_filter_range(op->getOperands(), isFlag))
      states.decide(flag);
  states.change([&](LifeState &state) { runPlainOp(op, state); });
  for (Region &region : op->getRegions())
    states = repeat(region, std::move(states), {}, {});
  return states;
}

bool LifetimeChecker::check(FunctionOpInterface function) {
  LifeState start;
  for (Value argument : function.getArguments())
    if (isMemRef(argument))
      start.set(argument, start.addBuffer(Life::Foreign));
  LifeStates states;
  states.add(std::move(start));
  running.insert(function);
  Region &body = function.getFunctionBody();
  runBlock(body, std::move(states)).change([&](LifeState &state) {
    llvm::replace(state.lives, Life::OnStack, Life::Freed);
    requireAlive(&body.front().back(), state);
  });
  return isSafe;
}

bool freesSafely(FunctionOpInterface function) {
  return LifetimeChecker().check(function);
}

} // namespace mlir::kerf::validate
