//===- Folding.cpp - Folders, but for those of slices and pads ------------===//

#include "Folding.h"

#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace mlir::kerf;

/// These folders ignore what a rewrite does to copies, and that of a pad takes
/// a shift by negative padding for no change.
static bool isLeftToRules(Operation *op) {
  return isa<tensor::ExtractSliceOp, tensor::InsertSliceOp, tensor::PadOp>(op);
}

/// Replaces `op` by what it folded to, unless its dialect cannot make one of
/// the constants.
static LogicalResult replaceByFolded(Operation *op,
                                     ArrayRef<OpFoldResult> folded,
                                     PatternRewriter &rewriter) {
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

namespace {
struct FoldOp : RewritePattern {
  /// The greatest benefit that does not mean "never matches".
  static constexpr unsigned kFirst = 65534;

  explicit FoldOp(MLIRContext *context)
      : RewritePattern(MatchAnyOpTypeTag(), kFirst, context) {}

  LogicalResult matchAndRewrite(Operation *op,
                                PatternRewriter &rewriter) const override {
    SmallVector<OpFoldResult> folded;
    // A constant would fold to a copy of itself without end.
    if (op->hasTrait<OpTrait::ConstantLike>() || isLeftToRules(op) ||
        failed(op->fold(folded)))
      return failure();
    if (!folded.empty())
      return replaceByFolded(op, folded, rewriter);
    // The folder has changed the op in place.
    rewriter.modifyOpInPlace(op, [] {});
    return success();
  }
};
} // namespace

StringRef kerf::addFoldingPattern(RewritePatternSet &patterns) {
  patterns.add<FoldOp>(patterns.getContext());
  return patterns.getNativePatterns().back()->getDebugName();
}
