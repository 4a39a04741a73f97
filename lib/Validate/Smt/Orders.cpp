//===- Orders.cpp - Folds that take their steps in another order ----------===//

#include "Validate/Smt/Orders.h"

#include "Validate/Smt/Sample.h"

namespace mlir::kerf::validate {

/// Each way to factor a count costs a sample.
static constexpr int64_t maxReorderedSteps = 1 << 20;

namespace {
/// The trips of a nest of three loops.
struct Interchange {
  int64_t outer, middle, inner;
};
} // namespace

/// The commutative and associative op that gives `step`, or null.
static const Symbol *findCombiner(Term step) {
  SetVector<const TermNode *> seen;
  seen.insert(step.get());
  for (size_t i = 0; i < seen.size(); ++i) {
    if (seen[i]->symbol && !seen[i]->symbol->neutral.isNull())
      return seen[i]->symbol;
    if (seen[i]->kind == TermNode::Kind::Ite)
      for (Term branch : llvm::drop_begin(seen[i]->operands))
        seen.insert(branch.get());
  }
  return nullptr;
}

/// In rising order.
static SmallVector<int64_t> getDivisors(int64_t number) {
  SmallVector<int64_t> divisors;
  for (int64_t divisor = 1; divisor * divisor <= number; ++divisor)
    if (number % divisor == 0)
      divisors.append({divisor, number / divisor});
  llvm::sort(divisors);
  divisors.erase(llvm::unique(divisors), divisors.end());
  return divisors;
}

static std::optional<Interchange> guessInterchange(Fold fold, Fold model,
                                                   Term partial) {
  Terms &terms = *partial->terms;
  auto count = int64_t(fold.getCount()->constant);
  Sample sample(/*seed=*/3);
  DenseMap<std::pair<const TermNode *, int64_t>, Term> steps;
  auto getStep = [&](Fold own, int64_t index) {
    Term &step = steps[{own.term.get(), index}];
    if (step.isNull())
      step = sample.evaluate(own.stepAt(terms.number(index), partial));
    return step;
  };
  auto agree = [&](int64_t own, int64_t other) {
    return getStep(fold, own) == getStep(model, other);
  };
  if (count < 4 || !agree(0, 0) || !agree(count - 1, count - 1))
    return std::nullopt;
  // The orders part where the inner loop ends.
  SmallVector<int64_t> divisors = getDivisors(count);
  divisors.pop_back();
  auto *inner =
      llvm::find_if(divisors, [&](int64_t size) { return !agree(size, size); });
  if (inner == divisors.end())
    return std::nullopt;
  for (int64_t middle : getDivisors(count / *inner))
    if (int64_t tile = middle * *inner; tile < count && agree(tile, *inner))
      return Interchange{count / tile, middle, *inner};
  return std::nullopt;
}

Term getInterchangeLemma(Fold fold, Fold model) {
  Term count = fold.getCount();
  const Symbol *combine = findCombiner(fold.getStep());
  if (!combine || !combine->range.contains(fold.getRange()) ||
      count != model.getCount() || !count.isConstant() || count->constant < 0 ||
      count->constant > maxReorderedSteps)
    return {};
  Terms &terms = *count->terms;
  Term partial =
      getVariable(terms, "partial", fold.term->sort, fold.getRange());
  std::optional<Interchange> nest = guessInterchange(fold, model, partial);
  if (!nest)
    return {};

  // The variables are new, so they are the witnesses against the premise. One
  // for each loop spares the solver the quotients of an index.
  auto getTrip = [&](int64_t trips) {
    return getVariable(terms, "index", Sort::Int,
                       {Integer(0), Integer(trips - 1)});
  };
  Term outer = getTrip(nest->outer), middle = getTrip(nest->middle),
       inner = getTrip(nest->inner), size = terms.number(nest->inner);
  Term own = (outer * terms.number(nest->middle) + middle) * size + inner;
  Term swapped = (middle * terms.number(nest->outer) + outer) * size + inner;
  Term step = fold.stepAt(own, partial);
  // The order is free if each step combines the partial result with something
  // that does not depend on it.
  Term part = fold.stepAt(own, combine->neutral);
  return implies(equal(fold.getInit(), model.getInit()) &
                     equal(step, terms.apply(*combine, {partial, part})) &
                     equal(step, model.stepAt(swapped, partial)),
                 equal(fold.term, model.term));
}

} // namespace mlir::kerf::validate
