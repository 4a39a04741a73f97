//===- OpTable.cpp - The ops that the interpreter knows -------------------===//

#include "OpTable.h"

#include "Storage.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::kerf;
using namespace mlir::kerf::interpreter;

const OpTable &OpTable::get() {
  static const OpTable instance = [] {
    OpTable table;
    for (auto addOps : {addAffineOps,
                        addAllocationOps,
                        addBufferizationOps,
                        addComplexOps,
                        addControlFlowOps,
                        addEffectOps,
                        addFloatOps,
                        addForallOps,
                        addGatherOps,
                        addIntegerOps,
                        addLinalgOps,
                        addLoadAndStoreOps,
                        addLoopOps,
                        addMathOps,
                        addPackOps,
                        addSliceOps,
                        addSoftmaxOps,
                        addTensorOps,
                        addTransferOps,
                        addValueOps,
                        addVectorGatherOps,
                        addVectorOps,
                        addVectorReductionOps,
                        addViewOps})
      addOps(table);
    return table;
  }();
  return instance;
}

OpSemantics OpTable::lookup(Operation *op) const {
  OpSemantics semantics = entries.lookup(op->getName().getTypeID());
  if (semantics.kernel)
    semantics.handler =
        hasElements(op->getResult(0).getType()) ? runOnElements : runOnScalars;
  else if (!semantics.handler && isa<linalg::LinalgOp>(op))
    semantics = {runStructured, OnPoison::Access};
  return semantics;
}

bool interpreter::isPosition(OpOperand &use) {
  bool isIndex = use.get().getType().isIndex();
  unsigned number = use.getOperandNumber();
  return llvm::TypeSwitch<Operation *, bool>(use.getOwner())
      .Case<tensor::GatherOp, tensor::ScatterOp>(
          [&](auto op) { return &use == &op.getIndicesMutable(); })
      .Case<tensor::InsertOp, tensor::SplatOp, memref::StoreOp,
            affine::AffineStoreOp>([&](auto) { return isIndex && number > 0; })
      .Case([&](linalg::PackOp op) {
        return isIndex && (number > 2 || !op.getPaddingValue());
      })
      .Case([&](vector::TransferReadOp op) {
        return number > 0 && &use != &op.getPaddingMutable();
      })
      .Case([&](vector::TransferWriteOp) { return number > 1; })
      .Case<vector::MaskedLoadOp, vector::MaskedStoreOp, vector::GatherOp,
            vector::ScatterOp>(
          [&](auto op) { return isIndex || &use == &op.getMaskMutable(); })
      .Case([](linalg::LinalgOp) { return false; })
      .Default(isIndex);
}
