//===- Uses.cpp - What an op does with a memref ---------------------------===//

#include "Validate/Buffers/Uses.h"

#include "Support/IterArg.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

namespace mlir::kerf::validate {

bool runsInOrder(Operation *op) {
  return isa<scf::ForOp, scf::WhileOp, scf::IfOp, scf::IndexSwitchOp,
             affine::AffineForOp>(op);
}

SmallVector<Value, 2> getReceivers(OpOperand &use) {
  Operation *op = use.getOwner(), *parent = op->getParentOp();
  unsigned number = use.getOperandNumber();
  if (isa<memref::SubViewOp, memref::CastOp, memref::CollapseShapeOp,
          memref::ExpandShapeOp, memref::TransposeOp, arith::SelectOp>(op) ||
      (isa<memref::ReshapeOp>(op) && number == 0))
    return {op->getResult(0)};
  if (isa<scf::ForOp>(op)) {
    IterArg carried = IterArg::get(use);
    return {carried.argument, carried.result};
  }
  if (isa<scf::WhileOp>(op))
    return {op->getRegion(0).getArgument(number)};
  if (isa<scf::ConditionOp>(op))
    return {parent->getRegion(1).getArgument(number - 1),
            parent->getResult(number - 1)};
  if (!isa<scf::YieldOp>(op) || !runsInOrder(parent))
    return {};
  if (isa<scf::WhileOp>(parent))
    return {parent->getRegion(0).getArgument(number)};
  if (isa<scf::ForOp>(parent))
    return {parent->getRegion(0).getArgument(number + 1),
            parent->getResult(number)};
  return {parent->getResult(number)};
}

bool onlyAccesses(OpOperand &use) {
  if (isa<memref::StoreOp, affine::AffineStoreOp, memref::ReshapeOp>(
          use.getOwner()))
    return use.getOperandNumber() == 1;
  return isa<linalg::LinalgOp, memref::CopyOp, memref::LoadOp,
             VectorTransferOpInterface, vector::LoadOp, vector::StoreOp,
             affine::AffineLoadOp>(use.getOwner());
}

} // namespace mlir::kerf::validate
