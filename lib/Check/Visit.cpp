//===- Visit.cpp - One time that an op runs -------------------------------===//

#include "Visit.h"

using namespace mlir;
using namespace mlir::kerf;
using namespace mlir::kerf::check;

/// How many loops around an op have their iterations chosen.
static constexpr unsigned kMaxChosenLoops = 12;

Visit::Visit(IndexAnalysis &indices, Visit *outer)
    : indices(indices), outer(outer),
      substitution([this](const Atom *symbol) { return translate(symbol); }) {}

SymInt Visit::translate(const Atom *symbol) {
  Value origin = outermostLoop ? indices.getOrigin(symbol).value : Value();
  // Without an origin, nothing says where a long sum is computed.
  if (origin ? outermostLoop->isAncestor(origin.getParentBlock()->getParentOp())
             : outermostLoop && symbol->definition.isKnown())
    return indices.getContext().createSymbol(
        symbol->lower.isConstant() ? symbol->lower : SymInt::unknown());
  return outer ? (*outer)(symbol->value) : symbol->value;
}

void Visit::enter(const Scope &scope,
                  function_ref<SymInt(unsigned)> getFirstTrip) {
  exact &= scope.isExact;
  hasCalls |= scope.holdsCalls;
  if (!outermostLoop)
    outermostLoop = scope.loop;
  for (auto [position, variable] : llvm::enumerate(scope.variables)) {
    if (!variable.symbol) {
      trips.push_back(0);
      continue;
    }
    SymInt lower = substitution(variable.lower);
    SymInt step = substitution(variable.step);
    SymInt first = getFirstTrip(position);
    SymInt last = floorDiv(substitution(variable.upper) - 1 - lower, step);
    SymInt choice = indices.getContext().createSymbol(0, last - first);
    choices.push_back(choice.getTerms().front().atom);
    reach &= Condition::nonNegative(choice);
    SymInt trip = trips.emplace_back(first + choice);
    bool countsTrips = variable.value != variable.symbol->value;
    substitution.set(variable.symbol, countsTrips ? trip : lower + step * trip);
  }
  reach &= substitution(scope.condition);
}

void Visit::enter(ArrayRef<const Scope *> path) {
  for (const Scope *scope : path)
    enter(*scope, [](unsigned) { return 0; });
}

void Visit::enterAfter(const Scope &scope, const Visit &earlier,
                       unsigned position) {
  enter(scope, [&](unsigned each) {
    return each == position ? earlier.trips[position] + 1 : 0;
  });
}

Verdict check::searchVisits(const Scope &scope, IndexAnalysis &indices,
                            function_ref<Verdict(Visit &)> attempt) {
  Visit arbitrary(indices);
  Verdict verdict = attempt(arbitrary);
  if (verdict != Verdict::Unproved)
    return verdict;

  SmallVector<const Scope *, 8> path = scope.getPath();
  SmallVector<size_t> starts;
  for (size_t i = path.size();
       i > 0 && path[i - 1]->isExact && starts.size() < kMaxChosenLoops; --i)
    if (!path[i - 1]->variables.empty())
      starts.push_back(i - 1);
  llvm::sort(starts, [&](size_t lhs, size_t rhs) {
    return std::pair(path[lhs]->holdsCalls, lhs) <
           std::pair(path[rhs]->holdsCalls, rhs);
  });
  for (size_t start : starts) {
    Visit chosen(indices);
    chosen.enter(ArrayRef(path).drop_front(start));
    if (attempt(chosen) == Verdict::Wrong)
      return Verdict::Wrong;
  }
  return Verdict::Unproved;
}
