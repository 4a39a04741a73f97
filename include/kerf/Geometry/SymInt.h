//===- SymInt.h - Symbolic integers in a normal form ------------*- C++ -*-===//
//
// A SymInt is a constant plus a sum of atoms with integer coefficients. Sums
// are uniqued, so most questions about two of them are a pointer comparison and
// a subtraction of constants.
//
//===----------------------------------------------------------------------===//

#ifndef KERF_GEOMETRY_SYMINT_H
#define KERF_GEOMETRY_SYMINT_H

#include "mlir/Support/LLVM.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/Hashing.h"
#include "llvm/Support/MathExtras.h"

#include <cstdint>
#include <memory>
#include <optional>

namespace mlir::kerf {

struct Atom;
class SymContext;

namespace detail {
struct Sum;
struct SymAccess;
} // namespace detail

/// An atom times a coefficient other than zero.
struct Term {
  const Atom *atom;
  int64_t coefficient;

  bool operator==(const Term &other) const {
    return atom == other.atom && coefficient == other.coefficient;
  }
  bool operator!=(const Term &other) const { return !(*this == other); }
};

/// A mathematical integer. Arithmetic that would overflow 64 bits, or grow too
/// many terms, gives the unknown value, about which nothing can be proved.
/// Values from different SymContexts must not be mixed.
class SymInt {
public:
  /*implicit*/ SymInt(int64_t constant = 0) : constant(constant) {}
  static SymInt unknown();

  bool isKnown() const;
  bool isConstant() const { return !sum; }
  std::optional<int64_t> getConstant() const {
    return sum ? std::nullopt : std::optional(constant);
  }

  /// The terms, oldest atom first, and what is added to them.
  ArrayRef<Term> getTerms() const;
  int64_t getAddend() const { return constant; }
  int64_t getCoefficient(const Atom *atom) const;

  /// Whether the two differ by a constant.
  bool hasSameTerms(SymInt other) const {
    return sum == other.sum && (!sum || isKnown());
  }

  /// Whether the normal forms are the same. The unknown value equals nothing.
  /// Values with different forms may still be equal: see Facts.
  bool operator==(SymInt other) const {
    return constant == other.constant && hasSameTerms(other);
  }
  bool operator!=(SymInt other) const { return !(*this == other); }
  friend bool operator==(int64_t lhs, SymInt rhs) {
    return rhs.operator==(lhs);
  }
  friend bool operator!=(int64_t lhs, SymInt rhs) {
    return !rhs.operator==(lhs);
  }

  /// This plus `other` times `factor`. The least int64_t counts as an overflow,
  /// so that every result can be negated.
  SymInt addScaled(SymInt other, int64_t factor) const {
    SymInt result = *this;
    int64_t product = 0;
    if (llvm::MulOverflow(other.constant, factor, product) ||
        llvm::AddOverflow(constant, product, result.constant) ||
        result.constant == INT64_MIN)
      return unknown();
    return other.sum ? result.addScaledTerms(other, factor) : result;
  }
  SymInt multiply(SymInt other) const;

  /// Prints as in `2*s0 + min(0, s1 - 4) + 1`. A symbol is named by its id, and
  /// the unknown value is `?`.
  void print(raw_ostream &os) const;
  void dump() const;
  friend raw_ostream &operator<<(raw_ostream &os, SymInt value) {
    value.print(os);
    return os;
  }

  friend llvm::hash_code hash_value(SymInt value) { // NOLINT: LLVM's name.
    return llvm::hash_combine(value.sum, value.constant);
  }

private:
  SymInt addScaledTerms(SymInt other, int64_t factor) const;

  friend struct detail::SymAccess;
  const detail::Sum *sum = nullptr;
  int64_t constant;
};

/// A part of a SymInt that is not linear in other atoms.
struct Atom {
  enum class Kind : uint8_t {
    /// An integer of which only `lower`, `upper` and `definition` are known.
    Symbol,
    /// The least of the operands.
    Min,
    /// The first operand over the second, rounded down.
    FloorDiv,
    /// The product of the operands, each of which is a single atom.
    Product,
  };

  Kind kind;
  /// Counts the atoms of a context. An atom refers only to those before it.
  unsigned id;
  ArrayRef<SymInt> operands;
  /// Inclusive bounds, each of which may be unknown.
  SymInt lower, upper;
  /// This atom as a value.
  SymInt value;
  /// What the symbol stands for, if it is an abbreviation. Only Facts looks
  /// through it, since a chain of definitions may be of any length.
  SymInt definition = SymInt::unknown();
};

/// Owns the atoms and sums that SymInts refer to. Not thread-safe.
class SymContext {
public:
  SymContext();
  ~SymContext();

  /// Returns a new integer between the inclusive bounds.
  SymInt createSymbol(SymInt lower = SymInt::unknown(),
                      SymInt upper = SymInt::unknown());

  /// Returns `value` with one symbol in place of all its terms. Equal terms get
  /// the same symbol.
  SymInt abbreviate(SymInt value);

private:
  friend struct detail::SymAccess;
  struct Storage;
  std::unique_ptr<Storage> storage;
};

inline SymInt operator+(SymInt lhs, SymInt rhs) {
  return lhs.addScaled(rhs, 1);
}
inline SymInt operator-(SymInt lhs, SymInt rhs) {
  return lhs.addScaled(rhs, -1);
}
inline SymInt operator-(SymInt value) { return SymInt().addScaled(value, -1); }
inline SymInt operator*(SymInt lhs, SymInt rhs) {
  return rhs.isConstant() ? SymInt().addScaled(lhs, rhs.getAddend())
                          : lhs.multiply(rhs);
}

/// The least or greatest of one or more values.
SymInt minOf(ArrayRef<SymInt> values);
SymInt maxOf(ArrayRef<SymInt> values);

/// Division and remainder as affine maps define them. A constant divisor that
/// is not positive gives the unknown value.
SymInt floorDiv(SymInt dividend, SymInt divisor);
SymInt ceilDiv(SymInt dividend, SymInt divisor);
SymInt floorMod(SymInt dividend, SymInt divisor);

/// A value that gives `dividend` when multiplied by `divisor`, or the unknown
/// value if the normal forms show none.
SymInt divideExactly(SymInt dividend, SymInt divisor);

/// The greatest common divisor of the coefficients; 0 for a constant.
int64_t getCommonFactor(SymInt value);

/// Computes `value` from the values of its symbols. Fails on overflow and on a
/// divisor that is not positive.
std::optional<int64_t> evaluate(SymInt value,
                                function_ref<int64_t(const Atom *)> symbols);

} // namespace mlir::kerf

#endif // KERF_GEOMETRY_SYMINT_H
