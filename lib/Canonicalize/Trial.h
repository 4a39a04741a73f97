//===- Trial.h - Whether an op could be changed in some way -----*- C++ -*-===//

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

/// Asks a `Speculator` about IR that may have changed since the last question.
bool isSafeAt(Operation *op, Operation *place);

/// Whether `producer` may take the static sizes that `castOp` claims of it.
bool mayRelyOn(Operation *castOp, Operation *producer);

} // namespace mlir::kerf

#endif // KERF_LIB_CANONICALIZE_TRIAL_H
