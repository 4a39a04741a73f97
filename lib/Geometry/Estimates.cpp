//===- Estimates.cpp - Constant ranges and samples of SymInts -------------===//

#include "Estimates.h"

#include "llvm/Support/CheckedArithmetic.h"
#include "llvm/Support/MathExtras.h"

#include <algorithm>

using namespace mlir;
using namespace mlir::kerf;

static const EstimatedAtom &getEstimates(const Atom *atom) {
  return *static_cast<const EstimatedAtom *>(atom);
}

/// Adds `value * factor` to `sum`, unless that overflows.
static bool addProduct(int64_t &sum, int64_t value, int64_t factor) {
  int64_t product = 0;
  return !llvm::MulOverflow(value, factor, product) &&
         !llvm::AddOverflow(sum, product, sum);
}

ConstantRange kerf::getRange(ArrayRef<Term> terms, int64_t addend) {
  ConstantRange sum{addend, addend};
  bool hasMin = true, hasMax = true;
  for (auto [atom, coefficient] : terms) {
    auto [low, high] = getEstimates(atom).range;
    bool hasLow = low != INT64_MIN, hasHigh = high != INT64_MAX;
    if (coefficient < 0) {
      std::swap(low, high);
      std::swap(hasLow, hasHigh);
    }
    hasMin = hasMin && hasLow && addProduct(sum.min, low, coefficient);
    hasMax = hasMax && hasHigh && addProduct(sum.max, high, coefficient);
    if (!hasMin && !hasMax)
      break;
  }
  return {hasMin ? sum.min : INT64_MIN, hasMax ? sum.max : INT64_MAX};
}

ConstantRange kerf::getRange(SymInt value) {
  return value.isKnown() ? getRange(value.getTerms(), value.getAddend())
                         : ConstantRange();
}

std::optional<int64_t> kerf::getSample(ArrayRef<Term> terms, int64_t addend,
                                       Sample sample) {
  for (auto [atom, coefficient] : terms) {
    std::optional<int64_t> value = getEstimates(atom).samples[size_t(sample)];
    if (!value || !addProduct(addend, *value, coefficient))
      return std::nullopt;
  }
  return addend;
}

std::optional<int64_t> kerf::getSample(SymInt value, Sample sample) {
  if (!value.isKnown())
    return std::nullopt;
  return getSample(value.getTerms(), value.getAddend(), sample);
}

static ConstantRange findRange(const Atom &atom) {
  ConstantRange range = getRange(atom.definition);
  if (atom.kind == Atom::Kind::Min) {
    range.min = INT64_MAX;
    for (SymInt operand : atom.operands) {
      auto [min, max] = getRange(operand);
      range = {std::min(range.min, min), std::min(range.max, max)};
    }
  } else if (atom.kind == Atom::Kind::FloorDiv &&
             atom.operands[1].isConstant()) {
    auto [min, max] = getRange(atom.operands[0]);
    int64_t divisor = atom.operands[1].getAddend();
    range = {min == INT64_MIN ? min : llvm::divideFloorSigned(min, divisor),
             max == INT64_MAX ? max : llvm::divideFloorSigned(max, divisor)};
  }
  return {std::max(range.min, getRange(atom.lower).min),
          std::min(range.max, getRange(atom.upper).max)};
}

static std::optional<int64_t> pickSample(const Atom &symbol, Sample sample) {
  constexpr int64_t kLarge = int64_t(1) << 24;
  std::optional<int64_t> lower = getSample(symbol.lower, sample);
  std::optional<int64_t> upper = getSample(symbol.upper, sample);
  if (lower.has_value() != symbol.lower.isKnown() ||
      upper.has_value() != symbol.upper.isKnown() ||
      (lower && upper && *lower > *upper))
    return std::nullopt;

  int64_t scatter = (symbol.id * 0x9E3779B1U) >> 28;
  int64_t slack = 0;
  switch (sample) {
  case Sample::Least:
    break;
  case Sample::Large:
    slack = upper ? 0 : kLarge;
    break;
  case Sample::Roomy:
    slack = upper || !lower ? 0 : kLarge;
    break;
  case Sample::Last:
    if (upper)
      return upper;
    slack = scatter + (lower ? kLarge : 1);
    break;
  case Sample::Small:
    slack = scatter - (lower ? 0 : 4);
  }
  std::optional<int64_t> value = llvm::checkedAdd(lower.value_or(0), slack);
  return value && upper ? std::min(value, upper) : value;
}

static std::optional<int64_t> findSample(const Atom &atom, Sample sample) {
  if (atom.kind == Atom::Kind::Symbol)
    return atom.definition.isKnown() ? getSample(atom.definition, sample)
                                     : pickSample(atom, sample);
  std::optional<int64_t> result = getSample(atom.operands.front(), sample);
  for (SymInt operand : atom.operands.drop_front()) {
    std::optional<int64_t> next = getSample(operand, sample);
    if (!result || !next || (atom.kind == Atom::Kind::FloorDiv && *next <= 0))
      return std::nullopt;
    if (atom.kind == Atom::Kind::Min)
      result = std::min(result, next);
    else if (atom.kind == Atom::Kind::FloorDiv)
      result = llvm::divideFloorSigned(*result, *next);
    else
      result = llvm::checkedMul(*result, *next);
  }
  return result;
}

EstimatedAtom::EstimatedAtom(const Atom &atom)
    : Atom(atom), range(findRange(atom)) {
  for (Sample sample : kSamples)
    samples[size_t(sample)] = findSample(atom, sample);
}
