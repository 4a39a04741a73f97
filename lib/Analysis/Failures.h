//===- Failures.h - The ways in which an op can fail ------------*- C++ -*-===//
//
// Follows docs/semantics.md, and so compiled code. `Pure` is no evidence here:
// upstream gives it to ops that load, store and divide.
//
//===----------------------------------------------------------------------===//

#ifndef KERF_LIB_ANALYSIS_FAILURES_H
#define KERF_LIB_ANALYSIS_FAILURES_H

#include "mlir/IR/Operation.h"

namespace mlir::kerf {

/// Whether `op` gives a tensor without touching an element, so that an invalid
/// use of it is only poison.
bool isViewOrEmpty(Operation *op);

/// Whether `op` loads or stores elements of its tensors once it is bufferized.
/// An invalid use, or an invalid view as an operand, is undefined behaviour.
bool touchesElements(Operation *op);

/// Whether `op` is a downstream op that, like a structured one, does nothing
/// but compute tensors into its inits.
bool isForeignComputation(Operation *op);

/// Whether some operands make `op`, or an op in it, undefined in another way
/// than by an invalid access: it divides, branches, or is not known.
bool mayTrap(Operation *op);

/// Whether `op`, or an op in it, may trap or touch elements.
bool mayFail(Operation *op);

/// Whether an op in `loop` may trap if the tensor that it carries in `argument`
/// is poison.
bool mayTrapOnPoison(Operation *loop, Value argument);

/// Whether control may enter `op` and never leave, so that it guards what
/// follows. The ops in its regions are not considered.
bool mayNotReturn(Operation *op);

/// Whether an op in the regions of `op` may not return.
bool holdsGuard(Operation *op);

} // namespace mlir::kerf

#endif // KERF_LIB_ANALYSIS_FAILURES_H
