//===- Effects.cpp - What an op may do besides giving results -------------===//

#include "Validate/Encode/Encoder.h"

#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

using namespace mlir;
using namespace mlir::kerf::validate;

static bool isDead(Operation *op, int &budget) {
  if (--budget <= 0)
    return false;
  return wouldOpBeTriviallyDead(op) &&
         llvm::all_of(op->getUsers(),
                      [&](Operation *user) { return isDead(user, budget); });
}

bool mlir::kerf::validate::isDead(Operation *op) {
  int budget = 32;
  return ::isDead(op, budget);
}

bool mlir::kerf::validate::mayWriteBuffer(Operation *materialize) {
  Operation *scope =
      materialize->getParentWithTrait<OpTrait::IsIsolatedFromAbove>();
  return materialize->getNumResults() == 0 ||
         scope
             ->walk([](bufferization::ToTensorOp) {
               return WalkResult::interrupt();
             })
             .wasInterrupted();
}

/// These declare effects only to keep bufferization from moving them.
static bool isPureOnTensors(Operation *op) {
  return isa<bufferization::AllocTensorOp>(op) ||
         (isa<bufferization::MaterializeInDestinationOp>(op) &&
          !mayWriteBuffer(op));
}

static void addOwnEffects(Effects &effects, Operation *op) {
  auto declared = dyn_cast<MemoryEffectOpInterface>(op);
  if (!declared) {
    if (!op->hasTrait<OpTrait::HasRecursiveMemoryEffects>())
      effects.writes = effects.aborts = true;
    return;
  }
  if (isa<bufferization::MaterializeInDestinationOp>(op)) {
    effects.writes |= !isPureOnTensors(op);
    return;
  }
  if (isPureOnTensors(op) || declared.hasNoEffect())
    return;
  // An allocation that nothing uses cannot be seen.
  bool unseen = declared.onlyHasEffect<MemoryEffects::Read>() || isDead(op);
  (unseen ? effects.reads : effects.writes) = true;
}

Effects mlir::kerf::validate::getEffects(Signatures &signatures,
                                         Operation *root) {
  Effects effects;
  SetVector<Operation *> roots;
  roots.insert(root);
  for (size_t i = 0; i < roots.size(); ++i) {
    Operation *next = roots[i];
    next->walk<WalkOrder::PreOrder>([&](Operation *op) {
      effects.aborts |= isa<cf::AssertOp>(op);
      if (auto call = dyn_cast<func::CallOp>(op)) {
        Operation *callee = signatures.lookup(op, call.getCalleeAttr());
        if (isa_and_nonnull<func::FuncOp>(callee) &&
            !callee->getRegion(0).empty()) {
          roots.insert(callee);
          return WalkResult::advance();
        }
      }
      effects.aborts |= isa<CallOpInterface>(op) && !isa<func::CallOp>(op);
      if (i == 0 || op != next)
        addOwnEffects(effects, op);
      // An op that only declares effects speaks for its regions too.
      return isa<MemoryEffectOpInterface>(op) &&
                     !op->hasTrait<OpTrait::HasRecursiveMemoryEffects>()
                 ? WalkResult::skip()
                 : WalkResult::advance();
    });
  }
  return effects;
}
