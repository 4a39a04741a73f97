//===- Access.cpp - Ops that read or write a box of a tensor --------------===//

#include "kerf/Analysis/Access.h"

#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;
using namespace mlir::kerf;

bool kerf::isMasked(Operation *op) {
  return isa_and_present<vector::MaskOp>(op->getParentOp());
}

static Box getPoint(ValueRange position, IndexAnalysis &indices) {
  return llvm::map_to_vector<4>(
      position, [&](Value index) { return Span{indices.getValue(index)}; });
}

static std::optional<Box> getTransferBox(VectorTransferOpInterface transfer,
                                         IndexAnalysis &indices) {
  auto type = dyn_cast<RankedTensorType>(transfer.getShapedType());
  VectorType vector = transfer.getVectorType();
  if (!type || transfer.getMask() || vector.isScalable() ||
      isMasked(transfer) || type.getElementType() != vector.getElementType() ||
      !transfer.getPermutationMap().isMinorIdentity())
    return std::nullopt;
  Box box = getPoint(transfer.getIndices(), indices);
  for (auto [lane, size] : llvm::enumerate(vector.getShape())) {
    unsigned dim = box.size() - vector.getRank() + lane;
    box[dim].size = size;
    if (!transfer.isDimInBounds(lane) &&
        !Facts().provesAtMost(box[dim].offset + size,
                              indices.getDim(transfer.getBase(), dim)))
      return std::nullopt;
  }
  return box;
}

std::optional<Access> Access::get(Operation *op, IndexAnalysis &indices) {
  if (!op)
    return std::nullopt;
  if (SliceOp slice = SliceOp::get(op))
    return Access{op, &slice.getWholeOperand(), !slice.isExtract(),
                  indices.getBox(slice)};
  if (auto extract = dyn_cast<tensor::ExtractOp>(op))
    return Access{op, &extract.getTensorMutable(), false,
                  getPoint(extract.getIndices(), indices)};
  if (auto insert = dyn_cast<tensor::InsertOp>(op))
    return Access{op, &insert.getDestMutable(), true,
                  getPoint(insert.getIndices(), indices)};
  if (!isa<vector::TransferReadOp, vector::TransferWriteOp>(op))
    return std::nullopt;
  std::optional<Box> box =
      getTransferBox(cast<VectorTransferOpInterface>(op), indices);
  if (!box)
    return std::nullopt;
  bool isWrite = isa<vector::TransferWriteOp>(op);
  return Access{op, &op->getOpOperand(isWrite ? 1 : 0), isWrite, *box};
}

ArrayRef<int64_t> Access::getDataShape() const {
  // The element of a tensor may itself be a vector.
  if (isa<tensor::ExtractOp, tensor::InsertOp>(op))
    return {};
  return cast<ShapedType>(getData().getType()).getShape();
}

SmallVector<unsigned, 4> Access::getExtentDims() const {
  SliceOp slice = SliceOp::get(op);
  SmallVector<unsigned, 4> dims;
  for (auto [dim, span] : llvm::enumerate(box))
    if (slice ? slice.getStaticSizes()[dim] != 1 : span.size != 1)
      dims.push_back(dim);
  return dims;
}
