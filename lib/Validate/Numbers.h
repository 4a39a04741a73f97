//===- Numbers.h - What testing knows of numbers ----------------*- C++ -*-===//

#ifndef KERF_LIB_VALIDATE_NUMBERS_H
#define KERF_LIB_VALIDATE_NUMBERS_H

#include "kerf/Interpreter/Interpreter.h"

namespace mlir::kerf::validate {

/// `after` with the results of `before` wherever the two differ by at most 64
/// units in the last place of that result's greatest element. Where long sums
/// `mayCancel`, half of the digits are forgiven.
Outcome forgiveRounding(const Outcome &before, Outcome after,
                        bool mayCancel = false);

/// Sets all elements of `value` far below zero, if they are floats. That shows
/// a maximum which starts from 0, or is padded with it. Returns whether it did.
bool makeVeryNegative(RuntimeValue &value);

/// If `value` is a tensor of integers and `isFirst`, which is then cleared,
/// gives it large elements of alternating sign. Their sum overflows only if it
/// is reordered. Any later such tensor becomes all 1. Returns whether it did.
bool makeCancelling(RuntimeValue &value, bool &isFirst);

} // namespace mlir::kerf::validate

#endif // KERF_LIB_VALIDATE_NUMBERS_H
