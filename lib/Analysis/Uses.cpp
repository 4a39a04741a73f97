//===- Uses.cpp - How ops use their tensors -------------------------------===//

#include "Uses.h"

#include "kerf/Analysis/Buffers.h"
#include "kerf/Interfaces/BoxAccessOpInterface.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"

using namespace mlir;
using namespace mlir::kerf;

static OpOperand *getAccessedTensor(Operation *op, bool isWrite) {
  auto access = dyn_cast_if_present<BoxAccessOpInterface>(op);
  if (!access || (access.getWrittenData() != nullptr) != isWrite)
    return nullptr;
  OpOperand &tensor = access.getAccessedTensor();
  return isa<RankedTensorType>(tensor.get().getType()) ? &tensor : nullptr;
}

OpOperand *kerf::getReadTensor(Operation *op) {
  return getAccessedTensor(op, /*isWrite=*/false);
}

OpOperand *kerf::getWrittenTensor(Operation *op) {
  return getAccessedTensor(op, /*isWrite=*/true);
}

bool kerf::isOnlyUsedBy(Value value, Operation *user) {
  return llvm::all_of(value.getUsers(),
                      [&](Operation *each) { return each == user; }) &&
         !isRepeatedSince(value, user);
}

bool kerf::isUnreadInit(OpOperand &init) {
  auto op = dyn_cast<linalg::LinalgOp>(init.getOwner());
  return op && op.isDpsInit(&init) && !op.payloadUsesValueFromOperand(&init) &&
         op.getMatchingIndexingMap(&init).isPermutation();
}

bool kerf::isSameElementwise(OpOperand &input, OpOperand &init) {
  auto op = dyn_cast<linalg::LinalgOp>(init.getOwner());
  return op && input.getOwner() == op && op.isAllParallelLoops() &&
         op.getMatchingIndexingMap(&input).isIdentity() &&
         op.getMatchingIndexingMap(&init).isIdentity();
}
