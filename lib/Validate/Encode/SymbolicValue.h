//===- SymbolicValue.h - What an SSA value holds, on any input --*- C++ -*-===//

#ifndef KERF_LIB_VALIDATE_ENCODE_SYMBOLICVALUE_H
#define KERF_LIB_VALIDATE_ENCODE_SYMBOLICVALUE_H

#include "Validate/Smt/Term.h"
#include "mlir/IR/BuiltinTypes.h"

namespace mlir::kerf::validate {

/// An integer is its signed value, so a true `i1` is -1. All else is a token.
struct SymbolicElement {
  Term value;
  /// False also for a poison element, which refines and is refined alike.
  Term specified;

  static SymbolicElement get(Term value);

  TermList getParts() const { return {value, specified}; }
  bool operator==(const SymbolicElement &other) const {
    return value == other.value && specified == other.specified;
  }
};

SymbolicElement substitute(SymbolicElement element, ArrayRef<Term> from,
                           ArrayRef<Term> to);
SymbolicElement ite(Term condition, SymbolicElement a, SymbolicElement b);
Term refines(SymbolicElement before, SymbolicElement after);

/// Must make no fresh symbol, since it runs at any later time.
using ElementFunction = std::function<SymbolicElement(ArrayRef<Term>)>;

/// Elements as a function of their position, evaluated on demand. Contents are
/// unique, so the parts that two programs share are compared by address.
struct Contents {
  Contents(ElementFunction function, bool dense)
      : function(std::move(function)), dense(dense) {}

  ElementFunction function;
  /// Whether every element is known to be specified.
  bool dense;
  mutable DenseMap<const void *, SymbolicElement> known;
};

/// A tensor, a vector of fixed size, or a scalar, which has an empty shape.
struct SymbolicValue {
  /// An invalid view or a poison scalar, whose shape and elements mean nothing.
  Term poison;
  TermList shape;
  /// Every element, if `contents` is null.
  SymbolicElement uniform;
  const Contents *contents = nullptr;
  /// A tensor of unknown rank is a token, until it is cast. This is its type.
  UnrankedTensorType unranked = {};
  /// Whether its type is known not to be a tensor, so that poison is no worse
  /// than an unspecified element.
  bool isScalar = false;

  SymbolicElement at(ArrayRef<Term> position) const;
  Term getScalar() const { return uniform.value; }
  /// A scalar as an element of something else.
  SymbolicElement getElement() const;
  bool isDense() const;
  bool hasContentsOf(const SymbolicValue &other) const;
  void addContentsTo(Key &key) const;
  void addTo(Key &key) const;
};

using SymbolicValues = SmallVector<SymbolicValue, 2>;

bool areDense(ArrayRef<SymbolicValue> values);

/// Whether a value of `type` has a shape of known rank.
bool hasShape(Type type);
/// The elements' type if `hasShape(type)`, else `type`.
Type getLaneType(Type type);
Sort getSort(Type laneType);
/// What a signed integer of `width` bits can hold.
Interval getRange(unsigned width);
Interval getRange(Type laneType);

/// The arena of symbolic values, and what can be done with any of them.
class Values {
public:
  explicit Values(Terms &terms) : terms(terms) {}

  SymbolicValue getScalar(Term value) const;
  SymbolicValue getUniform(ArrayRef<Term> shape, SymbolicElement element) const;
  SymbolicElement getUnspecified(Type laneType);

  /// `key` must determine `function`.
  SymbolicValue get(Term poison, ArrayRef<Term> shape, const Key &key,
                    bool dense, ElementFunction function);
  /// A value whose elements are applications of `symbol`, and of its flag
  /// unless it is `dense`.
  SymbolicValue getApplied(ArrayRef<Term> shape, const Symbol &symbol,
                           ArrayRef<Term> leadingArguments = {},
                           bool dense = true);

  Symbol &getSpecifiedFlag(const Symbol &symbol);

  /// Any valid value of `type`.
  SymbolicValue getFresh(StringRef name, Type type, bool dense = true);
  /// The value of `type` that the token `handle` stands for.
  SymbolicValue getNamed(Term handle, Type type, bool dense = true);
  Term getFreshSize(StringRef name);

  /// `value` as one of `type`: invalid if the static sizes differ. A vector is
  /// poison only in its lanes.
  SymbolicValue conform(SymbolicValue value, Type type);
  Term getRank(const SymbolicValue &value);
  Term getSize(Term handle, Term axis);

  SymbolicValue select(Term condition, const SymbolicValue &a,
                       const SymbolicValue &b);

  /// A position that stands for all in `shape`. It may only occur in a goal.
  TermList getPoint(ArrayRef<Term> shape);
  Term isInside(ArrayRef<Term> position, ArrayRef<Term> shape) const;
  Term areEqual(ArrayRef<Term> a, ArrayRef<Term> b) const;
  Term isNotEmpty(ArrayRef<Term> shape) const;

  /// Goals about all elements. They hold of poison.
  Term refines(const SymbolicValue &before, const SymbolicValue &after);
  Term isDense(const SymbolicValue &value);

  Terms &terms;

private:
  SymbolicValue spreadPoison(const SymbolicValue &value);

  std::deque<Contents> contents;
  DenseMap<const void *, const Contents *> contentsByKey;
};

} // namespace mlir::kerf::validate

#endif // KERF_LIB_VALIDATE_ENCODE_SYMBOLICVALUE_H
