//===- Folding.cpp - Folders, with those of slices and pads last ----------===//

#include "Folding.h"

#include "../Buffers/Judge/UpstreamFaults.h"
#include "../Support/Compat.h"
#include "Guards.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;
using namespace mlir::kerf;

static bool isFoldedLast(Operation *op) {
  return isa<tensor::ExtractSliceOp, tensor::InsertSliceOp, tensor::PadOp,
             tensor::ConcatOp>(op);
}

static bool mayReplace(Operation *op, OpFoldResult folded) {
  // A folder may overlook encodings. An MLIR with assertions aborts on that, so
  // those that are known to are not called.
  auto value = dyn_cast<Value>(folded);
  if (value && value.getType() != op->getResult(0).getType())
    return false;
  if (value && isFoldedLast(op) && op->getResult(0) != value &&
      !(isa<tensor::ExtractSliceOp>(op) && op->getOperand(0) == value) &&
      (findUnseenAlias(value) || findUnseenYield(op->getResult(0), value)))
    return false;
  // A constant must be copied to be written.
  if (!value && isa<TensorType>(op->getResult(0).getType()) &&
      findUnseenAlias(op->getResult(0)))
    return false;
#define KERF_GUARD_FOLDER(Op, guard, reason)                                   \
  if (isa<Op>(op) && !guards::guard(op, folded))                               \
    return false;
#include "Overrides.def"
  return true;
}

static bool mayFold(Operation *op) {
#define KERF_GUARD_FOLDING(Op, guard, reason)                                  \
  if (isa<Op>(op))                                                             \
    return guards::guard(op);
#include "Overrides.def"
  return true;
}

/// Replaces `op` by what it folded to, unless its dialect cannot make one of
/// the constants.
static LogicalResult replaceByFolded(Operation *op,
                                     ArrayRef<OpFoldResult> folded,
                                     RewriterBase &rewriter) {
  SmallVector<Value> values;
  SmallVector<Operation *> constants;
  for (auto [result, type] : llvm::zip_equal(folded, op->getResultTypes())) {
    if (auto value = dyn_cast<Value>(result)) {
      values.push_back(value);
      continue;
    }
    Operation *constant = op->getDialect()->materializeConstant(
        rewriter, cast<Attribute>(result), type, op->getLoc());
    if (!constant) {
      for (Operation *unused : constants)
        rewriter.eraseOp(unused);
      return failure();
    }
    constants.push_back(constant);
    values.push_back(constant->getResult(0));
  }
  rewriter.replaceOp(op, values);
  return success();
}

static LogicalResult fold(Operation *op, RewriterBase &rewriter) {
  SmallVector<OpFoldResult> folded;
  if (!mayFold(op) || failed(op->fold(folded)))
    return failure();
  if (!folded.empty())
    return mayReplace(op, folded.front())
               ? replaceByFolded(op, folded, rewriter)
               : failure();
  // The folder has changed the op in place.
  rewriter.modifyOpInPlace(op, [] {});
  return success();
}

namespace {
struct FoldOp : RewritePattern {
  /// The greatest benefit that does not mean "never matches".
  static constexpr unsigned kFirst = 65534;

  explicit FoldOp(MLIRContext *context)
      : RewritePattern(MatchAnyOpTypeTag(), kFirst, context) {}

  LogicalResult matchAndRewrite(Operation *op,
                                PatternRewriter &rewriter) const override {
    // A constant would fold to a copy of itself without end.
    if (op->hasTrait<OpTrait::ConstantLike>() || isFoldedLast(op))
      return failure();
    return fold(op, rewriter);
  }
};
} // namespace

StringRef kerf::addFoldingPattern(RewritePatternSet &patterns) {
  patterns.add<FoldOp>(patterns.getContext());
  return patterns.getNativePatterns().back()->getDebugName();
}

LogicalResult kerf::foldLast(Operation *op, RewriterBase &rewriter) {
  return isFoldedLast(op) ? fold(op, rewriter) : failure();
}
