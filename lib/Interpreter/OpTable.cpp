//===- OpTable.cpp - The ops that the interpreter knows -------------------===//

#include "OpTable.h"

#include "Storage.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"

using namespace mlir;
using namespace mlir::kerf::interpreter;

const OpTable &OpTable::get() {
  static const OpTable instance = [] {
    OpTable table;
    for (auto addOps :
         {addAffineOps, addComplexOps, addControlFlowOps, addEffectOps,
          addFloatOps, addForallOps, addGatherOps, addIntegerOps, addLinalgOps,
          addLoopOps, addMathOps, addPackOps, addSliceOps, addTensorOps,
          addTransferOps, addValueOps, addVectorOps, addVectorReductionOps})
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
    semantics.handler = runStructured;
  return semantics;
}
