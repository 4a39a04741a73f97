//===- Failures.h - Ops that may fail at one position -----------*- C++ -*-===//
//
// "No position fails" takes a quantifier. Here it is a flag, which two ops
// share if they fail alike. Otherwise the rewritten op is checked at one
// symbolic position, with the original's fact at the positions that were read.
//
//===----------------------------------------------------------------------===//

#ifndef KERF_LIB_VALIDATE_PROVE_FAILURES_H
#define KERF_LIB_VALIDATE_PROVE_FAILURES_H

#include "Validate/Encode/SymbolicValue.h"
#include "llvm/ADT/SetVector.h"

namespace mlir::kerf::validate {

struct Failure {
  /// Whether `position` is inside the extents, and fails.
  Term at(ArrayRef<Term> position) const;
  /// Notes that the result at `position` is of interest.
  void visit(ArrayRef<Term> position);

  TermList extents;
  std::function<Term(ArrayRef<Term>)> fails;
  /// Whether any position fails.
  Term anywhere;
  SmallVector<TermList, 0> visited;
};

class Failures {
public:
  explicit Failures(Values &values) : values(values) {}

  /// `key` must determine `fails`.
  Failure &get(ArrayRef<Term> extents, Key key,
               std::function<Term(ArrayRef<Term>)> fails);

  /// Notes that there is a fact about `failure`.
  void assume(Failure &failure) { assumed.insert(&failure); }

  /// Truths that tie the flags with facts to single positions.
  Term getInstances();

private:
  Values &values;
  std::deque<Failure> failures;
  DenseMap<const void *, Failure *> byKey;
  SetVector<Failure *> assumed;
};

} // namespace mlir::kerf::validate

#endif // KERF_LIB_VALIDATE_PROVE_FAILURES_H
