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

  /// Whether the ops, where they are or moved there, can read their inputs as
  /// late as `until`. The input `exempt` is not asked about.
  LogicalResult checkInputs(RuleContext &ctx, Operation *until,
                            Value exempt = {}) const;

  /// First to last.
  SmallVector<Operation *, 2> ops;
  /// The operand of the first op whose elements are not read.
  OpOperand *init;
};

/// Whether `init` of a structured op is overwritten in full and never read.
bool isUnreadInit(OpOperand &init);

/// Whether a structured op owns both, and goes over them element by element.
bool isSameElementwise(OpOperand &input, OpOperand &init);

/// Whether the op that owns both can write its result over `input`.
bool canUpdateInPlace(OpOperand &input, OpOperand &init);

} // namespace mlir::kerf

#endif // KERF_LIB_SIMPLIFY_PRODUCER_H
