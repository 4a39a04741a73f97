//===- Uses.h - How ops use their tensors -----------------------*- C++ -*-===//

#ifndef KERF_LIB_ANALYSIS_USES_H
#define KERF_LIB_ANALYSIS_USES_H

#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/Operation.h"

namespace mlir::kerf {

inline RankedTensorType getTensorType(Value value) {
  return cast<RankedTensorType>(value.getType());
}

/// The tensor that `op` reads a box of; null if it is no such op. `op` may be
/// null. Unlike `Access::get`, this does not look at the box.
OpOperand *getReadTensor(Operation *op);
/// The same for the tensor that `op` writes a box of.
OpOperand *getWrittenTensor(Operation *op);

/// Whether `user` is the only op that uses `value`, and runs no more often.
bool isOnlyUsedBy(Value value, Operation *user);

/// Whether `init` of a structured op is overwritten in full and never read.
bool isUnreadInit(OpOperand &init);

/// Whether a structured op owns both, and goes over them element by element.
bool isSameElementwise(OpOperand &input, OpOperand &init);

/// The op that has `value` as a result, or as an argument of one of its blocks.
inline Operation *getOwner(Value value) {
  Operation *op = value.getDefiningOp();
  return op ? op : value.getParentBlock()->getParentOp();
}

} // namespace mlir::kerf

#endif // KERF_LIB_ANALYSIS_USES_H
