//===- Lemmas.h - What the solver is told beside a formula ------*- C++ -*-===//

#ifndef KERF_LIB_VALIDATE_SMT_LEMMAS_H
#define KERF_LIB_VALIDATE_SMT_LEMMAS_H

#include "Validate/Smt/Term.h"

namespace mlir::kerf::validate {

struct Lemmas {
  std::vector<Term> facts;
  /// Whether the formula multiplies or divides by a variable.
  bool nonlinear = false;
  /// Whether the definition of a costly symbol was left out.
  bool abstracted = false;
};

/// Truths about the terms in `formula`: the definitions of its symbols, and
/// linear consequences of its products and quotients. With those, the solver
/// decides symbolic strides without nonlinear arithmetic, where it stalls.
Lemmas collectLemmas(Term formula, bool expandCostly);

} // namespace mlir::kerf::validate

#endif // KERF_LIB_VALIDATE_SMT_LEMMAS_H
