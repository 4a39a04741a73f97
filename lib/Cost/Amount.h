//===- Amount.h - Polynomials over unknown sizes ----------------*- C++ -*-===//

#ifndef KERF_LIB_COST_AMOUNT_H
#define KERF_LIB_COST_AMOUNT_H

#include "kerf/Cost/Cost.h"

#include <set>

namespace mlir::kerf::cost {

/// One bit for each depth of loop nesting.
using LoopMask = uint64_t;

/// An integer that is not known.
struct Unknown {
  std::string name;
  /// The loops in which fixing the iteration might make it known.
  LoopMask varies = 0;
  /// Tells apart unknowns that have the same name.
  const void *identity = nullptr;

  bool operator<(const Unknown &other) const;
};

/// A polynomial with integer coefficients.
class Amount {
public:
  Amount(int64_t constant = 0) : constant(constant) {}
  explicit Amount(const Unknown &unknown) : terms{{1, {&unknown}}} {}

  Amount operator+(const Amount &other) const;
  Amount operator-(const Amount &other) const { return *this + other * -1; }
  Amount operator*(const Amount &other) const;
  Amount &operator+=(const Amount &other) { return *this = *this + other; }
  bool operator==(const Amount &other) const {
    return constant == other.constant && overflowed == other.overflowed &&
           terms == other.terms;
  }
  bool operator!=(const Amount &other) const { return !(*this == other); }

  std::optional<int64_t> getNumber() const;
  /// The characters in the names of all its unknowns.
  size_t getLength() const;
  LoopMask getVariation() const;
  /// The sum of the coefficients, by which formulas are ordered.
  double getWeight() const;
  /// The value if each unknown is 1,024, but not below 0.
  double guess() const;
  /// Whether it needs no parentheses as a factor.
  bool isProduct() const { return terms.size() + (constant != 0) <= 1; }
  /// With common factors taken out.
  std::string str() const { return print(/*withUnits=*/false); }
  CostQuantity toQuantity() const { return {getNumber(), str()}; }
  CostQuantity toBytes() const;

private:
  struct Term {
    int64_t coefficient;
    SmallVector<const Unknown *, 2> factors;
    bool operator==(const Term &other) const {
      return coefficient == other.coefficient && factors == other.factors;
    }
  };
  void add(Term term);
  const Unknown *findCommonFactor() const;
  std::string print(bool withUnits) const;

  int64_t constant = 0;
  /// Set once a coefficient has left 64 bits.
  bool overflowed = false;
  std::vector<Term> terms;
};

/// Owns the unknowns that amounts point to.
class Unknowns {
public:
  Amount get(Unknown unknown) {
    return Amount(*known.insert(std::move(unknown)).first);
  }

private:
  std::set<Unknown> known;
};

} // namespace mlir::kerf::cost

#endif // KERF_LIB_COST_AMOUNT_H
