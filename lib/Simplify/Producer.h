//===- Producer.h - Ops that could write to another buffer ------*- C++ -*-===//

#ifndef KERF_LIB_SIMPLIFY_PRODUCER_H
#define KERF_LIB_SIMPLIFY_PRODUCER_H

#include "RuleContext.h"

namespace mlir::kerf {

/// The ops that make a value by updating, one after another, a tensor whose
/// elements are never read. Any other tensor of its shape would do as well.
struct Producer {
  /// None unless `value` and each step to it have one use, in one block.
  static std::optional<Producer> find(Value value);

  /// First to last.
  SmallVector<Operation *, 2> ops;
  /// The operand of the first op whose elements are not read.
  OpOperand *init;
  /// A collapse that follows the last op, if any.
  tensor::CollapseShapeOp collapse = {};
};

/// The init of the op that makes `value`, if that is a loop or is in
/// destination-passing style; otherwise null.
OpOperand *getTiedInit(Value value);

/// Whether the op that owns both can write its result over `input`.
bool canUpdateInPlace(OpOperand &input, OpOperand &init);

} // namespace mlir::kerf

#endif // KERF_LIB_SIMPLIFY_PRODUCER_H
