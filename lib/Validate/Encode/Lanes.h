//===- Lanes.h - Scalar ops on symbolic elements ----------------*- C++ -*-===//

#ifndef KERF_LIB_VALIDATE_ENCODE_LANES_H
#define KERF_LIB_VALIDATE_ENCODE_LANES_H

#include "Validate/Encode/Encoder.h"

namespace mlir::kerf::validate {

/// What a scalar op gives on operands that are specified and not poison.
struct Lane {
  Term value, poison, undefined;
};

/// One lane of an integer op of `arith` or `index`, if its meaning is modelled.
std::optional<Lane> computeInteger(Terms &terms, Operation *op,
                                   ArrayRef<Term> operands);

/// One result of an op of `affine` on indices, if its meaning is modelled.
std::optional<Lane> computeAffine(Terms &terms, OpResult result,
                                  ArrayRef<Term> operands);

/// One element of `result`, whose op cannot trap.
SymbolicElement computeElement(Proof &proof, OpResult result,
                               ArrayRef<SymbolicElement> operands);

/// Whether `op` divides by its second operand, and whether it does so with
/// signs.
bool isDivision(Operation *op);
bool isSignedDivision(Operation *op);
/// Whether a divisor in the `affine` op that owns `operand` depends on it.
bool isAffineDivisor(OpOperand &operand);

/// What the float op `op` gives on constants, if that is modelled. See
/// `Symbol::evaluate`.
std::function<Term(ArrayRef<Term>)> getFloatEvaluator(Operation *op);

/// Whether fast-math flags allow `op` several results.
bool hasLeeway(Operation *op);

/// A region that computes one element, with the values that it captures.
class Body {
public:
  struct Result {
    SmallVector<SymbolicElement, 1> yielded;
    /// See `Encoder::failed`.
    Term failed, undecided;
  };

  /// None unless the region holds only scalar ops, reads of elements and
  /// branches, and yields scalars.
  static std::optional<Body> get(Encoder &encoder, Region &region);

  /// `position` is what `linalg.index` gives.
  Result run(ArrayRef<SymbolicElement> arguments,
             ArrayRef<Term> position) const;

  /// Determines the results of `run`.
  void addTo(Key &key) const;

private:
  Body(Proof &proof, Block &block) : proof(&proof), block(&block) {}

  Proof *proof;
  Block *block;
  const void *signature = nullptr;
  SmallVector<std::pair<Value, SymbolicValue>, 2> captured;
};

/// Stands for any element, or any index, that a body is run on.
SymbolicElement getPlaceholder(Terms &terms, unsigned number, Type type);
/// The same for any element of `operand`, with what is known of those.
SymbolicElement getPlaceholder(Terms &terms, unsigned number, Type type,
                               const SymbolicValue &operand);
TermList getPlaceholderPosition(Terms &terms, unsigned rank);
bool holdsPlaceholder(Term term);

/// Where `runs` holds, `op` is undefined if `fails` holds at any position
/// inside `extents`. `probe` is `fails` on placeholders, and `key` determines
/// it. Returns null if all positions fail alike.
Failure *checkPositions(Encoder &encoder, Operation *op, ArrayRef<Term> extents,
                        Term runs, Term probe, Key key,
                        std::function<Term(ArrayRef<Term>)> fails);

/// Like `checkPositions`, for a body that may branch on an unspecified value.
void checkDecisions(Encoder &encoder, Operation *op, ArrayRef<Term> extents,
                    Term probe, Key key,
                    std::function<Term(ArrayRef<Term>)> undecided);

} // namespace mlir::kerf::validate

#endif // KERF_LIB_VALIDATE_ENCODE_LANES_H
