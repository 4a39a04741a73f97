//===- Leftovers.cpp - What upstream folds and the rules leave ------------===//

#include "Leftovers.h"

#include "Folding.h"
#include "Guards.h"
#include "kerf/Analysis/SliceOp.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;
using namespace mlir::kerf;

/// pad(x, 0, 0) = x.
static LogicalResult dropZeroPad(tensor::PadOp pad, RewriterBase &rewriter) {
  if (!pad.hasZeroLowPad() || !pad.hasZeroHighPad() || pad.getNofold() ||
      pad.getSourceType().getEncoding() != pad.getType().getEncoding() ||
      !guards::keepsWhileYieldInside(pad, pad.getSource()))
    return failure();
  rewriter.replaceOp(pad, rewriter.createOrFold<tensor::CastOp>(
                              pad.getLoc(), pad.getType(), pad.getSource()));
  return success();
}

/// A copy of `slice` with the static sizes of `type`, or null if it would be
/// out of bounds.
static Operation *cloneWithSizes(SliceOp slice, RankedTensorType type,
                                 RewriterBase &rewriter) {
  SliceOperands operands = slice.getSliceOperands();
  SmallVector<int64_t> sizes(slice.getStaticSizes());
  for (auto [dim, size] : llvm::zip_equal(slice.getKeptDims(), type.getShape()))
    if (ShapedType::isStatic(size))
      operands.sizes[dim] = rewriter.getIndexAttr(sizes[dim] = size);
  if (!verifyInBoundsSlice(slice.getWholeType().getShape(),
                           slice.getStaticOffsets(), sizes,
                           slice.getStaticStrides())
           .isValid)
    return nullptr;
  return tensor::ExtractSliceOp::create(rewriter, slice->getLoc(), type,
                                        slice.getWhole(), operands.offsets,
                                        operands.sizes, operands.strides);
}

static Operation *cloneWithSizes(tensor::EmptyOp empty, RankedTensorType type,
                                 RewriterBase &rewriter) {
  SmallVector<Value> sizes;
  for (auto [dim, size] : llvm::enumerate(type.getShape()))
    if (ShapedType::isDynamic(size))
      sizes.push_back(empty.getDynamicSize(dim));
  return tensor::EmptyOp::create(rewriter, empty.getLoc(), type, sizes);
}

/// A cast that adds static sizes to a slice or an empty tensor is such an op of
/// its own. Other users keep the old one, since the cast may fail.
static LogicalResult splitProducer(tensor::CastOp op, RewriterBase &rewriter) {
  Operation *producer = op.getSource().getDefiningOp();
  if (!isa_and_present<tensor::ExtractSliceOp, tensor::EmptyOp>(producer) ||
      !tensor::canFoldIntoProducerOp(op))
    return failure();
  auto old = cast<RankedTensorType>(op.getSource().getType());
  auto type = cast<RankedTensorType>(op.getType());
  if (type == old || type.getEncoding() != old.getEncoding())
    return failure();
  auto empty = dyn_cast<tensor::EmptyOp>(producer);
  Operation *refined =
      empty ? cloneWithSizes(empty, type, rewriter)
            : cloneWithSizes(SliceOp::get(producer), type, rewriter);
  if (!refined)
    return failure();
  rewriter.modifyOpInPlace(refined, [&] {
    refined->setDiscardableAttrs(producer->getDiscardableAttrDictionary());
  });
  rewriter.replaceOp(op, refined);
  return success();
}

/// read(write(v, mask), padding, mask) = select(mask, v, padding).
static LogicalResult selectMaskedWrite(vector::TransferReadOp read,
                                       RewriterBase &rewriter) {
  auto write = read.getBase().getDefiningOp<vector::TransferWriteOp>();
  VectorType type = read.getVectorType();
  if (!write || !read.getMask() || write.getMask() != read.getMask() ||
      read.isMasked() || write.getVectorType() != type ||
      write.getIndices() != read.getIndices() ||
      read.getPadding().getType() != type.getElementType() ||
      !read.getPermutationMap().isMinorIdentity() ||
      !write.getPermutationMap().isMinorIdentity() || read.hasOutOfBoundsDim())
    return failure();
  Value padding = vector::BroadcastOp::create(rewriter, read.getLoc(), type,
                                              read.getPadding());
  rewriter.replaceOpWithNewOp<arith::SelectOp>(read, read.getMask(),
                                               write.getVector(), padding);
  return success();
}

bool kerf::foldLeftovers(Operation *root, const SimplifyOptions &options,
                         bool runFolders) {
  auto isOn = [&](StringRef rule) {
    return !llvm::is_contained(options.disabledRules, rule);
  };
  bool dropsPads = isOn("zero-pad"), splits = isOn("cast-into-producer"),
       refines = isOn("absorb-cast"), forwards = isOn("read-of-write");
  IRRewriter rewriter(root->getContext(), options.listener);
  auto fold = [&](Operation *op) {
    rewriter.setInsertionPoint(op);
    if (auto castOp = dyn_cast<tensor::CastOp>(op))
      return splits && succeeded(splitProducer(castOp, rewriter));
    if (auto read = dyn_cast<vector::TransferReadOp>(op);
        read && forwards && succeeded(selectMaskedWrite(read, rewriter)))
      return true;
    auto pad = dyn_cast<tensor::PadOp>(op);
    return (pad && dropsPads && succeeded(dropZeroPad(pad, rewriter))) ||
           (refines && succeeded(refineAllOperands(op, rewriter))) ||
           (runFolders && succeeded(foldLast(op, rewriter)));
  };
  bool changed = false;
  for (Region &region : root->getRegions())
    region.walk([&](Operation *op) { changed |= fold(op); });
  return changed;
}
