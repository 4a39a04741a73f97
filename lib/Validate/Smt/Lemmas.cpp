//===- Lemmas.cpp - What the solver is told beside a formula --------------===//

#include "Validate/Smt/Lemmas.h"

#include "Validate/Smt/Folds.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace mlir::kerf::validate;
using Kind = TermNode::Kind;

namespace {
/// Every two multiples of one factor give a lemma, so their number is bounded.
constexpr size_t maxMultiples = 20;

class Collector {
public:
  Collector(Terms &terms, bool expandCostly)
      : terms(terms), expandCostly(expandCostly) {}

  Lemmas run(Term formula);

private:
  void add(Term fact);
  void visit(Term term);
  void addIdentities(Term term);
  void visitApplication(Term term);
  void visitQuotient(Term term);
  bool isRelevant(Term product) const;
  void expandWrittenSums();
  void findMultiples();
  void addMultiple(Term factor, Term count);
  void addWrittenMultiples(Term product);
  void addFactoredMultiples(Term sum);
  void relateMultiples(Term factor, ArrayRef<const TermNode *> counts);

  Terms &terms;
  bool expandCostly;
  bool hasFolds = false;
  Lemmas lemmas;
  DenseSet<const Symbol *> evaluated;
  SetVector<const TermNode *> seen;
  /// For a factor, what it is multiplied by.
  llvm::MapVector<const TermNode *, SetVector<const TermNode *>> multiples;
};
} // namespace

void Collector::add(Term fact) {
  if (fact.isTrue())
    return;
  lemmas.facts.push_back(fact);
  seen.insert(fact.get());
}

/// What padding does to a step of a fold.
void Collector::addIdentities(Term term) {
  const Symbol &symbol = *term->symbol;
  Term a = term->operands[0], b = term->operands[1];
  for (auto [kept, padding] : {std::pair(a, b), std::pair(b, a)}) {
    Term applies = equal(padding, symbol.neutral);
    if (kept->sort == Sort::Int)
      applies &= (terms.number(*symbol.range.min) <= kept) &
                 (kept <= terms.number(*symbol.range.max));
    add(implies(applies, equal(term, kept)));
  }
  if (Term zero = symbol.absorbing; !zero.isNull())
    add(implies(equal(a, zero) & equal(b, zero), equal(term, zero)));
}

void Collector::visitApplication(Term term) {
  const Symbol &symbol = *term->symbol;
  if (symbol.evaluate && evaluated.insert(&symbol).second)
    for (Term evaluation : terms.evaluations.lookup(&symbol))
      add(evaluation);
  if (hasFolds && !symbol.neutral.isNull())
    addIdentities(term);
  if (symbol.definition && (expandCostly || !symbol.costly))
    return add(equal(term, symbol.definition(term->operands)));
  lemmas.abstracted |= bool(symbol.definition);
  // The swapped application would only give the same lemma again.
  if (symbol.commutative)
    lemmas.facts.push_back(equal(
        term, terms.apply(symbol, {term->operands[1], term->operands[0]})));
}

void Collector::visitQuotient(Term term) {
  Term divisor = term->operands[1];
  if (divisor.isConstant() && !divisor.is(0))
    return;
  lemmas.nonlinear = true;
  Term rest = term->operands[0] - divisor * term;
  add(implies(isPositive(divisor), isBelow(rest, divisor)));
  add(implies(isNegative(divisor), isBelow(-rest, -divisor)));
}

void Collector::visit(Term term) {
  for (Term operand : term->getFreeOperands())
    seen.insert(operand.get());
  if (term->kind == Kind::Apply)
    visitApplication(term);
  else if (term->kind == Kind::Quotient)
    visitQuotient(term);
  else if (term->kind == Kind::Product)
    lemmas.nonlinear = true;
}

bool Collector::isRelevant(Term product) const {
  return product->kind != Kind::Sum ||
         llvm::all_of(product->operands, [&](Term atom) {
           return atom->kind != Kind::Product || seen.contains(atom.get());
         });
}

void Collector::addMultiple(Term factor, Term count) {
  auto &counts = multiples[factor.get()];
  if (counts.size() < maxMultiples)
    counts.insert(count.get());
}

void Collector::addWrittenMultiples(Term product) {
  for (const Multiplication &written :
       terms.multiplications.lookup(product.get())) {
    if (!isRelevant(written.product))
      continue;
    addMultiple(written.left, written.right);
    addMultiple(written.right, written.left);
  }
}

/// `atom` divided by `factor`, or zero if that is none of its factors.
static Term getCofactor(Term atom, Term factor) {
  Terms &terms = *atom->terms;
  if (atom->kind != Kind::Product ||
      !llvm::is_contained(atom->operands, factor))
    return terms.number(atom == factor);
  TermList others(atom->operands);
  others.erase(llvm::find(others, factor));
  return rebuild(atom, others);
}

/// Reads `sum` as `factor * count + rest`, for each factor of its products.
/// That finds the stride of one slice in the bounds of a composed slice.
void Collector::addFactoredMultiples(Term sum) {
  for (Term product : sum->operands) {
    if (product->kind != Kind::Product)
      continue;
    for (Term factor : product->operands) {
      Term count = terms.number(0);
      for (auto [atom, scale] : llvm::zip(sum->operands, sum->coefficients))
        count = count + getCofactor(atom, factor) * terms.number(scale);
      addMultiple(factor, count);
      addMultiple(factor, -count);
    }
  }
}

void Collector::relateMultiples(Term factor,
                                ArrayRef<const TermNode *> counts) {
  Term rising = !isNegative(factor), falling = !isPositive(factor);
  auto order = [&](Term less, Term lessMultiple, Term more, Term moreMultiple) {
    Term next = lessMultiple + factor;
    return implies(less < more, implies(rising, next <= moreMultiple) &
                                    implies(falling, moreMultiple <= next));
  };
  SmallVector<std::pair<Term, Term>> earlier = {
      {terms.number(0), terms.number(0)}, {terms.number(1), factor}};
  for (Term count : counts) {
    Term multiple = factor * count;
    for (int64_t unit : {-1, 0, 1})
      add(implies(equal(factor, terms.number(unit)),
                  equal(multiple, count * terms.number(unit))));
    for (auto [other, otherMultiple] : earlier) {
      if ((count - other).isConstant())
        continue;
      add(order(count, multiple, other, otherMultiple) &
          order(other, otherMultiple, count, multiple) &
          implies(equal(count, other), equal(multiple, otherMultiple)));
    }
    earlier.emplace_back(count, multiple);
  }
}

static Term expand(Term term, DenseMap<const TermNode *, Term> &done) {
  if (term->kind != Kind::Sum && term->kind != Kind::Product)
    return term;
  if (Term known = done.lookup(term.get()); !known.isNull())
    return known;
  TermList operands;
  for (Term operand : term->operands)
    operands.push_back(expand(operand, done));
  Term expanded = rebuild(term, operands);
  return done[term.get()] = expanded;
}

void Collector::expandWrittenSums() {
  DenseMap<const TermNode *, Term> done;
  for (Term term : seen.takeVector()) {
    Term expanded = expand(term, done);
    seen.insert(expanded.get());
    if (expanded->kind == Kind::Sum)
      for (Term atom : expanded->operands)
        seen.insert(atom.get());
  }
}

/// A lemma is true of any two terms, so normal forms may always choose them.
void Collector::findMultiples() {
  bool areNormal = terms.normalizes;
  llvm::SaveAndRestore normalizes(terms.normalizes, true);
  if (!areNormal)
    expandWrittenSums();
  for (Term term : seen)
    if (term->kind == Kind::Product)
      addWrittenMultiples(term);
  for (Term term : seen)
    if (term->kind == Kind::Sum && terms.step())
      addFactoredMultiples(term);
}

Lemmas Collector::run(Term formula) {
  seen.insert(formula.get());
  hasFolds = formula->foldDepth != 0;
  for (Term fact : getFoldLemmas(formula))
    add(fact);
  for (size_t i = 0; i < seen.size() && terms.step(); ++i)
    visit(seen[i]);
  if (!lemmas.nonlinear)
    return lemmas;
  findMultiples();
  for (auto &[factor, counts] : multiples)
    if (terms.step())
      relateMultiples(factor, counts.getArrayRef());
  return lemmas;
}

Lemmas mlir::kerf::validate::collectLemmas(Term formula, bool expandCostly) {
  return Collector(*formula->terms, expandCostly).run(formula);
}
