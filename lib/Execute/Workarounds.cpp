//===- Workarounds.cpp - Get around known faults of upstream --------------===//

#include "Workarounds.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/PatternMatch.h"
#include "llvm/IR/InstIterator.h"

using namespace mlir;

void kerf::execute::copyParallelSources(ModuleOp module) {
  module.getContext()->loadDialect<bufferization::BufferizationDialect>();
  module.walk([](tensor::ParallelInsertSliceOp insert) {
    OpBuilder builder(insert->getParentOp());
    insert.getSourceMutable().assign(bufferization::AllocTensorOp::create(
        builder, insert.getLoc(), insert.getSourceType(), ValueRange(),
        insert.getSource()));
  });
}

void kerf::execute::hideTransferDestinations(ModuleOp module) {
  module.walk([](vector::TransferWriteOp write) {
    auto type = dyn_cast<RankedTensorType>(write.getShapedType());
    if (!type || write.isMasked())
      return;
    RankedTensorType hidden =
        type.clone(SmallVector<int64_t>(type.getRank(), ShapedType::kDynamic));
    OpBuilder builder(write);
    write.getBaseMutable().assign(tensor::CastOp::create(
        builder, write.getLoc(), hidden, write.getBase()));
    write.getResult().setType(hidden);
    builder.setInsertionPointAfter(write);
    auto back = tensor::CastOp::create(builder, write.getLoc(), type,
                                       write.getResult());
    write.getResult().replaceAllUsesExcept(back, back);
  });
}

static void spellOut(memref::SubViewOp op) {
  MemRefType type = op.getType();
  ArrayRef<int64_t> fullShape = op.getStaticSizes();
  auto dropped = computeRankReductionMask(fullShape, type.getShape());
  if (!dropped || dropped->empty() || !llvm::is_contained(type.getShape(), 1))
    return;
  IRRewriter rewriter(op);
  auto metadata = memref::ExtractStridedMetadataOp::create(
      rewriter, op.getLoc(),
      memref::SubViewOp::create(rewriter, op.getLoc(), op.getSource(),
                                op.getMixedOffsets(), op.getMixedSizes(),
                                op.getMixedStrides()));
  auto choose = [&](int64_t typed, Value value) -> OpFoldResult {
    if (ShapedType::isStatic(typed))
      return rewriter.getIndexAttr(typed);
    return value;
  };
  auto [typedStrides, typedOffset] = type.getStridesAndOffset();
  SmallVector<OpFoldResult> sizes, strides;
  for (unsigned dim = 0; dim < fullShape.size(); ++dim) {
    if (dropped->contains(dim))
      continue;
    sizes.push_back(choose(fullShape[dim], metadata.getSizes()[dim]));
    strides.push_back(
        choose(typedStrides[strides.size()], metadata.getStrides()[dim]));
  }
  rewriter.replaceOpWithNewOp<memref::ReinterpretCastOp>(
      op, type, metadata.getBaseBuffer(),
      choose(typedOffset, metadata.getOffset()), sizes, strides);
}

void kerf::execute::spellOutRankReductions(ModuleOp module) {
  module.walk(spellOut);
}

void kerf::execute::pinDivisions(llvm::Function &function) {
  SmallVector<llvm::Instruction *> divisions;
  for (llvm::Instruction &instruction : llvm::instructions(function))
    if (instruction.isIntDivRem())
      divisions.push_back(&instruction);
  for (llvm::Instruction *division : divisions)
    division->getParent()->splitBasicBlock(division);
}
