//===- Poison.cpp - Where a poison tensor may go --------------------------===//
//
// For back ends that take an invalid access for poison. There, that an op runs
// is no evidence that it is valid.
//
//===----------------------------------------------------------------------===//

#include "Speculation.h"

#include "Failures.h"
#include "Uses.h"
#include "kerf/Analysis/Access.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

using namespace mlir;
using namespace mlir::kerf;

static constexpr int kMaxSteps = 256;

static bool isStatic(Type type) {
  return !isa<TensorType>(type) || cast<TensorType>(type).hasStaticShape();
}

bool Speculator::isNeverPoison(Value tensor) {
  Operation *op = tensor.getDefiningOp();
  if (--stepsLeft < 0)
    return false;
  if (!op) {
    auto function =
        dyn_cast<FunctionOpInterface>(tensor.getParentBlock()->getParentOp());
    return function && !function.isPrivate() &&
           tensor.getParentBlock()->isEntryBlock();
  }
  if (op->hasTrait<OpTrait::ConstantLike>())
    return isa<arith::ConstantOp>(op);
  // The verifier has compared the shapes of a structured op, if they are
  // static.
  bool isValid =
      isa<linalg::LinalgOp>(op)
          ? llvm::all_of(op->getOperandTypes(), isStatic) &&
                llvm::none_of(op->getRegion(0).getOps(),
                              [](Operation &each) { return mayFail(&each); })
          : (isViewOrEmpty(op) || Access::get(op, indices)) &&
                isProvablyValid(op, op);
  return isValid && llvm::all_of(op->getOperands(), [&](Value operand) {
           return !isa<TensorType>(operand.getType()) || isNeverPoison(operand);
         });
}

/// Whether each result of `op` is a tensor that is poison if an operand is.
static bool isStrict(Operation *op) {
  return (isViewOrEmpty(op) || touchesElements(op) || getWrittenTensor(op)) &&
         llvm::all_of(op->getResultTypes(), llvm::IsaPred<TensorType>);
}

bool Speculator::dependsOn(Operation *op, Value cause) {
  if (--stepsLeft < 0 || !isStrict(op))
    return false;
  return llvm::is_contained(op->getOperands(), cause) ||
         llvm::any_of(op->getOperands(), [&](Value operand) {
           Operation *producer = operand.getDefiningOp();
           return producer && isa<TensorType>(operand.getType()) &&
                  order.isAvailable(cause, producer) &&
                  dependsOn(producer, cause);
         });
}

bool Speculator::absorbsPoison(Operation *op, Value cause) {
  if (dependsOn(op, cause))
    return true;
  bool mayTrapNow = mayTrap(op);
  if (isa<scf::ForOp, scf::ForallOp>(op))
    mayTrapNow = !isMemoryEffectFree(op) ||
                 llvm::any_of(cast<LoopLikeOpInterface>(op).getRegionIterArgs(),
                              [&](Value iterArg) {
                                return mayTrapOnPoison(op, iterArg);
                              });
  // An integer may come to steer a loop.
  return stepsLeft > 0 && !mayTrapNow && op->getNumResults() > 0 &&
         llvm::none_of(op->getResultTypes(),
                       [](Type type) { return type.isIntOrIndex(); }) &&
         llvm::all_of(op->getUsers(), [&](Operation *user) {
           return absorbsPoison(user, cause);
         });
}

bool Speculator::mayDependOn(Operation *user, Value cause) {
  stepsLeft = kMaxSteps;
  if (isNeverPoison(cause))
    return true;
  stepsLeft = kMaxSteps;
  return absorbsPoison(user, cause);
}
