//===- Arithmetic.cpp - Integer terms as polynomials in normal form -------===//

#include "Validate/Smt/Term.h"

using namespace mlir;
using namespace mlir::kerf::validate;
using Kind = TermNode::Kind;

namespace {
/// A constant plus multiples of atoms, which are in order of creation.
struct Polynomial {
  struct Part {
    Term atom;
    Integer factor;
  };

  Polynomial() = default;
  explicit Polynomial(Term term) { add(term, Integer(1)); }

  /// Adds `scale` times `term`.
  void add(Term term, const Integer &scale);
  void addAtom(Term atom, const Integer &factor);
  /// Divides the factors by `divisor`, and the constant too, rounding down.
  void divide(const Integer &divisor);
  Integer getCommonFactor() const;
  Interval getRange() const;
  Term build(Terms &terms) const;

  Integer constant;
  SmallVector<Part, 4> parts;
};

/// Beyond these, a product is left as it is written.
constexpr size_t maxExpandedParts = 64;
constexpr size_t maxDegree = 8;
} // namespace

void Polynomial::add(Term term, const Integer &scale) {
  if (term->kind != Kind::Constant && term->kind != Kind::Sum)
    return addAtom(term, scale);
  constant += term->constant * scale;
  for (auto [atom, factor] : llvm::zip(term->operands, term->coefficients))
    addAtom(atom, factor * scale);
}

void Polynomial::addAtom(Term atom, const Integer &factor) {
  auto *place = llvm::partition_point(
      parts, [&](const Part &part) { return part.atom->id < atom->id; });
  if (place == parts.end() || place->atom != atom)
    place = parts.insert(place, {atom, Integer(0)});
  place->factor += factor;
  if (place->factor == 0)
    parts.erase(place);
}

void Polynomial::divide(const Integer &divisor) {
  if (divisor == 1)
    return;
  constant = floorDiv(constant, divisor);
  for (Part &part : parts)
    part.factor /= divisor;
}

Integer Polynomial::getCommonFactor() const {
  Integer common(0);
  for (const Part &part : parts)
    common = gcd(common, abs(part.factor));
  return common;
}

Interval Polynomial::getRange() const {
  Interval sum{constant, constant};
  auto extend = [](std::optional<Integer> &bound,
                   const std::optional<Integer> &by, const Integer &factor) {
    if (bound && by)
      *bound += *by * factor;
    else
      bound.reset();
  };
  for (const auto &[atom, factor] : parts) {
    extend(sum.min, factor > 0 ? atom->range.min : atom->range.max, factor);
    extend(sum.max, factor > 0 ? atom->range.max : atom->range.min, factor);
  }
  return sum;
}

Term Polynomial::build(Terms &terms) const {
  if (parts.empty())
    return terms.number(constant);
  if (parts.size() == 1 && parts[0].factor == 1 && constant == 0)
    return parts[0].atom;
  TermNode node;
  node.kind = Kind::Sum;
  node.constant = constant;
  node.range = getRange();
  for (const auto &[atom, factor] : parts) {
    node.operands.push_back(atom);
    node.coefficients.push_back(factor);
  }
  return terms.make(std::move(node));
}

static Term makeTerm(Kind kind, Sort sort, ArrayRef<Term> operands,
                     Interval range = {}) {
  TermNode node;
  node.kind = kind;
  node.sort = sort;
  node.operands.assign(operands.begin(), operands.end());
  node.range = std::move(range);
  return operands[0]->terms->make(std::move(node));
}

/// Whether an op on these operands is to be left as it is written.
static bool staysWritten(Term a, Term b) {
  return !a->terms->normalizes && !(a.isConstant() && b.isConstant());
}

static Term makeWrittenSum(ArrayRef<Term> operands,
                           ArrayRef<Integer> coefficients) {
  TermNode node;
  node.kind = Kind::Sum;
  node.operands.assign(operands.begin(), operands.end());
  node.coefficients.assign(coefficients.begin(), coefficients.end());
  return operands[0]->terms->make(std::move(node));
}

/// Records bounds that hold of `term`, though its parts do not show them.
static Term tighten(Term term, const Interval &known) {
  if (!term->terms->normalizes)
    return term;
  Interval &range = term->range;
  if (known.min && (!range.min || *range.min < *known.min))
    range.min = known.min;
  if (known.max && (!range.max || *known.max < *range.max))
    range.max = known.max;
  return term;
}

static bool isNeverNegative(Term term) {
  return term->range.min && *term->range.min >= 0;
}

/// The product of `a` and `b` as one atom.
static Term multiplyAtoms(Term a, Term b) {
  TermList factors;
  for (Term side : {a, b}) {
    if (side->kind == Kind::Product && side->operands.size() < maxDegree)
      llvm::append_range(factors, side->operands);
    else
      factors.push_back(side);
  }
  llvm::sort(factors, [](Term x, Term y) { return x->id < y->id; });
  Interval range;
  if (isNeverNegative(a) && isNeverNegative(b)) {
    range.min = Integer(0);
    if (a->range.max && b->range.max && factors.size() <= maxDegree)
      range.max = *a->range.max * *b->range.max;
  }
  return makeTerm(Kind::Product, Sort::Int, factors, range);
}

static Term multiplyVariables(Term a, Term b) {
  Polynomial left(a), right(b), product;
  if (left.parts.size() * right.parts.size() > maxExpandedParts)
    return multiplyAtoms(a, b);
  product.add(b, left.constant);
  for (const auto &[x, xFactor] : left.parts) {
    product.addAtom(x, xFactor * right.constant);
    for (const auto &[y, yFactor] : right.parts)
      product.addAtom(multiplyAtoms(x, y), xFactor * yFactor);
  }
  return product.build(*a->terms);
}

static void recordMultiplication(Term a, Term b, Term product) {
  for (const auto &[atom, factor] : Polynomial(product).parts) {
    if (atom->kind != Kind::Product)
      continue;
    auto &known = a->terms->multiplications[atom.get()];
    if (llvm::none_of(known, [&](const Multiplication &other) {
          return other.left == a && other.right == b;
        }))
      known.push_back({a, b, product});
    return;
  }
}

/// Floor division of a term by a positive constant.
static Term divideByConstant(Term dividend, Integer divisor) {
  Terms &terms = *dividend->terms;
  Polynomial all(dividend), whole, rest;
  whole.constant = floorDiv(all.constant, divisor);
  rest.constant = mod(all.constant, divisor);
  for (const auto &[atom, factor] : all.parts) {
    if (factor % divisor == 0)
      whole.addAtom(atom, factor / divisor);
    else
      rest.addAtom(atom, factor);
  }
  Integer common = gcd(rest.getCommonFactor(), divisor);
  rest.divide(common);
  divisor /= common;

  Term remainder = rest.build(terms);
  Interval range;
  if (remainder->range.min)
    range.min = floorDiv(*remainder->range.min, divisor);
  if (remainder->range.max)
    range.max = floorDiv(*remainder->range.max, divisor);
  if (range.min && range.min == range.max)
    whole.constant += *range.min;
  else
    whole.addAtom(makeTerm(Kind::Quotient, Sort::Int,
                           {remainder, terms.number(divisor)}, range),
                  Integer(1));
  return whole.build(terms);
}

static Term isNotNegative(Terms &terms, Polynomial sum) {
  Interval range = sum.getRange();
  if (range.min && *range.min >= 0)
    return terms.boolean(true);
  if (range.max && *range.max < 0)
    return terms.boolean(false);
  // -x >= 0 is stored as the negation of x - 1 >= 0.
  bool negated = sum.parts[0].factor < 0;
  if (negated) {
    sum.constant = -sum.constant - 1;
    for (Polynomial::Part &part : sum.parts)
      part.factor = -part.factor;
  }
  sum.divide(sum.getCommonFactor());
  Term test = makeTerm(Kind::IsNotNegative, Sort::Bool, sum.build(terms));
  return negated ? !test : test;
}

/// Whether `a + gap <= b`.
static Term compare(Term a, int64_t gap, Term b) {
  if (staysWritten(a, b))
    return !isNegative(b - a - gap);
  Terms &terms = *a->terms;
  if (a->range.max && b->range.min && *a->range.max + gap <= *b->range.min)
    return terms.boolean(true);
  if (a->range.min && b->range.max && *a->range.min + gap > *b->range.max)
    return terms.boolean(false);
  Polynomial difference(b);
  difference.add(a, Integer(-1));
  difference.constant -= gap;
  return isNotNegative(terms, std::move(difference));
}

static Term combine(Term a, int64_t sign, Term b) {
  if (b.is(0))
    return a;
  if (staysWritten(a, b))
    return makeWrittenSum({a, b}, {Integer(1), Integer(sign)});
  Polynomial sum(a);
  sum.add(b, Integer(sign));
  return sum.build(*a->terms);
}

namespace mlir::kerf::validate {

Term operator+(Term a, Term b) { return a.is(0) ? b : combine(a, 1, b); }
Term operator-(Term a, Term b) { return combine(a, -1, b); }
Term operator<=(Term a, Term b) { return compare(a, 0, b); }
Term operator<(Term a, Term b) { return compare(a, 1, b); }

Term isNegative(Term a) {
  if (staysWritten(a, a))
    return !makeTerm(Kind::IsNotNegative, Sort::Bool, a);
  if (isNeverNegative(a))
    return a->terms->boolean(false);
  if (a->range.max && *a->range.max < 0)
    return a->terms->boolean(true);
  return !isNotNegative(*a->terms, Polynomial(a));
}

Term operator*(Term a, Term b) {
  if (a.isConstant())
    std::swap(a, b);
  if (b.is(1))
    return a;
  if (staysWritten(a, b))
    return b.isConstant() ? makeWrittenSum(a, b->constant)
                          : makeTerm(Kind::Product, Sort::Int, {a, b});
  if (b.isConstant()) {
    Polynomial product;
    product.add(a, b->constant);
    return product.build(*a->terms);
  }
  Term product = multiplyVariables(a, b);
  recordMultiplication(a, b, product);
  return product;
}

Term floorDiv(Term a, Term b) {
  if (!b.isConstant() || b.is(0))
    return makeTerm(Kind::Quotient, Sort::Int, {a, b});
  if (b.is(1))
    return a;
  if (b->constant < 0)
    return floorDiv(-a, -b);
  return staysWritten(a, b) ? makeTerm(Kind::Quotient, Sort::Int, {a, b})
                            : divideByConstant(a, b->constant);
}

Term ceilDiv(Term a, Term b) {
  if (b.isConstant() && b->constant > 0)
    return floorDiv(a + b - 1, b);
  return -floorDiv(-a, b);
}

Term mod(Term a, Term b) {
  Term rest = a - b * floorDiv(a, b);
  if (b.isConstant() && b->constant > 0)
    tighten(rest, {Integer(0), b->constant - 1});
  return rest;
}

Term minimum(Term a, Term b) {
  if (a->id > b->id)
    std::swap(a, b);
  Term least = ite(a <= b, a, b);
  return tighten(tighten(least, {{}, a->range.max}), {{}, b->range.max});
}

Term maximum(Term a, Term b) {
  if (a->id > b->id)
    std::swap(a, b);
  Term most = ite(a <= b, b, a);
  return tighten(tighten(most, {a->range.min, {}}), {b->range.min, {}});
}

Term isZero(Term a) {
  if (staysWritten(a, a))
    return makeTerm(Kind::IsZero, Sort::Bool, a);
  Terms &terms = *a->terms;
  if (!a->range.contains({Integer(0), Integer(0)}) || a.isConstant())
    return terms.boolean(a.is(0));
  Polynomial sum(a);
  Integer common = sum.getCommonFactor();
  if (sum.constant % common != 0)
    return terms.boolean(false);
  sum.divide(sum.parts[0].factor < 0 ? -common : common);

  // This turns an i1 back into the condition that it was made from.
  Term atom = sum.parts[0].atom;
  if (sum.parts.size() == 1 && atom->kind == Kind::Ite &&
      atom->operands[1].isConstant() && atom->operands[2].isConstant())
    return ite(atom->operands[0],
               terms.boolean(atom->operands[1]->constant == -sum.constant),
               terms.boolean(atom->operands[2]->constant == -sum.constant));
  return makeTerm(Kind::IsZero, Sort::Bool, sum.build(terms));
}

} // namespace mlir::kerf::validate
