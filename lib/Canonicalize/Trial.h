//===- Trial.h - Ask an op's verifier about other types ---------*- C++ -*-===//

#ifndef KERF_LIB_CANONICALIZE_TRIAL_H
#define KERF_LIB_CANONICALIZE_TRIAL_H

#include "mlir/IR/Operation.h"

namespace mlir::kerf {

/// Whether `op`, which is in destination style, would verify if each operand
/// had the type that `getType` gives it, and each result that of its init.
/// Reports nothing and leaves the IR as it was.
bool verifiesWith(Operation *op, function_ref<Type(OpOperand &)> getType);

/// The type of `value` before a cast that only erases static sizes, if that
/// makes it; otherwise its own.
Type getTypeBeforeCast(Value value);

} // namespace mlir::kerf

#endif // KERF_LIB_CANONICALIZE_TRIAL_H
