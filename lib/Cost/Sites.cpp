//===- Sites.cpp - The ops that cost bytes --------------------------------===//

#include "Sites.h"

#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;
using namespace mlir::kerf;
using namespace mlir::kerf::cost;

static bool isBuffer(Value value) {
  return isa<BaseMemRefType>(value.getType());
}

/// How `op` indexes the dimensions of `operand` that are not of size 1.
static SmallVector<AffineExpr> getMovingIndices(linalg::LinalgOp op,
                                                OpOperand &operand) {
  SmallVector<AffineExpr> indices;
  for (auto [index, size] :
       llvm::zip_equal(op.getMatchingIndexingMap(&operand).getResults(),
                       op.getShape(&operand)))
    if (size != 1)
      indices.push_back(index);
  return indices;
}

/// What `any` does, if it writes one buffer and computes nothing.
static std::optional<Measure> classify(Operation *any) {
  auto op = dyn_cast<linalg::LinalgOp>(any);
  if (!op || op.getNumDpsInits() != 1 || !isBuffer(any->getOperands().back()))
    return std::nullopt;
  if (isa<linalg::CopyOp>(any))
    return Measure::Copy;
  if (isa<linalg::FillOp>(any))
    return Measure::Fill;
  if (isa<linalg::TransposeOp>(any))
    return Measure::Transpose;
  if (isa<linalg::BroadcastOp>(any))
    return Measure::Broadcast;
  Block *body = op.getBlock();
  if (!isa<linalg::GenericOp, linalg::MapOp>(any) ||
      !llvm::hasSingleElement(*body))
    return std::nullopt;
  Value yielded = body->front().getOperand(0);
  if (yielded.getParentBlock() != body)
    return Measure::Fill;
  if (op.getNumDpsInputs() != 1 || yielded != body->getArgument(0))
    return std::nullopt;
  if (!isBuffer(any->getOperand(0)))
    return Measure::Fill;
  SmallVector<AffineExpr> read = getMovingIndices(op, any->getOpOperand(0));
  SmallVector<AffineExpr> written = getMovingIndices(op, any->getOpOperand(1));
  if (read == written)
    return Measure::Copy;
  return read.size() < written.size() ? Measure::Broadcast : Measure::Transpose;
}

SmallVector<Site, 2> cost::findAllocationsAndCopies(Operation *op) {
  if (isa<memref::AllocOp, memref::AllocaOp>(op))
    return {{Measure::Allocation, op->getResult(0)}};
  if (isa<memref::ReallocOp, bufferization::CloneOp>(op))
    return {{Measure::Allocation, op->getResult(0)},
            {Measure::Copy, op->getOperand(0)}};
  if (isa<memref::CopyOp>(op))
    return {{Measure::Copy, op->getOperand(0)}};
  if (classify(op) == Measure::Copy)
    return {{Measure::Copy, op->getOperands().back()}};
  return {};
}

SmallVector<Site, 2> cost::findOtherWork(Operation *op) {
  if (isa<memref::CopyOp, memref::ReallocOp, bufferization::CloneOp>(op))
    return SmallVector<Site, 2>(2, {Measure::Traffic, op->getOperand(0)});
  if (isa<memref::LoadOp, memref::StoreOp>(op))
    return {{Measure::Traffic, op->getOperand(isa<memref::StoreOp>(op)), true}};
  auto structured = dyn_cast<linalg::LinalgOp>(op);
  if (!structured)
    return {};
  SmallVector<Site, 2> sites;
  if (std::optional<Measure> measure = classify(op);
      measure && measure != Measure::Copy)
    sites.push_back({*measure, op->getOperands().back()});
  for (OpOperand &operand : op->getOpOperands())
    if (isBuffer(operand.get()))
      sites.append(1 + (structured.isDpsInit(&operand) &&
                        structured.payloadUsesValueFromOperand(&operand)),
                   {Measure::Traffic, operand.get()});
  return sites;
}

std::optional<CostBox> cost::findBox(Value view) {
  while (auto hiding = view.getDefiningOp<memref::CastOp>())
    view = hiding.getSource();
  auto type = dyn_cast<MemRefType>(view.getType());
  if (!type)
    return std::nullopt;
  using List = SmallVector<int64_t, 4>;
  List shape(type.getShape());
  CostBox box{shape, List(shape.size(), 0), shape, List(shape.size(), 1)};
  auto multiplyAdd = [](int64_t lhs, int64_t rhs, int64_t addend) {
    return (SaturatedInteger::wrap(lhs) * SaturatedInteger::wrap(rhs) +
            SaturatedInteger::wrap(addend))
        .asInteger();
  };
  while (auto slice = view.getDefiningOp<memref::SubViewOp>()) {
    CostBox outer{List(slice.getSourceType().getShape()),
                  List(slice.getStaticOffsets()), List(slice.getStaticSizes()),
                  List(slice.getStaticStrides())};
    // Where unit dimensions could be dropped in several ways, it makes no
    // difference.
    size_t inner = 0;
    for (auto [offset, size, stride] :
         llvm::zip_equal(outer.offsets, outer.sizes, outer.strides)) {
      if (inner == box.shape.size() || size != box.shape[inner])
        continue;
      offset = multiplyAdd(box.offsets[inner], stride, offset);
      stride = multiplyAdd(box.strides[inner], stride, 0);
      size = box.sizes[inner++];
    }
    box = outer;
    view = slice.getSource();
  }
  return box;
}
