//===- Prune.cpp - Take out of loops what they need not carry -------------===//
//
// A lifted loop is proved in lockstep with an original, so each value that it
// carries needs a counterpart there.
//
//===----------------------------------------------------------------------===//

#include "Validate/Buffers/Lifter.h"

#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

namespace mlir::kerf::validate {

/// A value that a loop passes on as it is becomes its init, as a memref does.
static void forwardUnchanged(scf::ForOp loop) {
  for (auto [init, argument, yielded, result] :
       llvm::zip_equal(loop.getInitArgs(), loop.getRegionIterArgs(),
                       loop.getYieldedValues(), loop.getResults())) {
    if (yielded != argument && yielded != init)
      continue;
    Value(argument).replaceAllUsesWith(init);
    result.replaceAllUsesWith(init);
  }
}

static void forwardUnchanged(scf::WhileOp loop) {
  for (auto [init, argument, yielded] :
       llvm::zip_equal(loop.getInits(), loop.getBeforeArguments(),
                       loop.getYieldOp().getOperands())) {
    auto passed = dyn_cast<BlockArgument>(yielded);
    if (!passed || passed.getOwner() != loop.getAfterBody() ||
        loop.getConditionOp().getArgs()[passed.getArgNumber()] != argument)
      continue;
    argument.replaceAllUsesWith(init);
    passed.replaceAllUsesWith(init);
    loop.getResult(passed.getArgNumber()).replaceAllUsesWith(init);
  }
}

/// Stops carrying the buffers that serve each trip as scratch. Where one starts
/// unspecified and is not needed afterwards, a rewritten function may take it
/// for unspecified in each trip. Returns whether there was any.
static bool dropScratch(Lifter &lifter, scf::ForOp loop) {
  unsigned declared = lifter.declaredCarried.lookup(loop);
  BitVector scratch(loop.getNumResults());
  for (auto [number, init, argument] :
       llvm::enumerate(loop.getInitArgs(), loop.getRegionIterArgs())) {
    if (number < declared || !loop.getResult(number).use_empty())
      continue;
    if (lifter.role == Role::Rewritten && init.getDefiningOp<tensor::EmptyOp>())
      Value(argument).replaceAllUsesWith(init);
    scratch[number] = argument.use_empty();
  }
  if (scratch.none())
    return false;
  loop.getBody()->getTerminator()->eraseOperands(scratch);
  for (int number = scratch.find_last(); number >= 0;
       number = scratch.find_prev(number)) {
    loop.getBody()->eraseArgument(1 + number);
    loop.getInitArgsMutable().erase(number);
  }
  lifter.declaredCarried.erase(loop);
  lifter.declaredCarried[IRRewriter(loop).eraseOpResults(loop, scratch)] =
      declared;
  return true;
}

static void forwardUnchanged(Operation *op) {
  if (auto loop = dyn_cast<scf::ForOp>(op))
    forwardUnchanged(loop);
  else if (auto loop = dyn_cast<scf::WhileOp>(op))
    forwardUnchanged(loop);
}

void pruneCarried(Lifter &lifter) {
  lifter.entry.walk([](Operation *op) { forwardUnchanged(op); });
  for (bool changed = true; changed;) {
    changed = false;
    lifter.entry.walk(
        [&](scf::ForOp loop) { changed |= dropScratch(lifter, loop); });
  }
}

} // namespace mlir::kerf::validate
