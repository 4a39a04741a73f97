//===- Orders.h - Folds that take their steps in another order --*- C++ -*-===//

#ifndef KERF_LIB_VALIDATE_SMT_ORDERS_H
#define KERF_LIB_VALIDATE_SMT_ORDERS_H

#include "Validate/Smt/Folds.h"

namespace mlir::kerf::validate {

/// A truth that says when `fold` equals `model`, if a sample suggests that they
/// differ as two nests do whose outer loops are swapped. Tiling an inner
/// reduction does that. Otherwise null.
Term getInterchangeLemma(Fold fold, Fold model);

} // namespace mlir::kerf::validate

#endif // KERF_LIB_VALIDATE_SMT_ORDERS_H
