//===- Solve.cpp - Satisfiability of conditions ---------------------------===//
//
// Independent parts are solved apart, each by the cheapest method that decides
// it: one guess, elimination, Presburger arithmetic, and last enumeration.
//
//===----------------------------------------------------------------------===//

#include "kerf/Geometry/Solve.h"

#include "Components.h"
#include "Estimates.h"
#include "llvm/ADT/IntEqClasses.h"
#include "llvm/ADT/STLExtras.h"

using namespace mlir;
using namespace mlir::kerf;
using kerf::detail::Component;

static constexpr unsigned kMaxColumns = 24;
static constexpr unsigned kMaxCases = 48;
/// How many points to enumerate where all symbols are bounded, and elsewhere.
static constexpr unsigned kMaxBoundedPoints = 4096, kMaxOpenPoints = 256;
/// A size that most slices fit into.
static constexpr int64_t kRoomySize = int64_t(1) << 24;

Valuation::Valuation(Model values)
    : model(std::move(values)), substitution([this](const Atom *symbol) {
        if (auto *found = model.find(symbol); found != model.end())
          return SymInt(found->second);
        return symbol->lower.isKnown() ? substitution(symbol->lower) : 0;
      }) {}

SmallVector<Component, 1>
kerf::detail::splitIntoComponents(const Condition &goal, const Condition &given,
                                  function_ref<bool(const Atom *)> links) {
  SmallVector<const Condition *, 16> conjuncts(
      llvm::make_pointer_range(goal.getConjuncts()));
  size_t numGoals = conjuncts.size();
  llvm::append_range(conjuncts, llvm::make_pointer_range(given.getConjuncts()));

  llvm::IntEqClasses classes(conjuncts.size());
  llvm::SmallDenseMap<const Atom *, unsigned, 16> firstUse;
  for (auto [i, conjunct] : llvm::enumerate(conjuncts)) {
    SymbolSet symbols;
    symbols.add(*conjunct);
    for (const Atom *symbol : symbols.getSymbols())
      if (links(symbol))
        classes.join(i, firstUse.try_emplace(symbol, i).first->second);
  }
  // Classes are numbered by their first member, so those of the goal lead.
  classes.compress();
  SmallVector<Component, 1> components;
  for (auto [i, conjunct] : llvm::enumerate(conjuncts)) {
    if (i < numGoals && classes[i] == components.size())
      components.emplace_back();
    if (classes[i] >= components.size())
      continue;
    components[classes[i]].conjuncts.push_back(conjunct);
    components[classes[i]].symbols.add(*conjunct);
  }
  return components;
}

namespace {
class ComponentSolver {
public:
  explicit ComponentSolver(const Component &component)
      : conjuncts(component.conjuncts), atoms(component.symbols.getAtoms()),
        symbols(component.symbols.getSymbols()) {}

  Truth solve(bool needsModel);

  /// The value of each symbol, once `solve` has said yes.
  void addModelTo(Model &model) const {
    for (auto [symbol, value] : llvm::zip_equal(symbols, point))
      model[symbol] = value;
  }

private:
  Substitution substitutePoint() const;
  Truth testPoint() const;
  bool completePoint(const Model &model, int64_t slack);
  Truth splitCases(Facts facts, ArrayRef<const Condition *> open);
  Truth enumerate();

  ArrayRef<const Condition *> conjuncts;
  ArrayRef<const Atom *> atoms;
  SmallVector<const Atom *, 8> symbols;
  /// Values for the first symbols.
  SmallVector<int64_t, 8> point;
  unsigned casesLeft = kMaxCases;
  unsigned pointsLeft = 0;
};
} // namespace

Substitution ComponentSolver::substitutePoint() const {
  Substitution values;
  for (auto [symbol, value] : llvm::zip(symbols, point))
    values.set(symbol, value);
  return values;
}

/// Whether all conjuncts hold at the point.
Truth ComponentSolver::testPoint() const {
  Substitution values = substitutePoint();
  Truth result = Truth::Yes;
  for (const Condition *conjunct : conjuncts) {
    Condition folded = values(*conjunct);
    if (folded.isFalse())
      return Truth::No;
    if (!folded.isTrue())
      result = Truth::Unknown;
  }
  return result;
}

/// Takes the point from `model`. Other symbols get their lower bound, plus
/// `slack` if they have no upper one. Fails if that breaks a bound.
bool ComponentSolver::completePoint(const Model &model, int64_t slack) {
  point.clear();
  Substitution values;
  for (const Atom *symbol : symbols) {
    SymInt lower = values(symbol->lower), upper = values(symbol->upper);
    SymInt value = 0;
    if (const auto *found = model.find(symbol); found != model.end())
      value = found->second;
    else if (symbol->lower.isKnown())
      value = lower + (symbol->upper.isKnown() ? 0 : slack);
    if (!value.isConstant() ||
        (symbol->upper.isKnown() && !Condition::atMost(value, upper).isTrue()))
      return false;
    point.push_back(value.getAddend());
    values.set(symbol, value);
  }
  return true;
}

/// Searches for a point at which `facts` and the `open` conditions hold.
Truth ComponentSolver::splitCases(Facts facts,
                                  ArrayRef<const Condition *> open) {
  if (casesLeft == 0)
    return Truth::Unknown;
  --casesLeft;
  SmallVector<const Condition *, 8> alternatives;
  SmallVector<SymInt, 8> added;
  for (const Condition *condition : open) {
    condition->addTo(facts);
    for (const Condition &conjunct : condition->getConjuncts())
      if (conjunct.getKind() == Condition::Kind::Any)
        alternatives.push_back(&conjunct);
      else
        added.push_back(conjunct.getValue());
  }
  if (llvm::any_of(added,
                   [&](SymInt value) { return facts.provesLess(value, 0); }))
    return Truth::No;

  // Presburger arithmetic takes a product for any integer.
  for (const Atom *atom : atoms)
    if (atom->kind == Atom::Kind::Product &&
        facts.provesNonNegative(atom->value))
      facts.assumeNonNegative(atom->value);
  Model model;
  Truth relaxed = IntegerSystem(facts).isSatisfiable(&model, kMaxColumns);
  if (relaxed == Truth::No)
    return relaxed;
  if (relaxed == Truth::Yes && completePoint(model, 0)) {
    if (testPoint() == Truth::Yes)
      return Truth::Yes;
    // Split on an alternative that this point breaks.
    Substitution values = substitutePoint();
    llvm::partition(alternatives, [&](const Condition *each) {
      return !values(*each).isTrue();
    });
  }
  if (alternatives.empty())
    return Truth::Unknown;

  Truth result = Truth::No;
  for (const Condition &part : alternatives.front()->getParts()) {
    alternatives.front() = &part;
    Truth found = splitCases(facts, alternatives);
    if (found == Truth::Yes)
      return found;
    if (found == Truth::Unknown)
      result = found;
  }
  return result;
}

/// Tries all values of the symbols that the point lacks, or a few small ones
/// where they are not bounded.
Truth ComponentSolver::enumerate() {
  if (point.size() == symbols.size())
    return testPoint();
  const Atom *symbol = symbols[point.size()];
  Substitution values = substitutePoint();
  SymInt lower = values(symbol->lower), upper = values(symbol->upper);
  Truth result = Truth::No;
  if (!lower.isConstant() || !upper.isConstant()) {
    if (symbol->upper.isKnown() || symbol->lower.isKnown() != lower.isKnown())
      return Truth::Unknown;
    result = Truth::Unknown;
    lower = lower.getConstant().value_or(-1);
    upper = lower + 3;
  }
  for (SymInt value = lower; !Condition::less(upper, value).isTrue();
       value = value + 1) {
    if (pointsLeft == 0 || !value.isKnown())
      return Truth::Unknown;
    --pointsLeft;
    point.push_back(value.getAddend());
    Truth found = enumerate();
    if (found == Truth::Yes)
      return found;
    if (found == Truth::Unknown)
      result = found;
    point.pop_back();
  }
  return result;
}

Truth ComponentSolver::solve(bool needsModel) {
  if (completePoint({}, kRoomySize) && testPoint() == Truth::Yes)
    return Truth::Yes;
  Truth result = splitCases({}, conjuncts);
  bool isBounded = llvm::all_of(
      symbols, [](const Atom *symbol) { return symbol->upper.isKnown(); });
  if (result != Truth::Unknown || !(isBounded || needsModel))
    return result;
  point.clear();
  pointsLeft = isBounded ? kMaxBoundedPoints : kMaxOpenPoints;
  return enumerate();
}

/// Whether `condition` is certain to have the value `expected` at `sample`.
static bool isAtSample(const Condition &condition, bool expected,
                       Sample sample) {
  if (condition.getKind() == Condition::Kind::NonNegative) {
    std::optional<int64_t> value = getSample(condition.getValue(), sample);
    return value && (*value >= 0) == expected;
  }
  auto agrees = [&](const Condition &part) {
    return isAtSample(part, expected, sample);
  };
  return (condition.getKind() == Condition::Kind::All) == expected
             ? llvm::all_of(condition.getParts(), agrees)
             : llvm::any_of(condition.getParts(), agrees);
}

/// Whether `goal` has the value `expected` at a sample that meets `given`.
static bool isAtSomeSample(const Condition &goal, bool expected,
                           const Condition &given) {
  return llvm::any_of(kSamples, [&](Sample sample) {
    return isAtSample(goal, expected, sample) &&
           isAtSample(given, true, sample);
  });
}

Truth kerf::solve(const Condition &goal, const Condition &given, Model *model) {
  if (goal.isFalse() || given.isFalse())
    return Truth::No;
  if (!model && isAtSomeSample(goal, true, given))
    return Truth::Yes;
  Truth result = Truth::Yes;
  for (const Component &component : kerf::detail::splitIntoComponents(
           goal, given, [](const Atom *) { return true; })) {
    ComponentSolver solver(component);
    Truth found = component.symbols.isComplete()
                      ? solver.solve(/*needsModel=*/model != nullptr)
                      : Truth::Unknown;
    if (found == Truth::No)
      return found;
    if (found == Truth::Unknown)
      result = found;
    else if (model)
      solver.addModelTo(*model);
  }
  return result;
}

bool kerf::implies(const Condition &given, const Condition &goal) {
  if (isAtSomeSample(goal, false, given))
    return false;
  return llvm::all_of(goal.getConjuncts(), [&](const Condition &conjunct) {
    return solve(!conjunct, given) == Truth::No;
  });
}
