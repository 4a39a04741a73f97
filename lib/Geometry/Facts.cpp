//===- Facts.cpp - Proofs of inequalities by elimination ------------------===//

#include "kerf/Geometry/Facts.h"

#include "Estimates.h"
#include "SymAccess.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MathExtras.h"

#include <array>
#include <numeric>

using namespace mlir;
using namespace mlir::kerf;

namespace {
/// The claim `terms + addend >= 0`. It is no SymInt, since a proof passes many
/// sums that are not worth uniquing.
struct Goal {
  MutableArrayRef<Term> terms;
  int64_t addend;

  /// Divides by the common factor. Rounding down loses no integer.
  void tighten();
};

/// Proves a goal by replacing its newest atom with one of that atom's bounds,
/// until the ranges of the atoms that are left suffice.
class Prover {
public:
  explicit Prover(ArrayRef<SymInt> assumptions) : assumptions(assumptions) {}

  bool prove(SymInt value, uint64_t used = 0) {
    return proveSum({{}, 0}, 1, value, 1, used);
  }

private:
  /// `used` has a bit for each assumption that has led to the goal.
  bool prove(Goal goal, uint64_t used);
  /// Proves the goal `lhs * lhsFactor + rhs * rhsFactor`.
  bool proveSum(Goal lhs, int64_t lhsFactor, SymInt rhs, int64_t rhsFactor,
                uint64_t used);
  bool proveByDefinition(Goal goal, uint64_t used);
  bool failsAtSample(Goal goal);

  ArrayRef<SymInt> assumptions;
  /// Whether all assumptions hold at each sample, once that is asked.
  std::array<std::optional<bool>, kSamples.size()> isAllowed;
  unsigned stepsLeft = 96;
  /// A step with a definition costs many times what another does.
  int definitionsLeft = 4;
};
} // namespace

void Goal::tighten() {
  int64_t factor = 0;
  for (Term term : terms)
    if (factor = std::gcd(factor, term.coefficient); factor == 1)
      return;
  if (factor == 0)
    return;
  for (Term &term : terms)
    term.coefficient /= factor;
  addend = llvm::divideFloorSigned(addend, factor);
}

bool Prover::failsAtSample(Goal goal) {
  return llvm::any_of(kSamples, [&](Sample sample) {
    std::optional<bool> &allowed = isAllowed[size_t(sample)];
    if (allowed == false ||
        getSample(goal.terms, goal.addend, sample).value_or(0) >= 0)
      return false;
    if (!allowed)
      allowed = llvm::all_of(assumptions, [&](SymInt known) {
        return getSample(known, sample).value_or(-1) >= 0;
      });
    return *allowed;
  });
}

bool Prover::proveSum(Goal lhs, int64_t lhsFactor, SymInt rhs,
                      int64_t rhsFactor, uint64_t used) {
  if (!rhs.isKnown())
    return false;
  bool overflows = false;
  auto combine = [&](int64_t left, int64_t right) {
    SymInt sum = SymInt().addScaled(left, lhsFactor);
    overflows |= !sum.isConstant();
    sum = sum.addScaled(right, rhsFactor);
    overflows |= !sum.isConstant();
    return sum.getAddend();
  };
  SmallVector<Term, kerf::detail::kMaxTerms> terms;
  ArrayRef<Term> left = lhs.terms, right = rhs.getTerms();
  while (!left.empty() || !right.empty()) {
    bool isLeftOlder = right.empty() ||
                       (!left.empty() && left[0].atom->id < right[0].atom->id);
    const Atom *atom = (isLeftOlder ? left : right).front().atom;
    auto take = [&](ArrayRef<Term> &from) {
      return !from.empty() && from.front().atom == atom
                 ? from.consume_front().coefficient
                 : 0;
    };
    if (int64_t coefficient = combine(take(left), take(right)))
      terms.push_back({atom, coefficient});
  }
  Goal sum{terms, combine(lhs.addend, rhs.getAddend())};
  return !overflows && terms.size() <= kerf::detail::kMaxTerms &&
         prove(sum, used);
}

bool Prover::prove(Goal goal, uint64_t used) {
  goal.tighten();
  if (getRange(goal.terms, goal.addend).min >= 0)
    return true;
  if (goal.terms.empty() || stepsLeft == 0 || failsAtSample(goal))
    return false;
  --stepsLeft;

  for (SymInt known : assumptions)
    if (known.getAddend() <= goal.addend && known.getTerms().equals(goal.terms))
      return true;
  if (proveByDefinition(goal, used))
    return true;
  Term newest = goal.terms.back();
  for (auto [i, known] : llvm::enumerate(assumptions.take_front(64))) {
    uint64_t bit = uint64_t(1) << i;
    int64_t coefficient = used & bit ? 0 : known.getCoefficient(newest.atom);
    if (coefficient != 0 && (coefficient > 0) == (newest.coefficient > 0) &&
        proveSum(goal, std::abs(coefficient), known,
                 -std::abs(newest.coefficient), used | bit))
      return true;
  }
  return false;
}

bool Prover::proveByDefinition(Goal goal, uint64_t used) {
  Term newest = goal.terms.back();
  Goal rest{goal.terms.drop_back(), goal.addend};
  const Atom &atom = *newest.atom;
  bool needsLowerBound = newest.coefficient > 0;
  auto proveFor = [&](SymInt bound) {
    return proveSum(rest, 1, bound, newest.coefficient, used);
  };
  if (proveFor(needsLowerBound ? atom.lower : atom.upper))
    return true;

  if (atom.definition.isKnown())
    return --definitionsLeft >= 0 && proveFor(atom.definition);
  if (atom.kind == Atom::Kind::Min)
    return needsLowerBound ? llvm::all_of(atom.operands, proveFor)
                           : llvm::any_of(atom.operands, proveFor);
  if (atom.kind == Atom::Kind::FloorDiv && atom.operands[1].isConstant()) {
    // The quotient times the divisor is the dividend less a remainder.
    int64_t divisor = atom.operands[1].getAddend();
    return proveSum(rest, divisor,
                    atom.operands[0] - (needsLowerBound ? divisor - 1 : 0),
                    newest.coefficient, used);
  }
  if (atom.kind == Atom::Kind::Product && needsLowerBound) {
    // x * y >= x * 0, and x * y >= x where y is positive.
    if (!llvm::all_of(atom.operands,
                      [&](SymInt factor) { return prove(factor, used); }))
      return false;
    return proveFor(0) || llvm::any_of(atom.operands, [&](SymInt factor) {
             return prove(factor - 1, used) &&
                    proveFor(divideExactly(atom.value, factor));
           });
  }
  return false;
}

void Facts::assumeNonNegative(SymInt value) {
  if (value.isConstant())
    return;
  if (int64_t factor = getCommonFactor(value); factor > 1)
    value = divideExactly(value - llvm::mod(value.getAddend(), factor), factor);
  if (!value.isKnown())
    return;
  for (SymInt &known : assumptions) {
    if (!known.hasSameTerms(value))
      continue;
    if (value.getAddend() < known.getAddend())
      known = value;
    return;
  }
  assumptions.push_back(value);
}

bool Facts::searchProof(SymInt value) const {
  return Prover(assumptions).prove(value);
}
