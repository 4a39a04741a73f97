//===- Floats.h - What testing knows about floats ---------------*- C++ -*-===//

#ifndef KERF_LIB_VALIDATE_FLOATS_H
#define KERF_LIB_VALIDATE_FLOATS_H

#include "kerf/Interpreter/Interpreter.h"

namespace mlir::kerf::validate {

/// `after` with the results of `before` wherever the two differ by at most 64
/// units in the last place of that result's greatest element.
Outcome forgiveRounding(const Outcome &before, Outcome after);

/// Sets all elements of `value` far below zero, if they are floats. That shows
/// a maximum which starts from 0, or is padded with it. Returns whether it did.
bool makeVeryNegative(RuntimeValue &value);

} // namespace mlir::kerf::validate

#endif // KERF_LIB_VALIDATE_FLOATS_H
