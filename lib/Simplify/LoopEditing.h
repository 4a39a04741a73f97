//===- LoopEditing.h - What the rules for loops share -----------*- C++ -*-===//

#ifndef KERF_LIB_SIMPLIFY_LOOPEDITING_H
#define KERF_LIB_SIMPLIFY_LOOPEDITING_H

#include "RuleContext.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

namespace mlir::kerf {

/// Values in a loop that are the same on every trip, and can be computed at
/// `place`: the loop itself, or the start of its body if `guardLoop` will see
/// to it that there is a trip.
class Invariants {
public:
  Invariants(scf::ForOp loop, Operation *place, RuleContext &ctx)
      : loop(loop), place(place), ctx(ctx) {}

  bool contains(Value value, unsigned depthLeft = 32);
  /// Whether all that `op` uses is invariant, but for its first `numSkipped`
  /// operands.
  bool containsInputsOf(Operation *op, unsigned numSkipped);
  /// Whether `op` may run at the place, though the loop would guard it.
  bool isSafe(Operation *op) { return ctx.speculator.isSafeAt(op, place); }
  /// Moves what computes those inputs before the loop.
  void hoistInputsOf(Operation *op, unsigned numSkipped);

private:
  scf::ForOp loop;
  Operation *place;
  RuleContext &ctx;
  DenseMap<Value, bool> known;
};

/// Puts `loop` in an `scf.if` that skips it if it has no trip, so that what is
/// moved out of the loop runs only if the loop does. Does nothing if the loop
/// is sure to run, and declines where the branch could add a copy.
LogicalResult guardLoop(RuleContext &ctx, scf::ForOp loop);

/// Replaces an `scf.for` or `scf.forall` by one that lacks the carried values
/// in `dropped`, whose arguments and results must have no use, and that also
/// carries `addedInits`. The body must already take and yield those.
Operation *recreateLoop(RuleContext &ctx, Operation *loop,
                        const BitVector &dropped, ValueRange addedInits = {});

} // namespace mlir::kerf

#endif // KERF_LIB_SIMPLIFY_LOOPEDITING_H
