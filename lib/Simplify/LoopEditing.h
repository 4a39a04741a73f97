//===- LoopEditing.h - What the rules for loops share -----------*- C++ -*-===//

#ifndef KERF_LIB_SIMPLIFY_LOOPEDITING_H
#define KERF_LIB_SIMPLIFY_LOOPEDITING_H

#include "RuleContext.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

namespace mlir::kerf {

/// Values in a loop that are the same in every iteration, and can be computed
/// at `place`: the loop itself, or the start of its body if `encloseLoop` will
/// see to it that there is an iteration.
class Invariants {
public:
  Invariants(scf::ForOp loop, Operation *place, RuleContext &ctx)
      : loop(loop), place(place), ctx(ctx) {}

  bool contains(Value value, unsigned depthLeft = 32);
  /// Whether all that `op`, an access or a pad, uses is invariant, but for its
  /// tensor and its data.
  bool containsInputsOf(Operation *op);
  /// Whether `op` may run at the place, though the loop would guard it.
  bool isSafe(Operation *op) { return ctx.speculator.isSafeAt(op, place); }
  /// Moves what computes those inputs before the loop.
  void hoistInputsOf(Operation *op);

private:
  void hoist(Value value);

  scf::ForOp loop;
  Operation *place;
  RuleContext &ctx;
  DenseMap<Value, bool> known;
};

/// Puts `loop` in an `scf.if` that skips it if it has no iteration, so that
/// what is moved out of the loop runs only if the loop does.
void encloseLoop(RuleContext &ctx, scf::ForOp loop);

/// Replaces an `scf.for` or `scf.forall` by one that lacks the iter_args in
/// `dropped`, which must have no use, like their results, and that has new ones
/// for `addedInits`. The body must already take and yield those.
Operation *recreateLoop(RuleContext &ctx, Operation *loop,
                        const BitVector &dropped, ValueRange addedInits = {});

} // namespace mlir::kerf

#endif // KERF_LIB_SIMPLIFY_LOOPEDITING_H
