//===- Term.h - Formulas over unbounded integers ----------------*- C++ -*-===//
//
// Terms are unique in their arena and simplify as they are built: an integer
// term is a polynomial in normal form with a known range. Most goals therefore
// fold to `true`, and never reach the solver. An arena that does not normalize
// only evaluates constants.
//
//===----------------------------------------------------------------------===//

#ifndef KERF_LIB_VALIDATE_SMT_TERM_H
#define KERF_LIB_VALIDATE_SMT_TERM_H

#include "mlir/Support/LLVM.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/DynamicAPInt.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Allocator.h"

#include <chrono>
#include <deque>
#include <functional>
#include <optional>
#include <string>

namespace mlir::kerf::validate {

using Integer = llvm::DynamicAPInt;
using Clock = std::chrono::steady_clock;

/// A token can only be compared: a float, a memref, the effects so far.
enum class Sort { Bool, Int, Token };

/// Bounds that hold under every interpretation.
struct Interval {
  std::optional<Integer> min, max;

  bool contains(const Interval &other) const;
};

class Terms;
struct TermNode;

class Term {
public:
  Term(const TermNode *node = nullptr) : node(node) {}

  const TermNode *operator->() const { return node; }
  const TermNode *get() const { return node; }
  /// Whether both are the same term. `equal` builds the formula.
  bool operator==(const Term &other) const { return node == other.node; }
  bool operator!=(const Term &other) const { return node != other.node; }

  bool isNull() const { return !node; }
  bool isTrue() const;
  bool isFalse() const;
  bool isConstant() const;
  bool is(int64_t number) const;

private:
  const TermNode *node;
};

using TermList = SmallVector<Term, 4>;

/// An uninterpreted constant or function.
struct Symbol {
  std::string name;
  Sort sort = Sort::Int;
  Interval range;
  unsigned id = 0;
  /// Orders the fresh symbols by creation. Shared ones have age 0.
  unsigned age = 0;
  bool commutative = false;
  /// Set if it is commutative and associative, for arguments in its range.
  Term neutral;
  /// What it gives for two of the same, as a product does for padding.
  Term absorbing;
  /// What a `Sample` takes it for, if one value makes most programs defined.
  std::optional<int64_t> typical;
  /// What an application equals, if that is known. It can be set after the
  /// symbol is used, which is how a loop invariant reaches the loop's body.
  std::function<Term(ArrayRef<Term>)> definition;
  /// Gives the constant that an application to constants equals, or null.
  std::function<Term(ArrayRef<Term>)> evaluate;
  /// Whether the solver should first try without the definition.
  bool costly = false;
};

struct TermNode {
  enum class Kind {
    Constant,
    Apply,
    Not,
    And,
    Ite,
    /// Of two tokens, unless the arena does not normalize.
    Equal,
    IsZero,
    IsNotNegative,
    /// `constant` plus `coefficients` times `operands`.
    Sum,
    Product,
    /// Rounds down. Division by zero gives some integer.
    Quotient,
    /// Of a count, an init, a step and the two variables that it binds in that.
    Fold,
  };

  /// The operands that hold no variable which this node binds.
  ArrayRef<Term> getFreeOperands() const {
    return ArrayRef(operands).drop_back(kind == Kind::Fold ? 3 : 0);
  }

  Kind kind = Kind::Constant;
  Sort sort = Sort::Int;
  const Symbol *symbol = nullptr;
  TermList operands;
  SmallVector<Integer, 1> coefficients;
  Integer constant;

  Terms *terms = nullptr;
  unsigned id = 0, hash = 0, depth = 0;
  /// Of the youngest symbol in the term.
  unsigned age = 0;
  /// How deep folds are nested in the term.
  unsigned foldDepth = 0;
  mutable Interval range;
};

/// A list of identities, to be interned.
class Key {
public:
  template <typename... Parts>
  explicit Key(const Parts &...initial) {
    (add(initial), ...);
  }

  void add(const void *pointer) { add(reinterpret_cast<intptr_t>(pointer)); }
  template <typename T, typename = std::enable_if_t<std::is_integral_v<T>>>
  void add(T number) {
    parts.push_back(number);
  }
  void add(Term term) { add(term.get()); }
  void add(ArrayRef<Term> terms);

  ArrayRef<int64_t> get() const { return parts; }

private:
  SmallVector<int64_t, 16> parts;
};

/// A multiplication of two terms that are not constant.
struct Multiplication {
  Term left, right, product;
};

/// The arena of one proof attempt.
class Terms {
public:
  explicit Terms(Clock::time_point deadline = Clock::time_point::max(),
                 bool normalizes = true);
  Terms(const Terms &) = delete;

  Term boolean(bool value) const { return value ? truth : falsehood; }
  Term number(const Integer &value);
  Term number(int64_t value) { return number(Integer(value)); }
  Term token(const Integer &value);

  Symbol &freshSymbol(StringRef name, Sort sort, Interval range = {});
  /// The same symbol for the same `name` and `key`.
  Symbol &sharedSymbol(StringRef name, const Key &key, Sort sort,
                       Interval range = {});
  Term apply(const Symbol &symbol, ArrayRef<Term> arguments = {});
  Term fresh(StringRef name, Sort sort, Interval range = {});
  /// A term of a greater age holds a symbol that is made after this call.
  unsigned getAge() const { return age; }

  /// The same pointer for equal keys.
  const void *intern(const Key &key);
  const void *intern(StringRef text);

  /// The unique node that equals `node`, which must be in normal form.
  Term make(TermNode &&node);

  /// Ends the attempt: what is built from now on means nothing.
  void giveUp(const Twine &reason);
  bool hasGivenUp() const { return !failure.empty(); }
  StringRef getFailure() const { return failure; }
  /// Counts a step against the limits. Returns whether to go on.
  bool step();
  int64_t getSteps() const { return steps; }
  size_t size() const { return nodes.size(); }
  Clock::time_point getDeadline() const { return deadline; }

  /// Whether terms simplify, and equal structure is taken for equal meaning.
  bool normalizes;
  /// By the first `Product` in the result.
  DenseMap<const TermNode *, SmallVector<Multiplication, 1>> multiplications;
  /// That the applications which were evaluated equal their results. The solver
  /// may find that another application has the same arguments.
  DenseMap<const Symbol *, SetVector<const TermNode *>> evaluations;
  /// How deep the evaluation of elements is nested.
  unsigned nesting = 0;

private:
  struct NodeInfo : DenseMapInfo<const TermNode *> {
    static unsigned getHashValue(const TermNode *node) { return node->hash; }
    static bool isEqual(const TermNode *a, const TermNode *b);
  };

  llvm::SpecificBumpPtrAllocator<TermNode> nodeAllocator;
  llvm::BumpPtrAllocator keyAllocator;
  DenseSet<const TermNode *, NodeInfo> nodes;
  DenseSet<ArrayRef<int64_t>> keys;
  llvm::StringSet<> texts;
  std::deque<Symbol> symbols;
  DenseMap<const void *, Symbol *> sharedSymbols;
  Term truth, falsehood;
  unsigned age = 0;
  int64_t steps = 0;
  Clock::time_point deadline;
  std::string failure;
};

inline bool Term::isConstant() const {
  return node->kind == TermNode::Kind::Constant;
}
inline bool Term::isTrue() const { return *this == node->terms->boolean(true); }
inline bool Term::isFalse() const {
  return *this == node->terms->boolean(false);
}
inline bool Term::is(int64_t number) const {
  return isConstant() && node->sort == Sort::Int && node->constant == number;
}

Term operator!(Term a);
Term operator&(Term a, Term b);
Term operator|(Term a, Term b);
inline Term &operator&=(Term &a, Term b) { return a = a & b; }
inline Term &operator|=(Term &a, Term b) { return a = a | b; }
Term implies(Term a, Term b);
Term ite(Term condition, Term a, Term b);
Term equal(Term a, Term b);

Term operator+(Term a, Term b);
Term operator-(Term a, Term b);
Term operator*(Term a, Term b);
Term operator<=(Term a, Term b);
Term operator<(Term a, Term b);
Term floorDiv(Term a, Term b);
Term ceilDiv(Term a, Term b);
/// What `floorDiv` leaves.
Term mod(Term a, Term b);
Term minimum(Term a, Term b);
Term maximum(Term a, Term b);
Term isZero(Term a);
Term isNegative(Term a);

inline Term operator+(Term a, int64_t b) { return a + a->terms->number(b); }
inline Term operator-(Term a, int64_t b) { return a - a->terms->number(b); }
inline Term operator-(Term a) { return a->terms->number(0) - a; }
inline Term isPositive(Term a) { return a->terms->number(0) < a; }
/// Whether `position` lies in `[0, size)`.
inline Term isBelow(Term position, Term size) {
  Term negative = isNegative(position);
  return negative.isTrue() ? !negative : (!negative) & (position < size);
}

/// A term like `term`, of other operands.
Term rebuild(Term term, ArrayRef<Term> operands);

/// Replaces each of `from` by its counterpart in `to`, all at once.
Term substitute(Term term, ArrayRef<Term> from, ArrayRef<Term> to);
bool mentions(Term term, Term variable);

} // namespace mlir::kerf::validate

#endif // KERF_LIB_VALIDATE_SMT_TERM_H
