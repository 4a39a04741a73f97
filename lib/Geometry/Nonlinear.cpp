//===- Nonlinear.cpp - Normal forms of minima and quotients ---------------===//

#include "SymAccess.h"
#include "kerf/Geometry/Facts.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Support/MathExtras.h"

#include <numeric>

using namespace mlir;
using namespace mlir::kerf;
using kerf::detail::SymAccess;

/// An order that adding the same value to both sides does not change.
static bool comesFirst(SymInt lhs, SymInt rhs) {
  SymInt gap = rhs - lhs;
  return gap.getTerms().empty() ? gap.getAddend() > 0
                                : gap.getTerms().back().coefficient > 0;
}

/// Appends `value`, or its alternatives if it is itself a minimum.
static void appendAlternatives(SymInt value, SmallVectorImpl<SymInt> &list) {
  constexpr size_t kMaxAlternatives = 6;
  ArrayRef<Term> terms = value.getTerms();
  const Atom *last = terms.empty() ? nullptr : terms.back().atom;
  if (!last || last->kind != Atom::Kind::Min || terms.back().coefficient != 1 ||
      list.size() + last->operands.size() > kMaxAlternatives)
    return list.push_back(value);
  for (SymInt operand : last->operands)
    list.push_back(value - last->value + operand);
}

SymInt kerf::minOf(ArrayRef<SymInt> values) {
  assert(!values.empty() && "the least of nothing");
  SmallVector<SymInt, 4> alternatives;
  for (SymInt value : values)
    appendAlternatives(value, alternatives);

  Facts facts;
  SmallVector<SymInt, 4> kept;
  for (SymInt value : alternatives) {
    if (!value.isKnown())
      return value;
    if (llvm::any_of(
            kept, [&](SymInt old) { return facts.provesAtMost(old, value); }))
      continue;
    llvm::erase_if(kept,
                   [&](SymInt old) { return facts.provesAtMost(value, old); });
    kept.insert(
        llvm::find_if(kept, [&](SymInt old) { return comesFirst(value, old); }),
        value);
  }
  // min(a, b) = a + min(0, b - a), so that min(i + 4, n) - i and min(4, n - i)
  // have one form.
  SymInt first = kept.front();
  if (kept.size() == 1)
    return first;
  if (llvm::all_of(kept,
                   [&](SymInt value) { return value.hasSameTerms(first); }))
    return SymInt::unknown(); // Their difference overflows.
  for (SymInt &value : kept)
    value = value - first;
  return first + SymAccess::getAtom(Atom::Kind::Min, kept);
}

SymInt kerf::maxOf(ArrayRef<SymInt> values) {
  return -minOf(llvm::map_to_vector(values, [](SymInt v) { return -v; }));
}

SymInt kerf::floorDiv(SymInt dividend, SymInt divisor) {
  if (!divisor.isConstant())
    return SymAccess::getAtom(Atom::Kind::FloorDiv, {dividend, divisor});
  int64_t by = divisor.getAddend();
  if (by <= 0 || !dividend.isKnown())
    return SymInt::unknown();

  // Take out whole multiples of the divisor, then cancel common factors.
  SymInt whole = llvm::divideFloorSigned(dividend.getAddend(), by);
  for (Term term : dividend.getTerms())
    if (term.coefficient % by == 0)
      whole = whole + term.atom->value * (term.coefficient / by);
  SymInt rest = dividend - whole * by;
  if (rest.isConstant())
    return whole;
  int64_t factor = std::gcd(getCommonFactor(rest), by);
  rest = divideExactly(rest - rest.getAddend() % factor, factor);
  by /= factor;

  Facts facts;
  bool nonNegative = facts.provesNonNegative(rest);
  if (nonNegative && facts.provesLess(rest, by))
    return whole;
  return whole + SymAccess::getAtom(Atom::Kind::FloorDiv, {rest, by},
                                    nonNegative ? 0 : SymInt::unknown());
}

SymInt kerf::ceilDiv(SymInt dividend, SymInt divisor) {
  return floorDiv(dividend + divisor - 1, divisor);
}

SymInt kerf::floorMod(SymInt dividend, SymInt divisor) {
  return dividend - floorDiv(dividend, divisor) * divisor;
}

static SymInt substitute(SymInt value,
                         function_ref<int64_t(const Atom *)> symbols) {
  SymInt result = value.isKnown() ? value.getAddend() : value;
  for (auto [atom, coefficient] : value.getTerms()) {
    auto operands = llvm::map_to_vector(
        atom->operands, [&](SymInt each) { return substitute(each, symbols); });
    SymInt number = 1;
    switch (atom->kind) {
    case Atom::Kind::Symbol:
      number = symbols(atom);
      break;
    case Atom::Kind::Min:
      number = minOf(operands);
      break;
    case Atom::Kind::FloorDiv:
      number = floorDiv(operands[0], operands[1]);
      break;
    case Atom::Kind::Product:
      for (SymInt factor : operands)
        number = number * factor;
      break;
    }
    result = result + number * coefficient;
  }
  return result;
}

std::optional<int64_t>
kerf::evaluate(SymInt value, function_ref<int64_t(const Atom *)> symbols) {
  return substitute(value, symbols).getConstant();
}
