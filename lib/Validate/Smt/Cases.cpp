//===- Cases.cpp - Split a formula on a much-compared quantity ------------===//

#include "Validate/Smt/Cases.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"

using namespace mlir;
using namespace mlir::kerf::validate;

namespace {
/// The solver is quick enough on fewer comparisons.
constexpr size_t minComparisons = 24;
/// Cases that do not fold multiply the formula, so the split is then dropped.
constexpr size_t maxNewTerms = 200'000;
constexpr int64_t maxSplittingSteps = 8'000'000;
/// These bound the search for a plain contradiction.
constexpr size_t maxCases = 8;
constexpr int64_t maxContradictionSteps = 200'000;

/// `term` says that some quantity is, or is at least, `threshold`.
struct ThresholdTest {
  Term term;
  Integer threshold;

  bool isEquality() const { return term->kind == TermNode::Kind::IsZero; }
};

class Splitter {
public:
  explicit Splitter(Terms &terms)
      : terms(terms), termLimit(terms.size() + maxNewTerms),
        stepLimit(terms.getSteps() + maxSplittingSteps) {}

  Term split(Term formula);
  bool isOverLimit() const {
    return terms.size() > termLimit || terms.getSteps() > stepLimit ||
           terms.hasGivenUp();
  }

private:
  Term bisect(Term formula, Term quantity, ArrayRef<ThresholdTest> tests);

  Terms &terms;
  size_t termLimit;
  int64_t stepLimit;
  DenseMap<const TermNode *, Term> rests;
};
} // namespace

/// `tests` are in rising order.
Term Splitter::bisect(Term formula, Term quantity,
                      ArrayRef<ThresholdTest> tests) {
  if (formula.isConstant() || isOverLimit())
    return formula;
  if (tests.empty()) {
    // Most cases leave the same rest.
    Term rest = rests.lookup(formula.get());
    if (rest.isNull())
      rest = split(formula);
    return rests[formula.get()] = rest;
  }
  Integer pivot = tests[tests.size() / 2].threshold;
  ArrayRef<ThresholdTest> low = tests.take_while(
      [&](const ThresholdTest &test) { return test.threshold < pivot; });
  ArrayRef<ThresholdTest> high = tests.drop_while(
      [&](const ThresholdTest &test) { return test.threshold <= pivot; });

  // The formula where the quantity is `value`, for all tests but `open`.
  auto getCase = [&](const Integer &value, ArrayRef<ThresholdTest> open) {
    TermList from, to;
    for (const ThresholdTest &test : tests) {
      if (&test >= open.begin() && &test < open.end())
        continue;
      from.push_back(test.term);
      to.push_back(terms.boolean(test.isEquality() ? value == test.threshold
                                                   : value >= test.threshold));
    }
    return bisect(substitute(formula, from, to), quantity, open);
  };
  Term bound = terms.number(pivot);
  return ite(quantity < bound, getCase(pivot - 1, low),
             ite(bound < quantity, getCase(pivot + 1, high),
                 getCase(pivot, tests.take_front(0))));
}

Term Splitter::split(Term formula) {
  using Kind = TermNode::Kind;
  llvm::MapVector<const TermNode *, std::vector<ThresholdTest>> byQuantity;
  SetVector<const TermNode *> seen;
  seen.insert(formula.get());
  for (size_t i = 0; i < seen.size() && terms.step(); ++i) {
    Term term = seen[i];
    for (Term operand : term->operands)
      seen.insert(operand.get());
    if (term->kind != Kind::IsZero && term->kind != Kind::IsNotNegative)
      continue;
    Term sum = term->operands[0];
    Integer offset = sum->kind == Kind::Sum ? sum->constant : Integer(0);
    byQuantity[(sum - terms.number(offset)).get()].push_back({term, -offset});
  }
  auto *most = llvm::max_element(byQuantity, [](const auto &a, const auto &b) {
    return a.second.size() < b.second.size();
  });
  if (most == byQuantity.end() || most->second.size() < minComparisons)
    return formula;
  llvm::sort(most->second, [](const ThresholdTest &a, const ThresholdTest &b) {
    return std::tie(a.threshold, a.term->id) <
           std::tie(b.threshold, b.term->id);
  });
  return bisect(formula, most->first, most->second);
}

Term mlir::kerf::validate::splitCases(Term formula) {
  Splitter splitter(*formula->terms);
  Term split = splitter.split(formula);
  return splitter.isOverLimit() ? formula : split;
}

using TermSet = SetVector<const TermNode *>;

/// Adds `term` and, if it is a conjunction, all its parts.
static void addConjuncts(TermSet &set, Term term) {
  size_t first = set.size();
  set.insert(term.get());
  for (size_t i = first; i < set.size(); ++i)
    if (set[i]->kind == TermNode::Kind::And)
      for (Term part : set[i]->operands)
        set.insert(part.get());
}

/// `budget` bounds the terms looked at.
static bool isContradictory(TermSet known, Term assumed, int64_t &budget) {
  size_t first = known.size();
  addConjuncts(known, assumed);
  for (size_t i = first; i < known.size() && budget > 0; ++i) {
    if (known[i]->kind != TermNode::Kind::Not)
      continue;
    // One of these is false, and it is none that is known to be true.
    TermSet denied;
    addConjuncts(denied, known[i]->operands[0]);
    budget -= denied.size();
    auto open = llvm::filter_to_vector(denied, [&](const TermNode *part) {
      return part->kind != TermNode::Kind::And && !known.contains(part);
    });
    if (open.empty())
      return true;
    // Only the goal is taken apart. It is met before the many facts behind it.
    if (i - first <= maxCases && open.size() <= maxCases &&
        llvm::all_of(open, [&](Term part) {
          budget -= known.size();
          return budget > 0 && isContradictory(known, !part, budget);
        }))
      return true;
  }
  return false;
}

bool mlir::kerf::validate::isContradictory(Term formula) {
  int64_t budget = maxContradictionSteps;
  return ::isContradictory({}, formula, budget);
}
