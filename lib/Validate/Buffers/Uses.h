//===- Uses.h - What an op does with a memref -------------------*- C++ -*-===//

#ifndef KERF_LIB_VALIDATE_BUFFERS_USES_H
#define KERF_LIB_VALIDATE_BUFFERS_USES_H

#include "mlir/IR/Value.h"

namespace mlir::kerf::validate {

/// Whether `op` is a loop or a branch that runs one region at a time.
bool runsInOrder(Operation *op);

/// The values that `use` passes its memref on to. None if its op is not known
/// to do only that.
SmallVector<Value, 2> getReceivers(OpOperand &use);

/// Whether `use` is known to read or write its memref, and not to keep it.
bool onlyAccesses(OpOperand &use);

} // namespace mlir::kerf::validate

#endif // KERF_LIB_VALIDATE_BUFFERS_USES_H
