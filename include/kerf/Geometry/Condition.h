//===- Condition.h - Boolean combinations of inequalities -------*- C++ -*-===//

#ifndef KERF_GEOMETRY_CONDITION_H
#define KERF_GEOMETRY_CONDITION_H

#include "kerf/Geometry/Box.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SetVector.h"

#include <functional>
#include <vector>

namespace mlir::kerf {

/// A statement about symbols: inequalities joined by "and" and "or". Constant
/// parts are folded away. Nothing can be proved of an inequality on the unknown
/// value, or of its negation.
class Condition {
public:
  enum class Kind : uint8_t { NonNegative, All, Any };

  explicit Condition(bool holds = true) : kind(holds ? Kind::All : Kind::Any) {}

  static Condition nonNegative(SymInt value);
  static Condition atMost(SymInt lhs, SymInt rhs) {
    return nonNegative(rhs - lhs);
  }
  static Condition less(SymInt lhs, SymInt rhs) {
    return nonNegative(rhs - lhs - 1);
  }
  static Condition equal(SymInt lhs, SymInt rhs) {
    return atMost(lhs, rhs) & atMost(rhs, lhs);
  }
  static Condition different(SymInt lhs, SymInt rhs) {
    return less(lhs, rhs) | less(rhs, lhs);
  }

  Kind getKind() const { return kind; }
  /// What a NonNegative condition bounds.
  SymInt getValue() const { return value; }
  /// What an All or an Any joins. No part has the kind of the whole.
  ArrayRef<Condition> getParts() const { return parts; }
  /// The parts of an All, or else the condition itself.
  ArrayRef<Condition> getConjuncts() const {
    return kind == Kind::All ? getParts() : ArrayRef(*this);
  }

  /// Whether the condition has folded to a constant.
  bool isTrue() const { return kind == Kind::All && parts.empty(); }
  bool isFalse() const { return kind == Kind::Any && parts.empty(); }

  Condition operator!() const;
  Condition &operator&=(Condition other) {
    return join(Kind::All, std::move(other));
  }
  Condition &operator|=(Condition other) {
    return join(Kind::Any, std::move(other));
  }
  friend Condition operator&(Condition lhs, Condition rhs) {
    return std::move(lhs &= std::move(rhs));
  }
  friend Condition operator|(Condition lhs, Condition rhs) {
    return std::move(lhs |= std::move(rhs));
  }

  /// Adds to `facts` the conjuncts that are single inequalities.
  void addTo(Facts &facts) const;

private:
  Condition &join(Kind by, Condition other);

  Kind kind;
  SymInt value;
  std::vector<Condition> parts;
};

/// Replaces symbols by values, and brings the result back to normal form. What
/// is nested very deeply becomes the unknown value.
class Substitution {
public:
  /// `replace` is asked once about each symbol that has not been `set`. Without
  /// it, those symbols stay.
  explicit Substitution(std::function<SymInt(const Atom *)> replace = nullptr)
      : replace(std::move(replace)) {}

  /// Must precede the first substitution into a value that holds `symbol`.
  void set(const Atom *symbol, SymInt value) { replaced[symbol] = value; }

  SymInt operator()(SymInt value);
  Box operator()(BoxRef box);
  Condition operator()(const Condition &condition);

private:
  SymInt rebuild(const Atom *atom);

  std::function<SymInt(const Atom *)> replace;
  llvm::SmallDenseMap<const Atom *, SymInt, 8> replaced;
  unsigned depth = 0;
};

/// The symbols on which some values depend, up to a fixed number of atoms.
class SymbolSet {
public:
  /// With `throughBounds`, a symbol depends on the symbols of its bounds.
  explicit SymbolSet(bool throughBounds = true)
      : throughBounds(throughBounds) {}

  void add(SymInt value);
  void add(const Condition &condition);

  /// Whether the limit was not reached.
  bool isComplete() const;
  /// Oldest first, so that each follows the symbols of its bounds.
  SmallVector<const Atom *, 8> getSymbols() const;
  /// All the atoms that were passed, symbols included.
  ArrayRef<const Atom *> getAtoms() const { return atoms.getArrayRef(); }

private:
  llvm::SmallSetVector<const Atom *, 16> atoms;
  bool throughBounds;
};

/// The condition under which `isInBounds(span, extent)` does not hold.
Condition leavesBounds(Span span, SymInt extent);

/// Where two boxes have a position in common.
struct Meeting {
  /// They do if some values of the `indices` make this hold.
  Condition condition;
  /// New symbols, each at least 0, that count along strided spans.
  SmallVector<const Atom *, 2> indices;
  /// The position, for such values.
  Shape position;
};
Meeting getMeeting(BoxRef lhs, BoxRef rhs, SymContext &context);

} // namespace mlir::kerf

#endif // KERF_GEOMETRY_CONDITION_H
