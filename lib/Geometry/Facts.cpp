//===- Facts.cpp - Proofs of inequalities by elimination ------------------===//

#include "kerf/Geometry/Facts.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MathExtras.h"

using namespace mlir;
using namespace mlir::kerf;

namespace {
/// Proves `goal >= 0` by replacing the newest atom of the goal with one of its
/// bounds, until a constant is left.
class Prover {
public:
  explicit Prover(ArrayRef<SymInt> assumptions) : assumptions(assumptions) {}

  bool prove(SymInt goal, uint64_t usedAssumptions = 0);

private:
  bool proveByDefinition(SymInt goal, Term newest, uint64_t used);

  /// Cancels `newest` in the goal against `known >= 0`.
  bool proveWith(SymInt goal, Term newest, SymInt known, uint64_t used) {
    int64_t coefficient = known.getCoefficient(newest.atom);
    if (coefficient == 0 || (coefficient > 0) != (newest.coefficient > 0))
      return false;
    return prove(goal * std::abs(coefficient) -
                     known * std::abs(newest.coefficient),
                 used);
  }

  ArrayRef<SymInt> assumptions;
  unsigned stepsLeft = 96;
};
} // namespace

/// Divides `value >= 0` by the common factor. Rounding down loses no integer.
static SymInt tighten(SymInt value) {
  int64_t factor = getCommonFactor(value);
  if (factor <= 1)
    return value;
  return divideExactly(value - llvm::mod(value.getAddend(), factor), factor);
}

bool Prover::prove(SymInt goal, uint64_t used) {
  if (goal.isConstant())
    return goal.getAddend() >= 0;
  goal = tighten(goal);
  if (!goal.isKnown() || stepsLeft == 0)
    return false;
  --stepsLeft;

  for (SymInt known : assumptions)
    if (known.hasSameTerms(goal) && known.getAddend() <= goal.getAddend())
      return true;
  Term newest = goal.getTerms().back();
  if (proveByDefinition(goal, newest, used))
    return true;
  for (auto [i, known] : llvm::enumerate(assumptions.take_front(64))) {
    uint64_t bit = uint64_t(1) << i;
    if (!(used & bit) && proveWith(goal, newest, known, used | bit))
      return true;
  }
  return false;
}

bool Prover::proveByDefinition(SymInt goal, Term newest, uint64_t used) {
  const Atom &atom = *newest.atom;
  bool needsLowerBound = newest.coefficient > 0;
  auto proveFor = [&](SymInt bound) {
    return bound.isKnown() &&
           prove(goal + (bound - atom.value) * newest.coefficient, used);
  };
  if (proveFor(needsLowerBound ? atom.lower : atom.upper) ||
      proveFor(atom.definition))
    return true;

  if (atom.kind == Atom::Kind::Min)
    return needsLowerBound ? llvm::all_of(atom.operands, proveFor)
                           : llvm::any_of(atom.operands, proveFor);
  if (atom.kind == Atom::Kind::FloorDiv && atom.operands[1].isConstant()) {
    SymInt remainder = atom.operands[0] - atom.value * atom.operands[1];
    return proveWith(
        goal, newest,
        needsLowerBound ? atom.operands[1] - 1 - remainder : remainder, used);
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
  value = tighten(value);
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
