//===- OpOrder.h - The order of ops in IR that is changing ------*- C++ -*-===//
//
// This header serves Kerf's own passes. It keeps working, but is no base to
// build on: use `Operation::isBeforeInBlock`.
//
//===----------------------------------------------------------------------===//

#ifndef KERF_ANALYSIS_OPORDER_H
#define KERF_ANALYSIS_OPORDER_H

#include "mlir/IR/Operation.h"

namespace mlir::kerf {

/// Answers what comes before what. `Operation::isBeforeInBlock` renumbers a
/// whole block after a few insertions at one place, which makes a pass over a
/// long block quadratic; this leaves wider gaps.
class OpOrder {
public:
  /// Whether `lhs` ends before `rhs` starts, in a block that holds both. False
  /// if one holds the other, or if they are in different blocks or regions of
  /// one op.
  bool isBefore(Operation *lhs, Operation *rhs);

  /// Whether an op that is created just before `op` may use `value`. A value
  /// from another block of a region with several counts only if that is the
  /// entry block.
  bool isAvailable(Value value, Operation *op);

  /// Must be called when `op` is moved or erased.
  void forget(Operation *op) { numbers.erase(op); }

private:
  void number(Operation *op);

  DenseMap<Operation *, uint64_t> numbers;
};

} // namespace mlir::kerf

#endif // KERF_ANALYSIS_OPORDER_H
