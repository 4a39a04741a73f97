//===- Witness.cpp - Choices that work whatever the other symbols are -----===//
//
// Candidates are the least choices of one model, and the ends of the choices'
// ranges, which may be symbolic. A candidate counts only once it is proved.
//
//===----------------------------------------------------------------------===//

#include "Components.h"
#include "kerf/Geometry/Solve.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVectorExtras.h"

using namespace mlir;
using namespace mlir::kerf;

/// With more choices than this, only the first and the last corner are tried.
static constexpr unsigned kMaxCornerChoices = 4;

namespace {
/// A model of a condition, whose values are lowered and pinned one by one.
class SmallModel {
public:
  SmallModel(Condition goal, Condition given)
      : known(std::move(given)),
        found(solve(goal, known, &model) == Truth::Yes) {
    known &= std::move(goal);
  }

  explicit operator bool() const { return found; }

  /// Makes `value`, which is never negative, as small as it can be.
  int64_t minimize(SymInt value);
  /// Gives `symbol` its least value if it has a range, else its least positive
  /// one, else its greatest.
  void shrink(const Atom *symbol);

  Model model;

private:
  bool tryWith(const Condition &extra);

  Condition known;
  bool found;
};
} // namespace

bool SmallModel::tryWith(const Condition &extra) {
  Model better;
  if (solve(extra, known, &better) != Truth::Yes)
    return false;
  for (auto [symbol, value] : better)
    model[symbol] = value;
  return true;
}

int64_t SmallModel::minimize(SymInt value) {
  auto current = [&] { return Valuation(model)(value).value_or(0); };
  int64_t low = 0, high = current();
  while (low < high) {
    // The least value is mostly small, so the probes double before they halve.
    int64_t probe = low + std::min(low, (high - low) / 2);
    if (tryWith(Condition::atMost(value, probe)))
      high = std::min(probe, current());
    else
      low = probe + 1;
  }
  known &= Condition::equal(value, current());
  return current();
}

void SmallModel::shrink(const Atom *symbol) {
  if (symbol->lower.isKnown() && symbol->upper.isKnown()) {
    minimize(symbol->value - symbol->lower);
    return;
  }
  Condition positive = Condition::less(0, symbol->value);
  bool isPositive = tryWith(positive);
  known &= isPositive ? positive : !positive;
  minimize(isPositive ? symbol->value - 1 : -symbol->value);
}

/// Finds values for the `choices` under which `given` implies `goal`.
static std::optional<Shape> choose(const Condition &given,
                                   ArrayRef<const Atom *> choices,
                                   const Condition &goal) {
  Shape values;
  auto works = [&](function_ref<SymInt(unsigned, Substitution &)> pick) {
    Substitution chosen;
    values.clear();
    for (auto [i, choice] : llvm::enumerate(choices))
      chosen.set(choice, values.emplace_back(pick(i, chosen)));
    return implies(given, chosen(goal));
  };
  auto worksAtCorner = [&](unsigned corner) {
    return works([&](unsigned i, Substitution &chosen) {
      bool isLast = corner >> std::min(i, kMaxCornerChoices) & 1;
      return isLast ? chosen(choices[i]->upper) : 0;
    });
  };
  if (worksAtCorner(0))
    return values;
  if (choices.empty())
    return std::nullopt;
  if (SmallModel least(goal, given);
      least && works([&](unsigned i, Substitution &) {
        return least.minimize(choices[i]->value);
      }))
    return values;
  if (choices.size() > kMaxCornerChoices)
    return worksAtCorner(~0U) ? std::optional(values) : std::nullopt;
  for (unsigned corner = 1; corner < 1U << choices.size(); ++corner)
    if (worksAtCorner(corner))
      return values;
  return std::nullopt;
}

std::optional<Model> kerf::findWitness(const Condition &given,
                                       ArrayRef<const Atom *> choices,
                                       const Condition &goal) {
  if (choices.empty() && !implies(given, goal))
    return std::nullopt;
  auto isChoice = [&](const Atom *symbol) {
    return llvm::is_contained(choices, symbol);
  };
  Substitution chosen;
  for (const kerf::detail::Component &component :
       kerf::detail::splitIntoComponents(goal, Condition(), isChoice)) {
    Condition part;
    for (const Condition *conjunct : component.conjuncts)
      part &= *conjunct;
    auto own = llvm::filter_to_vector(component.symbols.getSymbols(), isChoice);
    std::optional<Shape> values = choose(given, own, part);
    if (!values || !component.symbols.isComplete())
      return std::nullopt;
    for (auto [choice, value] : llvm::zip_equal(own, *values))
      chosen.set(choice, value);
  }

  // Without an example, `given` might never hold.
  Condition both = given & chosen(goal);
  SymbolSet others;
  others.add(both);
  SmallModel example(both, Condition());
  if (!example)
    return std::nullopt;
  for (const Atom *symbol : others.getSymbols())
    example.shrink(symbol);
  Valuation valuation(example.model);
  for (const Atom *choice : choices) {
    std::optional<int64_t> value = valuation(chosen(choice->value));
    if (!value)
      return std::nullopt;
    example.model[choice] = *value;
  }
  return example.model;
}
