//===- Structured.h - Structured linalg ops on tensors ----------*- C++ -*-===//

#ifndef KERF_LIB_VALIDATE_ENCODE_STRUCTURED_H
#define KERF_LIB_VALIDATE_ENCODE_STRUCTURED_H

#include "Validate/Encode/Lanes.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"

namespace mlir::kerf::validate {

/// Turns terms about any iteration into terms about a given one.
struct Instantiation {
  TermList at(Terms &terms, ArrayRef<Term> loops) const;

  struct Input {
    SymbolicElement placeholder;
    SymbolicValue operand;
    AffineMap map;
  };
  TermList general;
  SmallVector<Input, 2> inputs;
};

class StructuredEncoder {
public:
  StructuredEncoder(Encoder &encoder, linalg::LinalgOp op, Body body);

  bool encode();

private:
  bool findExtents();
  void checkAccess(AffineExpr expr, Term size);
  bool isElementwise() const;
  void checkBody();
  void encodeElementwise();
  bool isFold() const;
  void encodeFolds();
  void encodeUninterpreted();
  Term findHandle(bool initsArePointwise);
  SymbolicValue getResult(Term handle, unsigned number,
                          ArrayRef<unsigned> readInits, bool dense);
  SymbolicElement getAny(unsigned operand) const;
  bool dependsOn(ArrayRef<Term> parts, unsigned operand) const;
  Instantiation instantiate(ArrayRef<Term> parts, Key &key) const;
  SymbolicElement narrow(SymbolicElement general, bool initsToo) const;
  Key getLoopKey() const;

  Encoder &encoder;
  Values &values;
  Terms &terms;
  linalg::LinalgOp op;
  Body body;
  SymbolicValues operands;
  SmallVector<AffineMap> maps;
  /// The operand of each argument of the body.
  SmallVector<unsigned> argumentOperands;
  unsigned firstInit;
  TermList extents;
  /// Whether the op is invalid, and whether that makes its results poison.
  Term invalid, poison;
  /// The body's results on any elements.
  Body::Result probe;
  Failure *failure = nullptr;
  /// Whether the body may fail on what earlier iterations have left.
  bool failsOnOutputs = false;
};

} // namespace mlir::kerf::validate

#endif // KERF_LIB_VALIDATE_ENCODE_STRUCTURED_H
