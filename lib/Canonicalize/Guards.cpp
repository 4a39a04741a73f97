//===- Guards.cpp - Where an upstream pattern is right --------------------===//

#include "Guards.h"

#include "../Buffers/Judge/UpstreamFaults.h"
#include "../Support/Compat.h"
#include "Trial.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;
using namespace mlir::kerf;

static Attribute getEncoding(Type type) {
  auto ranked = dyn_cast<RankedTensorType>(type);
  return ranked ? ranked.getEncoding() : Attribute();
}

static bool hasEncoding(Type type) { return bool(getEncoding(type)); }

static bool isNegative(OpFoldResult number) {
  return getConstantIntValue(number).value_or(0) < 0;
}

bool guards::hasNoEncoding(Operation *op) {
  return llvm::none_of(op->getOperandTypes(), hasEncoding) &&
         llvm::none_of(op->getResultTypes(), hasEncoding);
}

bool guards::hasNoOtherEncoding(Operation *op) {
  return llvm::all_equal(llvm::map_range(op->getOperandTypes(), getEncoding));
}

bool guards::hasOneEncoding(Operation *op) {
  SmallVector<Attribute> encodings;
  for (Type type : op->getOperandTypes())
    if (isa<TensorType>(type))
      encodings.push_back(getEncoding(type));
  return llvm::all_equal(encodings) ||
         llvm::any_of(encodings, [](Attribute encoding) {
           return encoding &&
                  encoding.getDialect().getNamespace() == "sparse_tensor";
         });
}

bool guards::hasOneElementType(Operation *op) {
  return getElementTypeOrSelf(op->getOperand(0)) ==
         getElementTypeOrSelf(op->getOperand(1));
}

bool guards::copiesAllAlike(Operation *op) {
  auto structured = cast<linalg::LinalgOp>(op);
  // Nearly every op computes something, and is not worth reading the maps of.
  return llvm::hasSingleElement(*structured.getBlock()) && hasOneEncoding(op) &&
         llvm::all_of(structured.getDpsInitsMutable(), [&](OpOperand &init) {
           return structured.getMatchingIndexingMap(&init).isPermutation();
         });
}

bool guards::isOutsideMask(Operation *op) {
  return !isa<vector::MaskOp>(op->getParentOp());
}

bool guards::mayRefineExpand(Operation *op) {
  return hasNoEncoding(op) &&
         llvm::none_of(cast<tensor::ExpandShapeOp>(op).getMixedOutputShape(),
                       isNegative);
}

bool guards::hasInferredConcatType(Operation *op) {
  auto concat = cast<tensor::ConcatOp>(op);
  return hasNoEncoding(op) &&
         concat.getType() == tensor::ConcatOp::inferResultType(
                                 concat.getDim(), op->getOperandTypes());
}

bool guards::verifiesWithoutCasts(Operation *op) {
  if (!tensor::hasFoldableTensorCastOperand(op) || !isOutsideMask(op))
    return false;
  if (auto write = dyn_cast<vector::TransferWriteOp>(op);
      write &&
      seemsToCover(write, cast<ShapedType>(getTypeBeforeCast(write.getBase()))))
    return false;
  return verifiesWith(
      op, [](OpOperand &operand) { return getTypeBeforeCast(operand.get()); });
}

bool guards::mayRefineProducer(Operation *op) {
  auto producer = op->getOperand(0).getDefiningOp<linalg::LinalgOp>();
  if (!producer || !producer->hasOneUse() ||
      !tensor::canFoldIntoProducerOp(cast<tensor::CastOp>(op)))
    return false;
  OpOperand *init = producer.getDpsInitOperand(
      cast<OpResult>(op->getOperand(0)).getResultNumber());
  return mayRelyOn(op, producer) &&
         verifiesWith(producer, [&](OpOperand &operand) {
           return (&operand == init ? op->getResult(0) : operand.get())
               .getType();
         });
}

bool guards::reshapesSafely(Operation *op) {
  return op->getOperand(0).getDefiningOp<linalg::FillOp>() && isSafeAt(op, op);
}

bool guards::hasNoFreeSize(Operation *op) {
  auto type = cast<ShapedType>(op->getResult(0).getType());
  return type.hasStaticShape() || !llvm::is_contained(type.getShape(), 0) ||
         !isa_and_nonnull<tensor::CollapseShapeOp, tensor::ExpandShapeOp,
                          memref::CollapseShapeOp, memref::ExpandShapeOp>(
             op->getOperand(0).getDefiningOp());
}

bool guards::hasConstantDimInRange(Operation *op) { return isSpeculatable(op); }

bool guards::bypassesRankedCast(Operation *op) {
  auto cast = op->getOperand(0).getDefiningOp<tensor::CastOp>();
  return cast && cast.getSource().getType().hasRank();
}

bool guards::inlinesNoWrites(Operation *op) {
  auto loop = cast<scf::ForallOp>(op);
  if (op->getNumResults() == 0)
    return true;
  for (auto [lower, upper, step] :
       llvm::zip_equal(loop.getMixedLowerBound(), loop.getMixedUpperBound(),
                       loop.getMixedStep()))
    if (!compat::hasOneTrip(lower, upper, step))
      return true;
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

bool guards::forwardsBranchOnce(Operation *op) {
  SmallPtrSet<Value, 4> seen;
  return llvm::all_of(
      cast<scf::WhileOp>(op).getConditionOp().getArgs(), [&](Value value) {
        return !value.getDefiningOp<scf::IfOp>() || seen.insert(value).second;
      });
}

bool guards::keepsWhileYieldInside(Operation *op, OpFoldResult folded) {
  auto loop = dyn_cast<scf::WhileOp>(op->getParentOp());
  auto value = dyn_cast<Value>(folded);
  return !loop || !value ||
         !llvm::is_contained(op->getUsers(), loop.getYieldOp()) ||
         loop->isAncestor(value.getParentRegion()->getParentOp());
}

bool guards::cropsNothing(Operation *op, OpFoldResult folded) {
  auto pad = cast<tensor::PadOp>(op);
  return llvm::none_of(pad.getMixedLowPad(), isNegative) &&
         llvm::none_of(pad.getMixedHighPad(), isNegative);
}

bool guards::readsWhatWasWritten(Operation *op, OpFoldResult folded) {
  auto read = cast<vector::TransferReadOp>(op);
  AffineMap map = read.getPermutationMap();
  for (auto write = read.getBase().getDefiningOp<vector::TransferWriteOp>();
       write && write.getPermutationMap() == map;
       write = write.getBase().getDefiningOp<vector::TransferWriteOp>()) {
    if (write.getVector() == dyn_cast<Value>(folded) &&
        write.getIndices() == read.getIndices())
      return isOutsideMask(op);
    if (!map.isMinorIdentity())
      break;
  }
  return false;
}

bool guards::respectsMasks(Operation *op, OpFoldResult folded) {
  auto write = cast<vector::TransferWriteOp>(op);
  auto read = write.getVector().getDefiningOp<vector::TransferReadOp>();
  if (!read)
    return true;
  if (dyn_cast<Value>(folded) == write.getBase())
    return !read.getMask() || read.getMask() == write.getMask();
  return !read.getMask() && !write.getMask() && isOutsideMask(op);
}
