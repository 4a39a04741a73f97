//===- Lanes.h - Scalar ops on symbolic elements ----------------*- C++ -*-===//

#ifndef KERF_LIB_VALIDATE_ENCODE_LANES_H
#define KERF_LIB_VALIDATE_ENCODE_LANES_H

#include "Validate/Encode/Encoder.h"

namespace mlir::kerf::validate {

/// What a scalar op gives on operands that are specified and not poison.
struct Lane {
  Term value, poison, undefined;
};

/// One lane of an integer op of `arith`, if its meaning is modelled.
std::optional<Lane> computeInteger(Terms &terms, Operation *op,
                                   ArrayRef<Term> operands);

/// Whether `op` divides by its second operand, and whether it can overflow.
bool isDivision(Operation *op);
bool isSignedQuotient(Operation *op);

/// A region that computes one element, with the values that it captures.
class Body {
public:
  struct Result {
    SymbolicValues yielded;
    /// See `Encoder::failed`.
    Term failed;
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
TermList getPlaceholderPosition(Terms &terms, unsigned rank);
bool holdsPlaceholder(Term term);

} // namespace mlir::kerf::validate

#endif // KERF_LIB_VALIDATE_ENCODE_LANES_H
