//===- Folds.cpp - A step that is repeated any number of times ------------===//

#include "Validate/Smt/Folds.h"

#include "Validate/Smt/Orders.h"
#include "llvm/ADT/SetVector.h"

namespace mlir::kerf::validate {

Term getVariable(Terms &terms, StringRef name, Sort sort, Interval range) {
  Symbol &symbol = terms.freshSymbol(name, sort, std::move(range));
  symbol.age = 0;
  return terms.apply(symbol);
}

Term Fold::get(Term count, Term init, Term step, Term index, Term partial) {
  Terms &terms = *count->terms;
  if (step == partial || isPositive(count).isFalse())
    return init;
  if (count.is(1))
    return substitute(step, {index, partial}, {terms.number(0), init});
  // No fold in the step binds these, so none captures them.
  Key level(step->foldDepth, int(step->sort));
  const Interval &range = partial->range;
  for (const std::optional<Integer> &end : {range.min, range.max})
    level.add(end ? terms.number(*end) : Term());
  TermList bound = {
      terms.apply(terms.sharedSymbol("fold.index", level, Sort::Int)),
      terms.apply(
          terms.sharedSymbol("fold.partial", level, step->sort, range))};
  TermNode node;
  node.kind = TermNode::Kind::Fold;
  node.sort = step->sort;
  node.operands = {count, init, substitute(step, {index, partial}, bound)};
  node.operands.append(bound);
  return terms.make(std::move(node));
}

Term Fold::stepAt(Term index, Term partial) const {
  return substitute(getStep(), ArrayRef(term->operands).take_back(2),
                    {index, partial});
}

Term Fold::guardedStepAt(Term index, Term partial) const {
  return ite(index < getCount(), stepAt(index, partial), partial);
}

SmallVector<Fold> findFolds(ArrayRef<Term> roots) {
  SmallVector<Fold> folds;
  SetVector<const TermNode *> seen;
  auto visit = [&](ArrayRef<Term> operands) {
    for (Term operand : operands)
      if (operand->foldDepth != 0)
        seen.insert(operand.get());
  };
  visit(roots);
  for (size_t done = 0; done < seen.size();) {
    Term term = seen[done++];
    if (term->kind == TermNode::Kind::Fold)
      folds.emplace_back(term);
    visit(term->getFreeOperands());
  }
  return folds;
}

namespace {
/// Two folds that start alike and end unlike have an index and a partial result
/// on which their steps differ. Each lemma names those with new symbols.
class FoldRelater {
public:
  explicit FoldRelater(Terms &terms) : terms(terms) {}

  /// Relates the folds in `roots` to each other.
  void relateAll(ArrayRef<Term> roots);

  std::vector<Term> lemmas;

private:
  /// Each pair of folds brings the pairs in their steps.
  static constexpr size_t maxLemmas = 400;

  /// Null terms if there is to be no lemma on `a` and `b`.
  std::pair<Term, Term> getWitness(Term a, Term b);
  /// A fold whose later steps change nothing is its first step.
  void relateToFirstStep(Fold fold);
  void relate(Fold a, Fold b);
  Term concatenate(Fold first, Fold second);
  /// Adds the folds that `outer` equals if it combines partial results.
  void addMerged(Fold outer, TermList &merged);

  Terms &terms;
  DenseSet<std::pair<const TermNode *, const TermNode *>> related;
};
} // namespace

static bool areComparable(Fold a, Fold b) {
  return a.term->sort == b.term->sort && a.getRange().contains(b.getRange()) &&
         b.getRange().contains(a.getRange()) &&
         a.getStep()->foldDepth == b.getStep()->foldDepth;
}

std::pair<Term, Term> FoldRelater::getWitness(Term a, Term b) {
  if (lemmas.size() >= maxLemmas || !terms.step() ||
      related.contains({b.get(), a.get()}) ||
      !related.insert({a.get(), b.get()}).second)
    return {};
  Key key(a, b);
  return {terms.apply(terms.sharedSymbol("witness.index", key, Sort::Int,
                                         {Integer(0), {}})),
          terms.apply(terms.sharedSymbol("witness.partial", key, a->sort,
                                         Fold(a).getRange()))};
}

void FoldRelater::relateToFirstStep(Fold fold) {
  auto [index, partial] = getWitness(fold.term, fold.term);
  if (index.isNull())
    return;
  Term first = fold.guardedStepAt(terms.number(0), fold.getInit());
  Term later = fold.guardedStepAt(index + 1, partial);
  lemmas.push_back(implies(equal(later, partial), equal(fold.term, first)));
  // A flag stays as it is if the flags that it takes in do.
  for (Fold inner : findFolds({first, later}))
    if (inner.term->sort == Sort::Bool)
      relateToFirstStep(inner);
}

void FoldRelater::relate(Fold a, Fold b) {
  auto [index, partial] = getWitness(a.term, b.term);
  if (index.isNull())
    return;
  if (Term lemma = getInterchangeLemma(a, b); !lemma.isNull())
    return lemmas.push_back(lemma);
  Term first = a.guardedStepAt(index, partial);
  Term second = b.guardedStepAt(index, partial);
  lemmas.push_back(
      implies(equal(a.getInit(), b.getInit()) & equal(first, second),
              equal(a.term, b.term)));
  relateAll({first, second});
}

/// One fold with the steps of both, which `second` is if it starts from
/// `first`.
Term FoldRelater::concatenate(Fold first, Fold second) {
  Term index = getVariable(terms, "index", Sort::Int);
  Term partial =
      getVariable(terms, "partial", first.term->sort, first.getRange());
  Term middle = maximum(first.getCount(), terms.number(0));
  Term both = Fold::get(middle + maximum(second.getCount(), terms.number(0)),
                        first.getInit(),
                        ite(index < middle, first.stepAt(index, partial),
                            second.stepAt(index - middle, partial)),
                        index, partial);
  lemmas.push_back(
      implies(equal(second.getInit(), first.term), equal(second.term, both)));
  return both;
}

/// A split reduction gives each of a few lanes a part of the elements: either
/// each n-th, or a block.
void FoldRelater::addMerged(Fold outer, TermList &merged) {
  const Symbol *combine = outer.getStep()->symbol;
  Term lanes = outer.getCount();
  if (!combine || combine->neutral.isNull() || !lanes.isConstant())
    return;
  Term lane = getVariable(terms, "lane", Sort::Int);
  Term index = getVariable(terms, "index", Sort::Int);
  Term partial =
      getVariable(terms, "partial", outer.term->sort, outer.getRange());
  Term step = outer.stepAt(lane, partial);
  for (Fold inner : findFolds(step)) {
    Term count = inner.getCount();
    if (inner.term->sort != step->sort || mentions(count, lane) ||
        !outer.getRange().contains(inner.getRange()) ||
        !inner.getRange().contains(outer.getRange()) ||
        mentions(inner.term, partial) || lemmas.size() >= maxLemmas)
      continue;
    // The variables are new, so they are also the witnesses against this.
    Term next = inner.guardedStepAt(index, partial);
    Term part = inner.guardedStepAt(index, combine->neutral);
    Term isSplit =
        implies(isBelow(lane, lanes) & !isNegative(index),
                equal(step, terms.apply(*combine, {partial, inner.term})) &
                    equal(inner.getInit(), combine->neutral) &
                    equal(next, terms.apply(*combine, {partial, part})));
    relateToFirstStep(inner);
    SmallVector<TermList> orders = {
        {mod(index, lanes), floorDiv(index, lanes)}};
    if (count.isConstant() && count->constant > 0)
      orders.push_back({floorDiv(index, count), mod(index, count)});
    for (ArrayRef<Term> order : orders) {
      merged.push_back(Fold::get(lanes * count, outer.getInit(),
                                 substitute(next, {lane, index}, order), index,
                                 partial));
      lemmas.push_back(implies(isSplit, equal(outer.term, merged.back())));
    }
  }
}

void FoldRelater::relateAll(ArrayRef<Term> roots) {
  TermList all(roots);
  for (Fold outer : findFolds(roots))
    if (related.insert({outer.term.get(), nullptr}).second)
      addMerged(outer, all);
  for (Fold second : findFolds(roots))
    for (Fold first : findFolds(second.getInit()))
      if (areComparable(first, second) && lemmas.size() < maxLemmas)
        all.push_back(concatenate(first, second));
  SmallVector<Fold> folds = findFolds(all);
  for (auto [number, fold] : llvm::enumerate(folds)) {
    relateToFirstStep(fold);
    for (Fold earlier : ArrayRef(folds).take_front(number))
      if (areComparable(earlier, fold))
        relate(earlier, fold);
  }
}

std::vector<Term> getFoldLemmas(Term formula) {
  FoldRelater relater(*formula->terms);
  relater.relateAll(formula);
  return std::move(relater.lemmas);
}

} // namespace mlir::kerf::validate
