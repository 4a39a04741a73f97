//===- TinyOps.cpp - What the ops tell Kerf -------------------------------===//

#include "TinyOps.h"

#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Tensor/Utils/Utils.h"

using namespace mlir;
using namespace tiny;

#include "TinyDialect.cpp.inc"
#define GET_OP_CLASSES
#include "TinyOps.cpp.inc"

void TinyDialect::initialize() { addOperations<LoadWindowOp, ScaleOp>(); }

LogicalResult LoadWindowOp::verify() {
  if (getCorner().size() != getType().getShape().size())
    return emitOpError("needs one index for each dimension");
  return success();
}

// These four let the simplifier point the load elsewhere, and the checker find
// it out of bounds.

OpOperand &LoadWindowOp::getAccessedTensor() { return getSourceMutable(); }

FailureOr<SmallVector<Range>> LoadWindowOp::getAccessedBox() {
  Builder builder(getContext());
  SmallVector<Range> box;
  for (auto [start, size] : llvm::zip_equal(getCorner(), getType().getShape()))
    box.push_back({start, builder.getIndexAttr(size), builder.getIndexAttr(1)});
  return box;
}

bool LoadWindowOp::canAccess(RankedTensorType, ArrayRef<int64_t>,
                             ArrayRef<int64_t> sizes,
                             ArrayRef<int64_t> strides) {
  return sizes == getType().getShape() &&
         llvm::all_of(strides, [](int64_t stride) { return stride == 1; });
}

void LoadWindowOp::setAccess(OpBuilder &builder, Value tensor,
                             ArrayRef<Range> box) {
  getSourceMutable().set(tensor);
  getCornerMutable().assign(llvm::map_to_vector(box, [&](Range range) {
    return getValueOrCreateConstantIndexOp(builder, getLoc(), range.offset);
  }));
}

// This lets the simplifier compute only the part of the result that is read.

FailureOr<TilingResult>
ScaleOp::generateResultTileValue(OpBuilder &builder, unsigned,
                                 ArrayRef<OpFoldResult> offsets,
                                 ArrayRef<OpFoldResult> sizes) {
  SmallVector<OpFoldResult> strides(sizes.size(), builder.getIndexAttr(1));
  auto slice = [&](Value whole) {
    return tensor::ExtractSliceOp::create(builder, getLoc(), whole, offsets,
                                          sizes, strides);
  };
  auto input = slice(getInput()), init = slice(getInit());
  auto tile = create(builder, getLoc(), input, getFactor(), init);
  return TilingResult{{tile}, {tile.getResult()}, {input, init}};
}

// These say what the ops mean, to the interpreter and the validator.

/// A tensor with the shape of `like`, and the elements that `compute` builds.
static SmallVector<Value>
generate(OpBuilder &builder, Value like,
         function_ref<Value(OpBuilder &, ValueRange)> compute) {
  Location loc = like.getLoc();
  return {tensor::GenerateOp::create(
      builder, loc, like.getType(),
      tensor::createDynamicDimValues(builder, loc, like),
      [&](OpBuilder &inside, Location, ValueRange position) {
        tensor::YieldOp::create(inside, loc, compute(inside, position));
      })};
}

FailureOr<SmallVector<Value>> LoadWindowOp::expand(OpBuilder &builder) {
  return generate(builder, getResult(), [&](OpBuilder &inside, ValueRange at) {
    SmallVector<Value> position;
    for (auto [start, step] : llvm::zip_equal(getCorner(), at))
      position.push_back(arith::AddIOp::create(inside, getLoc(), start, step));
    return tensor::ExtractOp::create(inside, getLoc(), getSource(), position);
  });
}

FailureOr<SmallVector<Value>> ScaleOp::expand(OpBuilder &builder) {
  return generate(builder, getInput(), [&](OpBuilder &inside, ValueRange at) {
    Value element = tensor::ExtractOp::create(inside, getLoc(), getInput(), at);
    return arith::MulFOp::create(inside, getLoc(), element, getFactor());
  });
}
