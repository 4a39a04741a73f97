//===- Amount.cpp - Polynomials over unknown sizes ------------------------===//

#include "Amount.h"

#include "../Buffers/Bytes.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MathExtras.h"

#include <cmath>

using namespace mlir;
using namespace mlir::kerf::cost;

bool Unknown::operator<(const Unknown &other) const {
  return std::tie(name, varies, identity) <
         std::tie(other.name, other.varies, other.identity);
}

void Amount::add(Term term) {
  auto same = llvm::find_if(terms, [&](const Term &own) {
    return std::is_permutation(own.factors.begin(), own.factors.end(),
                               term.factors.begin(), term.factors.end());
  });
  if (same == terms.end()) {
    if (term.coefficient != 0)
      terms.push_back(std::move(term));
    return;
  }
  if (llvm::AddOverflow(same->coefficient, term.coefficient, same->coefficient))
    overflowed = true;
  if (same->coefficient == 0)
    terms.erase(same);
}

Amount Amount::operator+(const Amount &other) const {
  Amount sum = *this;
  if (llvm::AddOverflow(constant, other.constant, sum.constant) ||
      other.overflowed)
    sum.overflowed = true;
  for (const Term &term : other.terms)
    sum.add(term);
  return sum;
}

Amount Amount::operator*(const Amount &other) const {
  if (getNumber() == 0 || other.getNumber() == 0)
    return 0;
  Amount product;
  product.overflowed = overflowed || other.overflowed;
  auto times = [&](int64_t left, int64_t right) {
    int64_t result = 0;
    if (llvm::MulOverflow(left, right, result))
      product.overflowed = true;
    return result;
  };
  product.constant = times(constant, other.constant);
  for (const Term &left : terms) {
    for (const Term &right : other.terms) {
      Term term{times(left.coefficient, right.coefficient), left.factors};
      llvm::append_range(term.factors, right.factors);
      product.add(std::move(term));
    }
    product.add({times(left.coefficient, other.constant), left.factors});
  }
  for (const Term &right : other.terms)
    product.add({times(constant, right.coefficient), right.factors});
  return product;
}

std::optional<int64_t> Amount::getNumber() const {
  if (overflowed || !terms.empty())
    return std::nullopt;
  return constant;
}

LoopMask Amount::getVariation() const {
  LoopMask mask = 0;
  for (const Term &term : terms)
    for (const Unknown *factor : term.factors)
      mask |= factor->varies;
  return mask;
}

size_t Amount::getLength() const {
  size_t length = 0;
  for (const Term &term : terms)
    for (const Unknown *factor : term.factors)
      length += factor->name.size();
  return length;
}

double Amount::getWeight() const {
  auto weight = static_cast<double>(constant);
  for (const Term &term : terms)
    weight += static_cast<double>(term.coefficient);
  return weight;
}

double Amount::guess() const {
  auto sum = static_cast<double>(constant);
  for (const Term &term : terms)
    sum += std::ldexp(double(term.coefficient), 10 * int(term.factors.size()));
  return std::max(sum, 0.0);
}

kerf::CostQuantity Amount::toBytes() const {
  auto isLarge = [](int64_t number) {
    return llvm::AbsoluteValue(number) >= 1024;
  };
  bool needsUnits = !overflowed && (isLarge(constant) ||
                                    llvm::any_of(terms, [&](const Term &term) {
                                      return isLarge(term.coefficient);
                                    }));
  return {getNumber(), str(),
          needsUnits ? print(/*withUnits=*/true) : str() + " bytes"};
}

/// The unknown that most terms have, if two do.
const Unknown *Amount::findCommonFactor() const {
  llvm::MapVector<const Unknown *, unsigned> counts;
  for (const Term &term : terms)
    for (auto [position, factor] : llvm::enumerate(term.factors))
      if (!llvm::is_contained(ArrayRef(term.factors).take_front(position),
                              factor))
        ++counts[factor];
  auto *most = llvm::max_element(counts, llvm::less_second());
  return most != counts.end() && most->second > 1 ? most->first : nullptr;
}

std::string Amount::print(bool withUnits) const {
  if (overflowed)
    return "overflow";
  std::string text;
  Amount rest = *this;
  while (const Unknown *common = rest.findCommonFactor()) {
    Amount quotient;
    for (Term &term : std::exchange(rest.terms, {})) {
      auto *found = llvm::find(term.factors, common);
      if (found == term.factors.end()) {
        rest.terms.push_back(term);
        continue;
      }
      term.factors.erase(found);
      if (term.factors.empty())
        quotient.constant = term.coefficient;
      else
        quotient.terms.push_back(term);
    }
    text += (text.empty() ? "" : " + ") + common->name + " * (" +
            quotient.print(withUnits) + ")";
  }
  auto append = [&](const Term &term) {
    bool negative = term.coefficient < 0;
    if (!text.empty())
      text += negative ? " - " : " + ";
    else if (negative)
      text += "-";
    SmallVector<std::string> parts;
    uint64_t magnitude = llvm::AbsoluteValue(term.coefficient);
    if (withUnits)
      parts.push_back(formatBytes(double(magnitude)));
    else if (magnitude != 1 || term.factors.empty())
      parts.push_back(std::to_string(magnitude));
    for (const Unknown *factor : term.factors)
      parts.push_back(factor->name);
    text += llvm::join(parts, " * ");
  };
  for (const Term &term : rest.terms)
    append(term);
  if (constant != 0 || text.empty())
    append({constant, {}});
  return text;
}
