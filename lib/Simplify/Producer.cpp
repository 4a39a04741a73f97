//===- Producer.cpp - Ops that could write to another buffer --------------===//

#include "Producer.h"

#include "Types.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Transforms/RegionUtils.h"

using namespace mlir;
using namespace mlir::kerf;

bool kerf::isUnreadInit(OpOperand &init) {
  auto op = dyn_cast<linalg::LinalgOp>(init.getOwner());
  return op && op.isDpsInit(&init) && !op.payloadUsesValueFromOperand(&init) &&
         op.getMatchingIndexingMap(&init).isPermutation();
}

bool kerf::canUpdateInPlace(OpOperand &input, OpOperand &init) {
  return input.get().hasOneUse() &&
         input.get().getType() == init.get().getType() &&
         isSameElementwise(input, init);
}

bool kerf::isSameElementwise(OpOperand &input, OpOperand &init) {
  auto op = dyn_cast<linalg::LinalgOp>(init.getOwner());
  return op && input.getOwner() == op && op.isAllParallelLoops() &&
         op.getMatchingIndexingMap(&input).isIdentity() &&
         op.getMatchingIndexingMap(&init).isIdentity();
}

/// Whether `op` may move, and may get an invalid view as its init, which is
/// harmless to a back end that takes invalid accesses for poison.
static bool takesAnyDestination(Operation *op) {
  auto loop = dyn_cast<LoopLikeOpInterface>(op);
  if (!loop)
    return !mayTrap(op);
  return isMemoryEffectFree(op) && !holdsGuard(op) &&
         !mayTrapOnPoison(op, loop.getRegionIterArgs().front());
}

std::optional<Producer> Producer::find(Value value) {
  constexpr size_t kMaxOps = 64;
  Producer producer{{}, nullptr};
  Block *block = value.getParentBlock();
  while (producer.ops.size() < kMaxOps) {
    Operation *op = value.getDefiningOp();
    if (!isa_and_present<linalg::LinalgOp, scf::ForOp, scf::ForallOp,
                         tensor::InsertSliceOp>(op) ||
        !value.hasOneUse() || op->getNumResults() != 1 ||
        op->getBlock() != block || hasStructuralEncoding(value))
      return std::nullopt;
    producer.ops.insert(producer.ops.begin(), op);
    producer.init = getBufferSource(value);
    value = producer.init->get();
    if (!value.getDefiningOp<tensor::EmptyOp>() &&
        !isUnreadInit(*producer.init))
      continue;
    if (!llvm::all_of(producer.ops, takesAnyDestination))
      return std::nullopt;
    return producer;
  }
  return std::nullopt;
}

LogicalResult Producer::checkInputs(RuleContext &ctx, Operation *until,
                                    Value exempt) const {
  if (!ctx.savesBytes())
    return success();
  auto matters = [&](OpOperand &write) {
    return !llvm::is_contained(ops, write.getOwner()) &&
           !ctx.order.isBefore(until, write.getOwner());
  };
  for (Operation *op : ops) {
    SetVector<Value> inputs;
    for (OpOperand &operand : op->getOpOperands())
      if (&operand != getBufferSource(op->getResult(0)))
        inputs.insert(operand.get());
    getUsedValuesDefinedAbove(op->getRegions(), inputs);
    for (Value input : inputs) {
      if (!isa<TensorType>(input.getType()) || input == exempt)
        continue;
      if (Operation *writer = ctx.buffers.findOverwrite(input, op, matters))
        return ctx.declineCopy(input, "its buffer is reused", writer);
    }
  }
  return success();
}
