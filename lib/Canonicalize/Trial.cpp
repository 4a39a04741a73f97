//===- Trial.cpp - Whether an op could be changed in some way -------------===//

#include "Trial.h"

#include "../Analysis/Failures.h"
#include "../Analysis/Speculation.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Interfaces/DestinationStyleOpInterface.h"
#include "llvm/Support/Threading.h"

using namespace mlir;

static bool verifiesQuietly(Operation *op) {
  // Handlers belong to the context, which other threads report to as well.
  uint64_t thread = llvm::get_threadid();
  ScopedDiagnosticHandler quiet(op->getContext(), [&](Diagnostic &) {
    return success(llvm::get_threadid() == thread);
  });
  return succeeded(op->getName().verifyInvariants(op)) &&
         succeeded(op->getName().verifyRegionInvariants(op));
}

bool kerf::verifiesWith(Operation *op,
                        function_ref<Type(OpOperand &)> getType) {
  // The copy stands beside the op, since a verifier may look at the parent.
  Operation *copy = OpBuilder(op).clone(*op);
  Block standIns;
  for (OpOperand &operand : op->getOpOperands())
    if (Type type = getType(operand); type != operand.get().getType())
      copy->setOperand(operand.getOperandNumber(),
                       standIns.addArgument(type, op->getLoc()));
  auto dps = cast<DestinationStyleOpInterface>(copy);
  for (OpOperand &init : dps.getDpsInitsMutable())
    if (isa<TensorType>(init.get().getType()))
      dps.getTiedOpResult(&init).setType(init.get().getType());
  bool verifies = verifiesQuietly(copy);
  copy->erase();
  return verifies;
}

Type kerf::getTypeBeforeCast(Value value) {
  auto cast = value.getDefiningOp<tensor::CastOp>();
  return tensor::canFoldIntoConsumerOp(cast) ? cast.getSource().getType()
                                             : value.getType();
}

bool kerf::isSafeAt(Operation *op, Operation *place) {
  IndexAnalysis indices;
  OpOrder order;
  return Speculator(place->getParentOp(), indices, order).isSafeAt(op, place);
}

bool kerf::mayRelyOn(Operation *castOp, Operation *producer) {
  return !mayTrap(producer) && isSafeAt(castOp, producer);
}
