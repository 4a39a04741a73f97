//===- Cases.h - Split a formula on a much-compared quantity ----*- C++ -*-===//

#ifndef KERF_LIB_VALIDATE_SMT_CASES_H
#define KERF_LIB_VALIDATE_SMT_CASES_H

#include "Validate/Smt/Term.h"

namespace mlir::kerf::validate {

/// An equivalent formula. A long chain of writes compares one position with
/// many constants, which takes the solver quadratic time. Between two
/// neighbouring constants all those comparisons fold, and mostly the goal with
/// them.
Term splitCases(Term formula);

/// Whether `formula` plainly asserts something and its negation, in each of a
/// few cases. Z3 4.8 takes gigabytes to see that among thousands of
/// comparisons.
bool isContradictory(Term formula);

} // namespace mlir::kerf::validate

#endif // KERF_LIB_VALIDATE_SMT_CASES_H
