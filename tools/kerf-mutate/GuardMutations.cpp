//===- GuardMutations.cpp - Drop or weaken one guard of a function --------===//

#include "Mutations.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Index/IR/IndexOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

using namespace mlir;

using Random = std::mt19937_64;

/// Whether the run may end in `op`.
static bool isCheck(Operation *op) {
  return op
      ->walk([](Operation *inner) {
        return isa<cf::AssertOp, func::CallOp>(inner) ? WalkResult::interrupt()
                                                      : WalkResult::advance();
      })
      .wasInterrupted();
}

static bool isGuarding(Operation *op) {
  return isa<scf::IfOp, scf::IndexSwitchOp, scf::ForOp, scf::WhileOp>(op);
}

/// Has a branch always go one way.
static bool fixCondition(Operation *op, Random &random) {
  if (!isa<scf::IfOp, cf::AssertOp>(op))
    return false;
  OpBuilder builder(op);
  bool taken = isa<cf::AssertOp>(op) || random() % 4 != 0;
  op->setOperand(0, arith::ConstantOp::create(builder, op->getLoc(),
                                              builder.getBoolAttr(taken)));
  return true;
}

/// Copies `op` to the builder, after what it needs from inside `guard`. Fails
/// if that includes an argument of the guard's regions.
static bool copyOut(Operation *op, Operation *guard, OpBuilder &builder,
                    IRMapping &copies) {
  if (copies.contains(op))
    return true;
  WalkResult found = op->walk([&](Operation *user) {
    for (Value value : user->getOperands()) {
      Operation *owner = value.getParentBlock()->getParentOp();
      if (guard->isAncestor(owner) && !op->isAncestor(owner) &&
          !(value.getDefiningOp() &&
            copyOut(value.getDefiningOp(), guard, builder, copies)))
        return WalkResult::interrupt();
    }
    return WalkResult::advance();
  });
  if (found.wasInterrupted())
    return false;
  builder.clone(*op, copies);
  return true;
}

/// Computes a value before the branch or loop that guards it, trusting `Pure`.
static bool speculate(Operation *op, Random &) {
  Operation *guard = op->getParentOp();
  if (!isGuarding(guard) || op->getNumResults() == 0 || !isMemoryEffectFree(op))
    return false;
  OpBuilder builder(guard);
  IRMapping copies;
  if (!copyOut(op, guard, builder, copies))
    return false;
  op->replaceAllUsesWith(copies.lookup(op));
  op->erase();
  return true;
}

/// Moves an assertion or a call down, past what it guards.
static bool delayCheck(Operation *op, Random &random) {
  if (!isCheck(op) || !op->use_empty() || !op->getNextNode())
    return false;
  Operation *next = op->getNextNode();
  while (next->getNextNode() && random() % 8 != 0)
    next = next->getNextNode();
  if (next == op->getNextNode())
    return false;
  op->moveBefore(next);
  return true;
}

/// Lets a comparison hold in one case more, or read its operands with a sign.
static bool weakenComparison(Operation *op, Random &random) {
  using Test = arith::CmpIPredicate;
  static constexpr std::pair<Test, Test> changes[] = {
      {Test::slt, Test::sle}, {Test::sgt, Test::sge}, {Test::ult, Test::ule},
      {Test::ugt, Test::uge}, {Test::ult, Test::slt}, {Test::ule, Test::sle},
      {Test::sle, Test::ne},  {Test::sge, Test::ne},  {Test::eq, Test::sle},
      {Test::eq, Test::sge},  {Test::ne, Test::sge},  {Test::sgt, Test::ne}};
  auto comparison = dyn_cast<arith::CmpIOp>(op);
  if (!comparison)
    return false;
  auto fitting = llvm::filter_to_vector(changes, [&](const auto &change) {
    return change.first == comparison.getPredicate();
  });
  if (fitting.empty())
    return false;
  comparison.setPredicate(fitting[random() % fitting.size()].second);
  return true;
}

/// Keeps one side of a conjunction, a clamp or a choice.
static bool keepOneOperand(Operation *op, Random &random) {
  if (!isa<arith::AndIOp, arith::MinSIOp, arith::MinUIOp, arith::MaxSIOp,
           arith::MaxUIOp, arith::SelectOp, index::MinSOp, index::MinUOp,
           index::MaxSOp, index::MaxUOp>(op))
    return false;
  op->getResult(0).replaceAllUsesWith(
      op->getOperands().take_back(2)[random() % 2]);
  op->erase();
  return true;
}

/// Leaves one bound out of an `affine.min` or `affine.max`.
static bool dropBound(Operation *op, Random &random) {
  if (!isa<affine::AffineMinOp, affine::AffineMaxOp>(op))
    return false;
  AffineMap map = op->getAttrOfType<AffineMapAttr>("map").getValue();
  if (map.getNumResults() < 2)
    return false;
  op->setAttr("map", AffineMapAttr::get(
                         map.dropResult(random() % map.getNumResults())));
  return true;
}

/// Has a loop run at least once.
static bool forceTrip(Operation *op, Random &) {
  auto loop = dyn_cast<scf::ForOp>(op);
  if (!loop)
    return false;
  OpBuilder builder(op);
  Value next = arith::AddIOp::create(builder, op->getLoc(),
                                     loop.getLowerBound(), loop.getStep());
  loop.setUpperBound(arith::MaxSIOp::create(builder, op->getLoc(),
                                            loop.getUpperBound(), next));
  return true;
}

bool mlir::kerf::mutate::mutateGuard(Operation *function, Random &random) {
  static constexpr std::array mutations = {
      fixCondition,     speculate,      speculate, speculate, delayCheck,
      weakenComparison, keepOneOperand, dropBound, forceTrip};
  auto mutation = mutations[random() % mutations.size()];
  return mutateAnyOp(
      function,
      [&](Operation *op, Random &) {
        return op->getNumOperands() != 0 && mutation(op, random);
      },
      random);
}
