//===- SliceOp.cpp - One view of the three slice ops ----------------------===//

#include "kerf/Analysis/SliceOp.h"

#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"

using namespace mlir;
using namespace mlir::kerf;

SliceOp SliceOp::get(Operation *op) {
  SliceOp slice;
  if (isa_and_present<tensor::InsertSliceOp>(op))
    slice.kind = Kind::Insert;
  else if (isa_and_present<tensor::ParallelInsertSliceOp>(op))
    slice.kind = Kind::ParallelInsert;
  else if (!isa_and_present<tensor::ExtractSliceOp>(op))
    return slice;
  slice.op = op;
  return slice;
}

template <typename Fn>
static auto visitTyped(const SliceOp &slice, Fn fn) {
  if (slice.isExtract())
    return fn(tensor::ExtractSliceOp(slice.getOperation()));
  if (slice.isParallel())
    return fn(tensor::ParallelInsertSliceOp(slice.getOperation()));
  return fn(tensor::InsertSliceOp(slice.getOperation()));
}

ArrayRef<int64_t> SliceOp::getStaticOffsets() const {
  return visitTyped(*this, [](auto op) { return op.getStaticOffsets(); });
}

ArrayRef<int64_t> SliceOp::getStaticSizes() const {
  return visitTyped(*this, [](auto op) { return op.getStaticSizes(); });
}

ArrayRef<int64_t> SliceOp::getStaticStrides() const {
  return visitTyped(*this, [](auto op) { return op.getStaticStrides(); });
}

SliceOperands SliceOp::getSliceOperands() const {
  return visitTyped(*this, [](auto op) {
    return SliceOperands{op.getMixedOffsets(), op.getMixedSizes(),
                         op.getMixedStrides()};
  });
}

void SliceOp::setSliceOperands(const SliceOperands &operands) const {
  SmallVector<int64_t> offsets, sizes, strides;
  SmallVector<Value> dynamicOffsets, dynamicSizes, dynamicStrides;
  dispatchIndexOpFoldResults(operands.offsets, dynamicOffsets, offsets);
  dispatchIndexOpFoldResults(operands.sizes, dynamicSizes, sizes);
  dispatchIndexOpFoldResults(operands.strides, dynamicStrides, strides);
  visitTyped(*this, [&](auto op) {
    if (op.getStaticOffsets() != ArrayRef(offsets))
      op.setStaticOffsets(offsets);
    if (op.getStaticSizes() != ArrayRef(sizes))
      op.setStaticSizes(sizes);
    if (op.getStaticStrides() != ArrayRef(strides))
      op.setStaticStrides(strides);
    if (!llvm::equal(op.getOffsets(), dynamicOffsets))
      op.getOffsetsMutable().assign(dynamicOffsets);
    if (!llvm::equal(op.getSizes(), dynamicSizes))
      op.getSizesMutable().assign(dynamicSizes);
    if (!llvm::equal(op.getStrides(), dynamicStrides))
      op.getStridesMutable().assign(dynamicStrides);
  });
}

SmallVector<unsigned, 4> SliceOp::getKeptDims() const {
  std::optional<SmallVector<unsigned, 4>> kept =
      matchKeptDims(getStaticSizes(), getPartType().getShape());
  assert(kept && "the slice does not verify");
  return *kept;
}

std::optional<SmallVector<unsigned, 4>>
kerf::matchKeptDims(ArrayRef<int64_t> sizes, ArrayRef<int64_t> shape) {
  SmallVector<unsigned, 4> kept;
  for (auto [dim, size] : llvm::enumerate(sizes)) {
    if (kept.size() < shape.size() && shape[kept.size()] == size)
      kept.push_back(dim);
    else if (size != 1)
      return std::nullopt;
  }
  if (kept.size() != shape.size())
    return std::nullopt;
  return kept;
}
