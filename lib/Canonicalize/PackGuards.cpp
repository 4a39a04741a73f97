//===- PackGuards.cpp - Where upstream's patterns for packing are right ---===//

#include "Guards.h"

#include "../Support/Compat.h"
#include "Trial.h"
#include "kerf/Analysis/IndexAnalysis.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/Dominance.h"
#include "mlir/IR/Matchers.h"

using namespace mlir;
using namespace mlir::kerf;

template <typename Op>
static bool fitsTiles(Op op, Value plain, Value packed, bool mustDivide) {
  auto plainType = cast<RankedTensorType>(getTypeBeforeCast(plain));
  auto packedType = cast<RankedTensorType>(getTypeBeforeCast(packed));
  ArrayRef<int64_t> dims = op.getInnerDimsPos();
  ArrayRef<int64_t> tiles = packedType.getShape().take_back(dims.size());
  for (auto [dim, tile] : llvm::zip_equal(dims, tiles)) {
    int64_t size = plainType.getDimSize(dim);
    if (tile == 0 || (mustDivide && ShapedType::isStaticShape({size, tile}) &&
                      size % tile != 0))
      return false;
  }
  return succeeded(verifyCompatibleShape(
      packedType, linalg::PackOp::inferPackedType(plainType, tiles, dims,
                                                  op.getOuterDimsPerm())));
}

bool guards::packsWithoutCasts(Operation *op) {
  if (!tensor::hasFoldableTensorCastOperand(op))
    return false;
  if (auto pack = dyn_cast<linalg::PackOp>(op))
    return fitsTiles(pack, pack.getSource(), pack.getDest(),
                     /*mustDivide=*/!pack.getPaddingValue());
  auto unpack = cast<linalg::UnPackOp>(op);
  return fitsTiles(unpack, unpack.getDest(), unpack.getSource(),
                   /*mustDivide=*/false);
}

/// Whether the unpack may write straight into that slice of its destination.
static bool cutsOnlyPadding(linalg::UnPackOp unpack,
                            tensor::ExtractSliceOp slice) {
  DominanceInfo dominance;
  if (slice.getType().getEncoding() != unpack.getDestType().getEncoding() ||
      !llvm::all_of(slice->getOperands().drop_front(), [&](Value index) {
        return dominance.properlyDominates(index, unpack);
      }))
    return false;
  IndexAnalysis indices;
  return llvm::all_of(llvm::enumerate(slice.getMixedSizes()), [&](auto size) {
    return llvm::is_contained(unpack.getInnerDimsPos(), size.index()) ||
           indices.getValue(size.value()) ==
               indices.getDim(unpack.getDest(), size.index());
  });
}

/// Whether the unpack, which has the type of the pack's source, has its sizes.
/// The last tile of a dimension may be unpacked only in part.
static bool restoresSizes(linalg::UnPackOp unpack, linalg::PackOp pack) {
  IndexAnalysis indices;
  return llvm::all_of(unpack.getInnerDimsPos(), [&](int64_t dim) {
    return indices.getDim(pack.getSource(), dim) ==
           indices.getDim(unpack.getDest(), dim);
  });
}

bool guards::keepsUnpackedSizes(Operation *op) {
  auto unpack = cast<linalg::UnPackOp>(op);
  auto pack = unpack.getSource().getDefiningOp<linalg::PackOp>();
  if (pack && pack.getSourceType() == unpack.getDestType())
    return restoresSizes(unpack, pack);
  auto slice = op->hasOneUse()
                   ? dyn_cast<tensor::ExtractSliceOp>(*op->user_begin())
                   : nullptr;
  return !slice || !compat::foldsSlice(unpack, slice) ||
         (cutsOnlyPadding(unpack, slice) && isSafeAt(slice, unpack));
}

bool guards::padsWithConstant(Operation *op, OpFoldResult folded) {
  Value padding = cast<linalg::PackOp>(op).getPaddingValue();
  return !padding || matchPattern(padding, m_Constant());
}
