//===- Guards.cpp - Where an upstream pattern is right --------------------===//

#include "Guards.h"

#include "Trial.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/Dominance.h"

using namespace mlir;
using namespace mlir::kerf;

static bool hasEncoding(Type type) {
  auto ranked = dyn_cast<RankedTensorType>(type);
  return ranked && ranked.getEncoding();
}

bool guards::hasNoEncoding(Operation *op) {
  for (Value operand : op->getOperands()) {
    Operation *producer = operand.getDefiningOp();
    if (hasEncoding(operand.getType()) ||
        (producer && llvm::any_of(producer->getOperandTypes(), hasEncoding)))
      return false;
  }
  return llvm::none_of(op->getResultTypes(), hasEncoding);
}

bool guards::hasInferredConcatType(Operation *op) {
  auto concat = cast<tensor::ConcatOp>(op);
  return hasNoEncoding(op) &&
         concat.getType() == tensor::ConcatOp::inferResultType(
                                 concat.getDim(), op->getOperandTypes());
}

bool guards::verifiesWithoutCasts(Operation *op) {
  if (!tensor::hasFoldableTensorCastOperand(op))
    return false;
  return verifiesWith(op, [](OpOperand &operand) {
    auto cast = operand.get().getDefiningOp<tensor::CastOp>();
    return tensor::canFoldIntoConsumerOp(cast) ? cast.getSource().getType()
                                               : operand.get().getType();
  });
}

bool guards::mayRefineProducer(Operation *op) {
  auto producer = op->getOperand(0).getDefiningOp<linalg::LinalgOp>();
  if (!producer || !producer->hasOneUse() ||
      !tensor::canFoldIntoProducerOp(cast<tensor::CastOp>(op)))
    return false;
  OpOperand *init = producer.getDpsInitOperand(
      cast<OpResult>(op->getOperand(0)).getResultNumber());
  return isMemoryEffectFree(producer) &&
         verifiesWith(producer, [&](OpOperand &operand) {
           return (&operand == init ? op->getResult(0) : operand.get())
               .getType();
         });
}

bool guards::keepsUnpackWhole(Operation *op) {
  auto unpack = cast<linalg::UnPackOp>(op);
  auto slice = op->hasOneUse()
                   ? dyn_cast<tensor::ExtractSliceOp>(*op->user_begin())
                   : nullptr;
  if (!slice || !unpack.canFoldSliceOp(slice))
    return true;
  DominanceInfo dominance;
  if (!llvm::all_of(slice->getOperands().drop_front(), [&](Value index) {
        return dominance.properlyDominates(index, op);
      }))
    return false;
  ArrayRef<int64_t> whole = unpack.getDestType().getShape();
  return slice.getType().getEncoding() == unpack.getDestType().getEncoding() &&
         llvm::all_of(llvm::enumerate(slice.getStaticSizes()), [&](auto size) {
           return llvm::is_contained(unpack.getInnerDimsPos(), size.index()) ||
                  (ShapedType::isStatic(size.value()) &&
                   size.value() == whole[size.index()]);
         });
}

bool guards::inlinesNoWrites(Operation *op) {
  auto loop = cast<scf::ForallOp>(op);
  if (op->getNumResults() == 0)
    return true;
  for (auto [lower, upper, step] :
       llvm::zip_equal(loop.getMixedLowerBound(), loop.getMixedUpperBound(),
                       loop.getMixedStep())) {
    std::optional<APInt> trips = constantTripCount(
        lower, upper, step, /*isSigned=*/true, scf::computeUbMinusLb);
    if (trips != 1)
      return true;
  }
  return false;
}

bool guards::insertsNoSharedOutput(Operation *op) {
  auto loop = cast<scf::ForallOp>(op);
  return llvm::none_of(loop.getTerminator().getYieldingOps(), [&](auto &write) {
    auto insert = dyn_cast<tensor::ParallelInsertSliceOp>(write);
    return insert && insert.getSource() != insert.getDest() &&
           llvm::is_contained(loop.getRegionIterArgs(), insert.getSource());
  });
}
