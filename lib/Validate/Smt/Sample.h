//===- Sample.h - Evaluate terms under one interpretation -------*- C++ -*-===//

#ifndef KERF_LIB_VALIDATE_SMT_SAMPLE_H
#define KERF_LIB_VALIDATE_SMT_SAMPLE_H

#include "Validate/Smt/Term.h"

namespace mlir::kerf::validate {

/// A pseudo-random meaning for every symbol. A goal that is false in a sample
/// needs no solver, which keeps the search for matching ops cheap.
class Sample {
public:
  explicit Sample(unsigned seed) : seed(seed) {}

  /// A constant, unless the arena has given up.
  Term evaluate(Term term);

  /// To be called when a symbol that is in use gets a definition.
  void forget() { values.clear(); }

private:
  Term compute(Term term);
  Term guess(Term application, ArrayRef<Term> arguments) const;

  unsigned seed;
  DenseMap<const TermNode *, Term> values;
};

} // namespace mlir::kerf::validate

#endif // KERF_LIB_VALIDATE_SMT_SAMPLE_H
