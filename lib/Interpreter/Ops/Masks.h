//===- Masks.h - Which lanes of a vector op are enabled ---------*- C++ -*-===//

#ifndef KERF_LIB_INTERPRETER_OPS_MASKS_H
#define KERF_LIB_INTERPRETER_OPS_MASKS_H

#include "Frame.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

namespace mlir::kerf::interpreter {

/// The mask operand of an op, or that of the `vector.mask` around it.
class Mask {
public:
  Mask(Operation *op, Frame &frame, Value own = nullptr)
      : op(op), frame(frame) {
    if (auto around = dyn_cast<vector::MaskOp>(op->getParentOp()))
      own = around.getMask();
    if (own)
      lanes = &frame.get(own);
  }

  /// Null without a mask.
  const RuntimeValue *getValue() const { return lanes; }

  ArrayRef<int64_t> getShape() const {
    return lanes ? lanes->getShape() : ArrayRef<int64_t>();
  }

  /// Without a mask, every lane is.
  bool isEnabled(int64_t lane) const {
    return !lanes || frame.decide(op, lanes->getElement(lane)).isOne();
  }

private:
  Operation *op;
  Frame &frame;
  const RuntimeValue *lanes = nullptr;
};

} // namespace mlir::kerf::interpreter

#endif // KERF_LIB_INTERPRETER_OPS_MASKS_H
