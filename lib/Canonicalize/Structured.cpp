//===- Structured.cpp - Static sizes for all operands at once -------------===//

#include "Leftovers.h"

#include "Trial.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace mlir::kerf;

/// What the casts around `op` know of the shape of `operand`.
static ArrayRef<int64_t> getShapeThroughCasts(linalg::LinalgOp op,
                                              OpOperand &operand) {
  if (Type type = getTypeBeforeCast(operand.get());
      type != operand.get().getType())
    return cast<ShapedType>(type).getShape();
  if (op.isDpsInit(&operand) && op->hasOneUse()) {
    auto after = dyn_cast<tensor::CastOp>(*op->user_begin());
    if (tensor::canFoldIntoProducerOp(after) &&
        after.getSource() == op.getTiedOpResult(&operand) &&
        mayRelyOn(after, op))
      return after.getType().getShape();
  }
  return op.getShape(&operand);
}

/// The size of each loop of `op`, unless two operands disagree.
static FailureOr<SmallVector<int64_t>> inferLoopSizes(linalg::LinalgOp op) {
  SmallVector<int64_t> sizes(op.getNumLoops(), ShapedType::kDynamic);
  for (OpOperand &operand : op->getOpOperands()) {
    AffineMap map = op.getMatchingIndexingMap(&operand);
    for (auto [dim, size] :
         llvm::enumerate(getShapeThroughCasts(op, operand))) {
      int64_t &known = sizes[map.getDimPosition(dim)];
      if (ShapedType::isDynamic(known))
        known = size;
      else if (ShapedType::isStatic(size) && size != known)
        return failure();
    }
  }
  return sizes;
}

/// Gives `result` the type `type`, and its users a cast to the old one.
static void refineResult(OpResult result, Type type, RewriterBase &rewriter) {
  Operation *op = result.getOwner();
  rewriter.setInsertionPointAfter(op);
  auto back =
      tensor::CastOp::create(rewriter, op->getLoc(), result.getType(), result);
  rewriter.replaceAllUsesExcept(result, back, back);
  rewriter.modifyOpInPlace(op, [&] { result.setType(type); });
}

LogicalResult kerf::refineAllOperands(Operation *root, RewriterBase &rewriter) {
  if (!isa<linalg::MapOp, linalg::TransposeOp, linalg::BroadcastOp,
           linalg::ReduceOp>(root))
    return failure();
  auto op = cast<linalg::LinalgOp>(root);
  if (!op.hasPureTensorSemantics() || !op.hasDynamicShape() ||
      !isMemoryEffectFree(op))
    return failure();
  FailureOr<SmallVector<int64_t>> sizes = inferLoopSizes(op);
  if (failed(sizes))
    return failure();
  auto getType = [&](OpOperand &operand) -> Type {
    return cast<RankedTensorType>(operand.get().getType())
        .clone(applyPermutationMap<int64_t>(op.getMatchingIndexingMap(&operand),
                                            *sizes));
  };
  auto types = llvm::map_to_vector(op->getOpOperands(), getType);
  if (llvm::equal(types, op->getOperandTypes()) || !verifiesWith(op, getType))
    return failure();

  for (auto [operand, type] : llvm::zip_equal(op->getOpOperands(), types)) {
    rewriter.setInsertionPoint(op);
    Value refined =
        tensor::CastOp::create(rewriter, op.getLoc(), type, operand.get());
    rewriter.modifyOpInPlace(op,
                             [&, &operand = operand] { operand.set(refined); });
    if (op.isDpsInit(&operand))
      refineResult(op.getTiedOpResult(&operand), type, rewriter);
  }
  return success();
}
