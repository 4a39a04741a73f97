//===- Speculation.h - Where work that can fail may run ---------*- C++ -*-===//

#ifndef KERF_LIB_ANALYSIS_SPECULATION_H
#define KERF_LIB_ANALYSIS_SPECULATION_H

#include "kerf/Analysis/IndexAnalysis.h"
#include "kerf/Analysis/OpOrder.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

namespace mlir::kerf {

/// Decides for every rewrite whether an op may run where, when or on a box that
/// it did not before.
///
/// An access out of bounds or a division by zero is harmless behind its guard:
/// a branch, the bounds of a loop, or an op that may not return. An invalid
/// view is harmless until an op touches its elements.
class Speculator {
public:
  /// Nothing may add an op that may not return to `scope` while this lives.
  Speculator(Operation *scope, IndexAnalysis &indices, OpOrder &order)
      : scope(scope), indices(indices), order(order) {}

  /// Whether work that is valid wherever `op` is valid may run just before
  /// `place`. It may if `op` is provably valid, or if an invalid `op` makes
  /// every run that gets to `place` undefined already. For a write, the work
  /// may rely on its box, and not on its source.
  bool isSafeAt(Operation *op, Operation *place);

  /// Whether `value` is not poison when control is at `place`.
  bool isDefinedAt(Value value, Operation *place);

  /// Whether every run that gets to `place` runs `op`, before or after it.
  bool runsWhenever(Operation *op, Operation *place);

  /// Whether `user` may come to take an operand that is computed from `cause`.
  /// Where invalid accesses are poison, `cause` may be, and would infect it. It
  /// may if `cause` is provably not, or if all that `user` leads to depends on
  /// `cause` already.
  bool mayDependOn(Operation *user, Value cause);

private:
  bool isNeverPoison(Value tensor);
  bool dependsOn(Operation *op, Value cause);
  bool absorbsPoison(Operation *op, Value cause);
  bool isSafe(Operation *op, Operation *place);
  bool isProvablyValid(Operation *op, Operation *place);
  bool isDefined(Value value, Operation *place);
  bool isDefinedArgument(BlockArgument argument, Operation *place);
  /// Whether an op that touches `tensor` runs whenever `place` does.
  bool isTouched(Value tensor, Operation *place);
  bool isSureToEnter(Operation *op);
  /// Whether an op from `begin` up to `end`, in one block, may not return.
  bool hasGuard(Operation *begin, Operation *end);

  Operation *scope;
  IndexAnalysis &indices;
  OpOrder &order;
  std::optional<bool> scopeHasGuard;
  /// What is left of the budget of one question, and the carried values that it
  /// takes to be defined while it looks at what a loop yields.
  int stepsLeft = 0;
  SmallVector<Value, 4> assumed;
};

/// A number of iterations that `loop` is sure to make.
int64_t getMinTrips(scf::ForOp loop, IndexAnalysis &indices);

/// The comparison of its bounds under which `loop` has an iteration.
arith::CmpIPredicate getEntryPredicate(scf::ForOp loop);

} // namespace mlir::kerf

#endif // KERF_LIB_ANALYSIS_SPECULATION_H
