//===- Recurrence.cpp - What a loop does to one element -------------------===//

#include "Validate/Loops/Recurrence.h"

#include "Validate/Prove/Proof.h"
#include "Validate/Smt/Folds.h"

namespace mlir::kerf::validate {

/// Each guess costs a query.
static constexpr size_t maxOwnerGuesses = 8;

Counter::Counter(Terms &terms, const Iterations::Axis &axis)
    : axis(axis), trip(validate::getVariable(terms, "trip", Sort::Int)) {}

Term Counter::makes(Term number) const {
  return (!isNegative(number)) & (axis.lower + axis.step * number < axis.upper);
}

/// The sums that `root` compares with 0, but for those with a bound variable.
static TermList findComparedSums(Term root) {
  TermList sums, bound;
  SetVector<const TermNode *> seen;
  seen.insert(root.get());
  for (size_t i = 0; i < seen.size(); ++i) {
    if (seen[i]->kind == TermNode::Kind::IsZero ||
        seen[i]->kind == TermNode::Kind::IsNotNegative)
      sums.push_back(seen[i]->operands[0]);
    if (seen[i]->kind == TermNode::Kind::Fold)
      llvm::append_range(bound, ArrayRef(seen[i]->operands).take_back(2));
    for (Term operand : seen[i]->operands)
      seen.insert(operand.get());
  }
  llvm::erase_if(sums, [&](Term sum) {
    return llvm::any_of(bound, [&](Term own) { return mentions(sum, own); });
  });
  return sums;
}

Term ElementInLoop::findOwner(const Counter &counter, Term changes) const {
  Terms &terms = proof.terms;
  Term zero = terms.number(0), one = terms.number(1);
  if (!counter.axis.repeats)
    return zero;
  // A tile starts where a sum of the trip and the position changes its sign.
  SetVector<const TermNode *> guesses;
  for (Term sum : findComparedSums(changes)) {
    Term rest = substitute(sum, counter.trip, zero);
    Term slope = substitute(sum, counter.trip, one) - rest;
    auto isIn = [&](Term variable) { return mentions(rest, variable); };
    if (slope.is(0) || sum != rest + slope * counter.trip ||
        llvm::none_of(position, isIn) ||
        llvm::any_of(counters, [&](const Counter &c) { return isIn(c.trip); }))
      continue;
    for (Term shifted : {rest, rest + 1, rest - 1})
      guesses.insert(floorDiv(-shifted, slope).get());
  }
  for (Term owner : guesses.getArrayRef().take_front(3 * maxOwnerGuesses))
    if (llvm::none_of(
            counters,
            [&](const Counter &c) { return mentions(owner, c.trip); }) &&
        proof.proveCheaply(
            implies(context & changes, equal(counter.trip, owner))))
      return owner;
  return {};
}

/// When `choice`, a nest of `ite`, takes `leaf`.
static Term findPath(Term choice, Term leaf,
                     DenseMap<const TermNode *, Term> &done) {
  if (choice == leaf || choice->kind != TermNode::Kind::Ite)
    return leaf->terms->boolean(choice == leaf);
  if (Term known = done.lookup(choice.get()); !known.isNull())
    return known;
  Term first = findPath(choice->operands[1], leaf, done);
  Term second = findPath(choice->operands[2], leaf, done);
  return done[choice.get()] = ite(choice->operands[0], first, second);
}

/// One fold for all trips, if each goes on with `tile` for up to `length`
/// steps, or else null.
static Term joinTiles(const ElementInLoop &element, Fold tile, Term length,
                      Term next, Term partial) {
  Proof &proof = element.proof;
  Terms &terms = proof.terms;
  const Counter &counter = element.counters.front();
  DenseMap<const TermNode *, Term> done;
  Term taken = findPath(next, tile.term, done);
  Term index = getVariable(terms, "index", Sort::Int);
  Term inner = getVariable(terms, "partial", partial->sort, partial->range);
  Term step = ite(taken, tile.guardedStepAt(index, inner), inner);
  if (taken.isFalse() || mentions(step, partial) ||
      !proof.proveCheaply(implies(
          element.context,
          isPositive(length) & implies(length <= index, equal(step, inner)) &
              equal(ite(taken, tile.getInit(), next), partial))))
    return {};

  Term last = counter.getCount() - 1;
  Term rest = minimum(substitute(tile.getCount(), counter.trip, last), length);
  Term count = ite(isNegative(last), terms.number(0),
                   length * last + maximum(rest, terms.number(0)));
  step = substitute(step, {counter.trip, index},
                    {floorDiv(index, length), mod(index, length)});
  return Fold::get(count, partial, substitute(step, inner, partial), index,
                   partial);
}

ElementInLoop::Solution ElementInLoop::solve(Term next, Term partial) const {
  const Counter &counter = counters.front();
  Term changes = !equal(next, partial);
  if (proof.proveCheaply(implies(context, !changes)))
    return {partial, partial};
  if (Term owner = findOwner(counter, changes);
      !owner.isNull() && !mentions(owner, partial)) {
    Term last = ite(counter.makes(owner), substitute(next, counter.trip, owner),
                    partial);
    return {last, ite(owner < counter.trip, last, partial)};
  }
  for (Fold tile : findFolds(next)) {
    TermList lengths = {counter.axis.step};
    if (const std::optional<Integer> &most = tile.getCount()->range.max)
      lengths.push_back(proof.terms.number(*most));
    for (Term length : lengths)
      if (Term joined = joinTiles(*this, tile, length, next, partial);
          !joined.isNull())
        return {joined, {}};
  }
  return {Fold::get(counter.getCount(), partial, next, counter.trip, partial),
          {}};
}

} // namespace mlir::kerf::validate
