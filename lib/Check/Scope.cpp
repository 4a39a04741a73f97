//===- Scope.cpp - Read loops and branches into conditions ----------------===//

#include "Scope.h"

#include "../Support/Compat.h"
#include "kerf/Analysis/Conditions.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;
using namespace mlir::kerf;
using namespace mlir::kerf::check;

/// How many scopes around an op, and how many facts of theirs, take part.
static constexpr unsigned kMaxPath = 32, kMaxFacts = 32;

SmallVector<const Scope *, 8> Scope::getPath(const Scope *outer) const {
  SmallVector<const Scope *, 8> path;
  for (const Scope *scope = this;
       scope && scope != outer && path.size() < kMaxPath; scope = scope->parent)
    path.push_back(scope);
  std::reverse(path.begin(), path.end());
  return path;
}

Condition Scope::getReach() const {
  Condition reach;
  for (const Scope *scope : getPath())
    reach &= scope->condition;
  return reach;
}

/// Fails if IndexAnalysis does not know the range of `variable`.
static std::optional<LoopVariable> readVariable(Value variable, SymInt lower,
                                                SymInt upper, SymInt step,
                                                IndexAnalysis &indices) {
  SymInt value = indices.getValue(variable);
  if (value == lower)
    return LoopVariable{nullptr, value, lower, upper, step};
  if (value.isConstant())
    return std::nullopt;
  const Atom *symbol = value.getTerms().back().atom;
  if (indices.getOrigin(symbol).value != variable || !symbol->upper.isKnown())
    return std::nullopt;
  return LoopVariable{symbol, value, lower, upper, step};
}

static void readLoop(LoopLikeOpInterface loop, IndexAnalysis &indices,
                     Scope &scope) {
  auto variables = loop.getLoopInductionVars();
  auto lowers = loop.getLoopLowerBounds(), uppers = loop.getLoopUpperBounds(),
       steps = loop.getLoopSteps();
  scope.isExact = variables && lowers && uppers && steps;
  if (!variables || !lowers || !uppers || !steps)
    return;
  auto forOp = dyn_cast<scf::ForOp>(*loop);
  for (auto [i, variable] : llvm::enumerate(*variables)) {
    SymInt lower = indices.getValue((*lowers)[i]);
    SymInt upper = indices.getValue((*uppers)[i]);
    SymInt step = indices.getValue((*steps)[i]);
    if (auto read = readVariable(variable, lower, upper, step, indices)) {
      scope.condition &= Condition::atMost(lower, read->value) &
                         Condition::less(read->value, upper) &
                         Condition::less(0, step);
      scope.variables.push_back(*read);
    } else if (forOp && !compat::isUnsigned(forOp)) {
      // The variable is an opaque value, but it is known if the body runs.
      scope.condition &= Condition::less(lower, upper);
    } else {
      scope.isExact = false;
    }
  }
  scope.loop = loop;
}

static Scope readEntry(Block *block, IndexAnalysis &indices) {
  Scope scope;
  Operation *op = block->getParentOp();
  if (!op || !block->isEntryBlock()) {
    scope.isExact = false;
  } else if (isa<scf::ForOp, scf::ForallOp, scf::ParallelOp,
                 affine::AffineForOp>(op)) {
    readLoop(cast<LoopLikeOpInterface>(op), indices, scope);
  } else if (auto taken = getBranchCondition(*block->getParent(), indices)) {
    scope.condition = std::move(*taken);
  } else {
    scope.isExact = isa<scf::ExecuteRegionOp, scf::InParallelOp>(op);
  }
  return scope;
}

const Scope *Scopes::add(Scope scope, const Scope *parent) {
  scope.parent = parent;
  if (parent)
    for (SymInt fact : parent->facts.getAssumptions().take_back(kMaxFacts))
      scope.facts.assumeNonNegative(fact);
  scope.condition.addTo(scope.facts);
  return &storage.emplace_back(std::move(scope));
}

const Scopes::BlockScopes &Scopes::read(Block *block) {
  if (auto found = blocks.find(block); found != blocks.end())
    return found->second;
  Operation *owner = block->getParentOp();
  bool isOutermost = !owner || !owner->getBlock() ||
                     owner->hasTrait<OpTrait::IsIsolatedFromAbove>();
  const Scope *parent = isOutermost ? nullptr : &get(owner);
  BlockScopes scopes;
  Scope entry = readEntry(block, indices);
  if (entry.loop) {
    Exit exit = exits.findIn(entry.loop);
    entry.isExact &= exit != Exit::Guard;
    entry.holdsCalls = exit == Exit::Call;
  }
  parent = scopes.entry = add(std::move(entry), parent);
  for (auto assertion : block->getOps<cf::AssertOp>()) {
    Scope rest;
    rest.condition = getCondition(assertion.getArg(), indices);
    parent = add(std::move(rest), parent);
    scopes.afterAssertions.emplace_back(assertion, parent);
  }
  return blocks[block] = std::move(scopes);
}

const Scope &Scopes::get(Operation *op) {
  const BlockScopes &scopes = read(op->getBlock());
  const auto *next =
      llvm::partition_point(scopes.afterAssertions, [&](auto entry) {
        return entry.first->isBeforeInBlock(op);
      });
  return next == scopes.afterAssertions.begin() ? *scopes.entry
                                                : *std::prev(next)->second;
}
