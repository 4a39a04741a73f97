//===- SymInt.cpp - Storage and linear arithmetic of symbolic integers ----===//

#include "kerf/Geometry/SymInt.h"

#include "../Support/Compat.h"
#include "Estimates.h"
#include "SymAccess.h"
#include "kerf/Geometry/Facts.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/Support/Allocator.h"
#include "llvm/Support/MathExtras.h"

#include <numeric>

using namespace mlir;
using namespace mlir::kerf;
using kerf::detail::kMaxTerms;
using kerf::detail::Sum;
using kerf::detail::SymAccess;

static const Sum unknownSum{nullptr, {}};

namespace {
struct SumInfo : DenseMapInfo<const Sum *> {
  using DenseMapInfo::isEqual;
  static unsigned getHashValue(ArrayRef<Term> terms) {
    uint64_t hash = 0;
    for (Term term : terms)
      hash = (hash + term.atom->id + (uint64_t(term.coefficient) << 24)) *
             0x9E3779B97F4A7C15;
    return hash >> 32;
  }
  static unsigned getHashValue(const Sum *sum) {
    return getHashValue(sum->terms);
  }
  static bool isEqual(ArrayRef<Term> terms, const Sum *sum) {
    return !compat::isPlaceholder(sum) && terms == sum->terms;
  }
};

struct AtomInfo : DenseMapInfo<const Atom *> {
  using Key = std::pair<Atom::Kind, ArrayRef<SymInt>>;
  using DenseMapInfo::isEqual;
  static unsigned getHashValue(const Key &key) {
    return llvm::hash_combine(key.first, key.second);
  }
  static unsigned getHashValue(const Atom *atom) {
    return getHashValue(Key(atom->kind, atom->operands));
  }
  static bool isEqual(const Key &key, const Atom *atom) {
    return !compat::isPlaceholder(atom) &&
           key == Key(atom->kind, atom->operands);
  }
};
} // namespace

struct SymContext::Storage {
  llvm::BumpPtrAllocator allocator;
  DenseSet<const Sum *, SumInfo> sums;
  DenseSet<const Atom *, AtomInfo> atoms;
  DenseMap<const Sum *, const Atom *> abbreviations;
  unsigned numAtoms = 0;
};

SymContext::SymContext() : storage(std::make_unique<Storage>()) {}
SymContext::~SymContext() = default;

SymInt SymContext::createSymbol(SymInt lower, SymInt upper) {
  return SymAccess::createAtom(*this, Atom::Kind::Symbol, {}, lower, upper)
      ->value;
}

SymInt SymContext::abbreviate(SymInt value) {
  if (value.getTerms().empty())
    return value;
  const Atom *&symbol = storage->abbreviations[SymAccess::getSum(value)];
  if (!symbol) {
    SymInt terms = SymAccess::withAddend(value, 0);
    SymInt lower = Facts().provesNonNegative(terms) ? 0 : SymInt::unknown();
    symbol = SymAccess::createAtom(*this, Atom::Kind::Symbol, {}, lower,
                                   SymInt::unknown(), terms);
  }
  return SymAccess::withAddend(symbol->value, value.getAddend());
}

SymInt SymAccess::getSum(SymContext &context, ArrayRef<Term> terms,
                         int64_t addend) {
  SymInt result(addend);
  if (terms.empty())
    return result;
  if (terms.size() > kMaxTerms)
    return SymInt::unknown();
  SymContext::Storage &storage = *context.storage;
  auto found = storage.sums.find_as(terms);
  if (found != storage.sums.end()) {
    result.sum = *found;
    return result;
  }
  result.sum =
      new (storage.allocator) Sum{&context, terms.copy(storage.allocator)};
  storage.sums.insert(result.sum);
  return result;
}

const Atom *SymAccess::createAtom(SymContext &context, Atom::Kind kind,
                                  ArrayRef<SymInt> operands, SymInt lower,
                                  SymInt upper, SymInt definition) {
  SymContext::Storage &storage = *context.storage;
  Atom *atom = new (storage.allocator) EstimatedAtom(
      Atom{kind, storage.numAtoms++, operands.copy(storage.allocator), lower,
           upper, SymInt::unknown(), definition});
  atom->value = getSum(context, Term{atom, 1}, 0);
  return atom;
}

SymInt SymAccess::getAtom(Atom::Kind kind, ArrayRef<SymInt> operands,
                          SymInt lower) {
  SymContext *context = nullptr;
  for (SymInt operand : operands) {
    if (!operand.isKnown())
      return operand;
    if (!operand.isConstant())
      context = getContext(operand);
  }
  assert(context && "an atom over constants should have been folded");
  SymContext::Storage &storage = *context->storage;
  auto found = storage.atoms.find_as(AtomInfo::Key(kind, operands));
  if (found != storage.atoms.end())
    return (*found)->value;
  const Atom *atom = createAtom(*context, kind, operands, lower);
  storage.atoms.insert(atom);
  return atom->value;
}

SymInt SymInt::unknown() {
  SymInt result;
  result.sum = &unknownSum;
  return result;
}

bool SymInt::isKnown() const { return sum != &unknownSum; }

ArrayRef<Term> SymInt::getTerms() const {
  return sum ? sum->terms : ArrayRef<Term>();
}

int64_t SymInt::getCoefficient(const Atom *atom) const {
  for (Term term : getTerms())
    if (term.atom == atom)
      return term.coefficient;
  return 0;
}

SymInt SymInt::addScaledTerms(SymInt rhs, int64_t factor) const {
  if (!isKnown() || !rhs.isKnown())
    return unknown();
  if (factor == 0)
    return *this;
  if (isConstant() && factor == 1)
    return SymAccess::withAddend(rhs, constant);
  if (factor == -1 && hasSameTerms(rhs))
    return constant;

  SmallVector<Term, kMaxTerms> terms;
  ArrayRef<Term> left = getTerms();
  for (Term term : rhs.getTerms()) {
    while (!left.empty() && left.front().atom->id < term.atom->id)
      terms.push_back(left.consume_front());
    SymInt coefficient = 0;
    if (!left.empty() && left.front().atom == term.atom)
      coefficient = left.consume_front().coefficient;
    coefficient = coefficient.addScaled(term.coefficient, factor);
    if (!coefficient.isConstant())
      return unknown();
    if (coefficient != 0)
      terms.push_back({term.atom, coefficient.constant});
  }
  llvm::append_range(terms, left);
  return SymAccess::getSum(*SymAccess::getContext(rhs), terms, constant);
}

static SymInt multiplyAtoms(const Atom *lhs, const Atom *rhs);

SymInt SymInt::multiply(SymInt rhs) const {
  if (isConstant() || !rhs.isKnown())
    return SymInt().addScaled(rhs, constant);
  SymInt product = *this * rhs.constant;
  for (Term right : rhs.getTerms()) {
    SymInt row = right.atom->value * constant;
    for (Term left : getTerms())
      row =
          row.addScaled(multiplyAtoms(left.atom, right.atom), left.coefficient);
    product = product.addScaled(row, right.coefficient);
  }
  return product;
}

static const Atom *getOnlyAtom(SymInt value) {
  return value.getTerms().front().atom;
}

static ArrayRef<SymInt> getFactors(const Atom *atom) {
  return atom->kind == Atom::Kind::Product ? atom->operands
                                           : ArrayRef(atom->value);
}

static SymInt getProduct(MutableArrayRef<SymInt> factors) {
  constexpr size_t kMaxDegree = 4;
  if (factors.size() <= 1)
    return factors.empty() ? 1 : factors.front();
  if (factors.size() > kMaxDegree)
    return SymInt::unknown();
  llvm::sort(factors, [](SymInt lhs, SymInt rhs) {
    return getOnlyAtom(lhs)->id < getOnlyAtom(rhs)->id;
  });
  bool nonNegative = llvm::all_of(factors, [](SymInt factor) {
    return getOnlyAtom(factor)->lower.getConstant().value_or(-1) >= 0;
  });
  return SymAccess::getAtom(Atom::Kind::Product, factors,
                            nonNegative ? 0 : SymInt::unknown());
}

static SymInt multiplyAtoms(const Atom *lhs, const Atom *rhs) {
  SmallVector<SymInt, 4> factors(getFactors(lhs));
  llvm::append_range(factors, getFactors(rhs));
  return getProduct(factors);
}

/// Returns `dividend / divisor` if that is a term again.
static SymInt divideTerms(Term dividend, Term divisor) {
  if (dividend.coefficient % divisor.coefficient != 0)
    return SymInt::unknown();
  SmallVector<SymInt, 4> factors(getFactors(dividend.atom));
  for (SymInt factor : getFactors(divisor.atom)) {
    auto *found = llvm::find(factors, factor);
    if (found == factors.end())
      return SymInt::unknown();
    factors.erase(found);
  }
  return getProduct(factors) * (dividend.coefficient / divisor.coefficient);
}

static SymInt divideByConstant(SymInt dividend, int64_t divisor) {
  if (divisor == -1)
    return -dividend;
  if (divisor == 0 || dividend.getAddend() % divisor != 0 ||
      getCommonFactor(dividend) % divisor != 0)
    return SymInt::unknown();
  SymInt quotient = dividend.getAddend() / divisor;
  for (Term term : dividend.getTerms())
    quotient = quotient.addScaled(term.atom->value, term.coefficient / divisor);
  return quotient;
}

SymInt kerf::divideExactly(SymInt dividend, SymInt divisor) {
  if (dividend == 0 || divisor == 1)
    return dividend;
  if (!dividend.isKnown() || !divisor.isKnown())
    return SymInt::unknown();
  if (divisor.isConstant())
    return divideByConstant(dividend, divisor.getAddend());
  // Guess from the divisor's last term, then check the guess.
  SymInt quotient = 0;
  for (Term term : dividend.getTerms())
    if (SymInt part = divideTerms(term, divisor.getTerms().back());
        part.isKnown())
      quotient = quotient + part;
  return quotient * divisor == dividend ? quotient : SymInt::unknown();
}

int64_t kerf::getCommonFactor(SymInt value) {
  int64_t factor = value.isKnown() ? 0 : 1;
  for (Term term : value.getTerms())
    if (factor = std::gcd(factor, term.coefficient); factor == 1)
      break;
  return factor;
}
