//===- Driver.cpp - Runs the rules on one function ------------------------===//
//
// A round is a forward, a backward and a late sweep, and ends with the first
// that changes anything. Ops that a rule creates or leaves unused are dealt
// with before the sweep goes on, so a chain of any length settles in one sweep.
//
//===----------------------------------------------------------------------===//

#include "Driver.h"

#include "../Analysis/Cycles.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace mlir::kerf;

namespace {
/// A queue of distinct ops from which one can be taken out at any place.
class Worklist {
public:
  void push(Operation *op) {
    if (positions.try_emplace(op, ops.size()).second)
      ops.push_back(op);
  }
  /// Returns null if the queue is empty.
  Operation *pop() {
    while (next < ops.size())
      if (Operation *op = ops[next++]) {
        positions.erase(op);
        return op;
      }
    ops.clear();
    next = 0;
    return nullptr;
  }
  void remove(Operation *op) {
    if (auto found = positions.find(op); found != positions.end()) {
      ops[found->second] = nullptr;
      positions.erase(found);
    }
  }

private:
  SmallVector<Operation *, 8> ops;
  llvm::SmallDenseMap<Operation *, size_t, 16> positions;
  size_t next = 0;
};

/// What is left to a run, over all its rounds.
struct Budget {
  /// Every rule lowers a measure, so this only turns a bug into a warning.
  static constexpr int64_t kRewritesPerOp = 1000;
  /// A read goes back one op at a time, so N reads behind N ops could take
  /// quadratic time. Each read has this many moves in a row, and all share this
  /// many more for each op.
  static constexpr unsigned kMovesPerRead = 8, kMovesPerOp = 2;

  int64_t movesLeft = 1024;
  int64_t rewritesLeft = 1;
  /// Whether the first sweep is still adding to it.
  bool isCounting = true;
  /// The reads that ran out of moves, and by which rule.
  DenseMap<Operation *, unsigned> spentReads;
};

/// Each round has its own analyses, so the last sees just what a second run
/// would.
class Round final : public RuleContext {
public:
  Round(Operation *scope, const SimplifyOptions &options, RuleSet enabled,
        Report &report, Budget &budget, BlockSet &unordered)
      : RuleContext(scope, options, options.listener, report), enabled(enabled),
        budget(budget), unordered(unordered), fence(unordered) {
    for (auto [position, candidate] : llvm::enumerate(getRuleTable()))
      hasLateSweep |= enabled[position] && candidate.sweeps & rules::Late &&
                      candidate.role != rules::Identity &&
                      options.goal == Goal::Traffic;
  }

  /// Returns whether another round is needed.
  bool run();

private:
  void sweepRegions(Operation *op);
  void sweepBlock(Block &block);
  void visit(Operation *op, unsigned sweeps);
  bool tryRules(Operation *op, unsigned kind, unsigned sweeps);
  void drainWorklists();

  void enqueueProducers(Operation *op);
  void stepPast(Operation *op);

  void startOpModification(Operation *op) override;
  void notifyOperationInserted(Operation *op, InsertPoint previous) override;
  void notifyOperationErased(Operation *op) override;
  void notifyBlockErased(Block *block) override;

  RuleSet enabled;
  Budget &budget;
  /// The blocks that are left alone.
  BlockSet &unordered;
  Fence fence;
  bool changed = false;
  /// Whether the forward sweep met an op at which a late rule starts.
  bool hasLateRoot = false;
  /// The read that was last rewritten, and how many times in a row.
  std::pair<Operation *, unsigned> movingRead;

  /// The next op of each block that is being swept.
  SmallVector<Operation *> cursors;
  /// Ops that may have lost their last use, and ops to try the rules on.
  Worklist maybeUnused, toVisit;
};
} // namespace

bool Round::run() {
  for (rules::Sweep next : {rules::Forward, rules::Backward, rules::Late}) {
    sweep = next;
    if (!changed && (next != rules::Late || (hasLateSweep && hasLateRoot)))
      sweepRegions(scope);
    budget.isCounting = false;
  }
  return changed;
}

void Round::sweepRegions(Operation *op) {
  for (Region &region : op->getRegions())
    for (Block &block : region)
      if (!unordered.contains(&block))
        sweepBlock(block);
}

void Round::sweepBlock(Block &block) {
  if (block.empty())
    return;
  bool isBackward = sweep == rules::Backward;
  cursors.push_back(isBackward ? &block.back() : &block.front());
  while (Operation *op = cursors.back()) {
    if (op->getNumRegions() > 0 &&
        !op->hasTrait<OpTrait::IsIsolatedFromAbove>()) {
      sweepRegions(op);
      if (cursors.back() != op)
        continue;
    }
    stepPast(op);
    if (budget.isCounting) {
      budget.rewritesLeft += Budget::kRewritesPerOp;
      budget.movesLeft += Budget::kMovesPerOp;
    }
    visit(op, sweep);
    drainWorklists();
  }
  cursors.pop_back();
}

void Round::stepPast(Operation *op) {
  for (Operation *&cursor : cursors)
    if (cursor == op)
      cursor = sweep == rules::Backward ? op->getPrevNode() : op->getNextNode();
}

static bool isUnused(Operation *op) {
  return op->use_empty() && op->getNumResults() > 0 && isMemoryEffectFree(op) &&
         wouldOpBeTriviallyDead(op);
}

void Round::visit(Operation *op, unsigned sweeps) {
  if (isUnused(op) && !isMasked(op)) {
    changed = true;
    llvm::SaveAndRestore rewriting(isRewriting, true);
    return eraseOp(op);
  }
  unsigned kind = sweeps ? getRootKind(op) : 0;
  if (!kind || budget.rewritesLeft <= 0 || isMasked(op) ||
      !tryRules(op, kind, sweeps))
    return;
  changed = true;
  --budget.rewritesLeft;
  if (!root)
    return;
  toVisit.push(root);
  if (!(kind & rules::AnyRead))
    return;
  movingRead = {op, movingRead.first == op ? movingRead.second + 1 : 1};
  if (movingRead.second > Budget::kMovesPerRead && budget.movesLeft == 0)
    budget.spentReads.try_emplace(op, rule);
  else if (movingRead.second > Budget::kMovesPerRead)
    --budget.movesLeft;
}

bool Round::tryRules(Operation *op, unsigned kind, unsigned sweeps) {
  if (auto spent = budget.spentReads.find(op);
      spent != budget.spentReads.end()) {
    root = op;
    rule = spent->second;
    return succeeded(decline("the budget for moving reads is spent"));
  }
  uint64_t roots = kind | (kind & rules::AnyRead ? rules::readOf() : 0);
  for (auto [position, candidate] : llvm::enumerate(getRuleTable())) {
    if (!(candidate.roots & roots) || !enabled[position])
      continue;
    hasLateRoot |= bool(candidate.sweeps & rules::Late);
    if (candidate.sweeps & sweeps && succeeded(tryRule(position, op, kind)))
      return true;
  }
  // A short concat is narrowed as soon as one slice is all that uses it. A
  // chain of rolls then stays short, and later reads need not go back through
  // it.
  constexpr unsigned kMaxOperands = 4;
  Operation *source = kind == rules::Extract && sweep == rules::Forward
                          ? op->getOperand(0).getDefiningOp<tensor::ConcatOp>()
                          : nullptr;
  return source && source->hasOneUse() &&
         source->getNumOperands() <= kMaxOperands && isInScope(source) &&
         tryRules(source, rules::Concat, rules::Backward);
}

void Round::drainWorklists() {
  while (true) {
    // Rules count uses, so unused ops go first.
    if (Operation *op = maybeUnused.pop()) {
      if (op->use_empty() && isInScope(op))
        visit(op, /*sweeps=*/0);
    } else if (Operation *next = toVisit.pop()) {
      visit(next, rules::Forward | (sweep & rules::Late));
    } else {
      return;
    }
  }
}

void Round::enqueueProducers(Operation *op) {
  for (Value operand : op->getOperands())
    if (Operation *producer = operand.getDefiningOp())
      maybeUnused.push(producer);
}

void Round::startOpModification(Operation *op) {
  RuleContext::startOpModification(op);
  // A return of N values may be changed N times. What that leaves unused waits
  // for the next sweep.
  constexpr unsigned kMaxOperands = 16;
  if (op->getNumOperands() <= kMaxOperands)
    enqueueProducers(op);
}

void Round::notifyOperationInserted(Operation *op, InsertPoint previous) {
  RuleContext::notifyOperationInserted(op, previous);
  if (previous.isSet()) {
    // A sweep that was about to reach the op goes on from where it was.
    Block *block = previous.getBlock();
    Operation *next =
        previous.getPoint() == block->end() ? nullptr : &*previous.getPoint();
    if (sweep == rules::Backward)
      next = next             ? next->getPrevNode()
             : block->empty() ? nullptr
                              : &block->back();
    llvm::replace(cursors, op, next);
    return;
  }
  toVisit.push(op);
}

void Round::notifyOperationErased(Operation *op) {
  RuleContext::notifyOperationErased(op);
  stepPast(op);
  fence.forget(op);
  enqueueProducers(op);
  maybeUnused.remove(op);
  toVisit.remove(op);
  budget.spentReads.erase(op);
  if (op == movingRead.first)
    movingRead = {};
}

void Round::notifyBlockErased(Block *block) {
  RuleContext::notifyBlockErased(block);
  unordered.remove(block);
}

LogicalResult kerf::runToFixedPoint(Operation *scope,
                                    const SimplifyOptions &options,
                                    RuleSet rules, Report &report) {
  if (mayFollowCycle(scope))
    return success();
  Budget budget;
  BlockSet unordered = findUnorderedBlocks(scope);
  while (Round(scope, options, rules, report, budget, unordered).run()) {
  }
  return success(budget.rewritesLeft > 0);
}
