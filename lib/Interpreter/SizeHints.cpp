//===- SizeHints.cpp - What a function expects of its inputs --------------===//

#include "SizeHints.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "llvm/ADT/TypeSwitch.h"
#include "llvm/Support/CheckedArithmetic.h"

using namespace mlir;
using namespace mlir::kerf::interpreter;

/// Zero for anything but a ranked tensor.
static int64_t getRank(Value value) {
  auto type = dyn_cast<RankedTensorType>(value.getType());
  return type ? type.getRank() : 0;
}

unsigned SizeHints::getNode(Value value, int64_t dim) {
  auto [entry, isNew] = nodes.try_emplace({value, dim}, groups.size());
  if (!isNew)
    return entry->second;
  Group &group = groups.emplace_back();
  classes.grow(groups.size());
  if (dim == itself)
    group.exact = getConstantIntValue(value);
  else if (auto type = cast<ShapedType>(value.getType());
           !type.isDynamicDim(dim))
    group.exact = type.getDimSize(dim);
  if (group.exact)
    constants.push_back(*group.exact);
  return entry->second;
}

void SizeHints::tie(Value value, int64_t dim, OpFoldResult size) {
  unsigned node = getNode(value, dim);
  if (auto index = dyn_cast<Value>(size))
    classes.join(node, getNode(index, itself));
}

void SizeHints::tieShapes(Value a, Value b) {
  if (getRank(a) != getRank(b))
    return;
  for (int64_t dim : llvm::seq(getRank(a))) {
    unsigned node = getNode(a, dim);
    classes.join(node, getNode(b, dim));
  }
}

void SizeHints::visitSlice(Operation *op, Value whole, Value part) {
  auto slice = cast<OffsetSizeAndStrideOpInterface>(op);
  SmallVector<OpFoldResult> offsets = slice.getMixedOffsets();
  SmallVector<OpFoldResult> sizes = slice.getMixedSizes();
  SmallVector<OpFoldResult> strides = slice.getMixedStrides();
  for (int64_t dim : llvm::seq(getRank(whole))) {
    // What is not constant counts as its least useful value.
    int64_t offset = getConstantIntValue(offsets[dim]).value_or(0);
    int64_t size = getConstantIntValue(sizes[dim]).value_or(1);
    int64_t stride = getConstantIntValue(strides[dim]).value_or(1);
    std::optional<int64_t> last = offset;
    if (size > 0)
      last = llvm::checkedMulAdd(size - 1, stride, offset);
    std::optional<int64_t> end = llvm::checkedAdd<int64_t>(
        std::max(offset, last.value_or(0)), size > 0 ? 1 : 0);
    unsigned node = getNode(whole, dim);
    groups[node].least = std::max(groups[node].least, end.value_or(0));
  }

  // Dropped dimensions are static, so the dynamic ones pair up in order.
  auto dynamicSizes = slice.getSizes();
  auto type = cast<ShapedType>(part.getType());
  if (type.getNumDynamicDims() != dynamicSizes.size())
    return;
  for (int64_t dim : llvm::seq(type.getRank()))
    if (type.isDynamicDim(dim))
      tie(part, dim, dynamicSizes[type.getDynamicDimIndex(dim)]);
}

void SizeHints::visitStructured(Operation *op) {
  auto structured = cast<linalg::LinalgOp>(op);
  SmallVector<std::optional<unsigned>> loops(structured.getNumLoops());
  for (auto [operand, map] :
       llvm::zip(op->getOperands(), structured.getIndexingMapsArray())) {
    for (int64_t dim : llvm::seq(getRank(operand))) {
      auto loop = dyn_cast<AffineDimExpr>(map.getResult(dim));
      if (!loop)
        continue;
      unsigned node = getNode(operand, dim);
      std::optional<unsigned> &first = loops[loop.getPosition()];
      first = classes.join(first.value_or(node), node);
    }
  }
}

void SizeHints::visit(Operation *op) {
  usesMath |= isa_and_present<math::MathDialect>(op->getDialect());
  if (op->hasTrait<OpTrait::ConstantLike>() && op->getNumResults() == 1 &&
      op->getResult(0).getType().isIndex())
    getNode(op->getResult(0), itself);
  if (op->hasTrait<OpTrait::Elementwise>() && op->getNumResults() != 0)
    for (Value operand : op->getOperands())
      tieShapes(operand, op->getResult(0));
  if (auto destinationStyle = dyn_cast<DestinationStyleOpInterface>(op))
    for (auto [init, result] :
         llvm::zip(destinationStyle.getDpsInits(), op->getResults()))
      tieShapes(init, result);
  if (auto loop = dyn_cast<LoopLikeOpInterface>(op)) {
    for (auto [init, argument, result] : llvm::zip(
             loop.getInits(), loop.getRegionIterArgs(), op->getResults())) {
      tieShapes(init, argument);
      tieShapes(init, result);
    }
  }

  llvm::TypeSwitch<Operation *>(op)
      .Case([&](linalg::LinalgOp) { visitStructured(op); })
      .Case([&](tensor::CastOp cast) { tieShapes(cast.getSource(), cast); })
      .Case([&](tensor::ExtractSliceOp slice) {
        visitSlice(op, slice.getSource(), slice);
      })
      .Case<tensor::InsertSliceOp, tensor::ParallelInsertSliceOp>(
          [&](auto slice) {
            visitSlice(op, slice.getDest(), slice.getSource());
          })
      .Case([&](tensor::DimOp dimOp) {
        std::optional<int64_t> dim = dimOp.getConstantIndex();
        if (dim && *dim >= 0 && *dim < getRank(dimOp.getSource()))
          tie(dimOp.getSource(), *dim, dimOp.getResult());
      })
      .Case([&](tensor::EmptyOp empty) {
        for (auto [dim, size] : llvm::enumerate(empty.getMixedSizes()))
          tie(empty, static_cast<int64_t>(dim), size);
      })
      .Case([&](tensor::ConcatOp concat) {
        for (Value input : concat.getInputs()) {
          for (int64_t dim : llvm::seq(getRank(input))) {
            unsigned node = getNode(input, dim);
            if (std::cmp_not_equal(dim, concat.getDim()))
              classes.join(node, getNode(concat, dim));
          }
        }
      });
}

SizeHints::SizeHints(FunctionOpInterface function) {
  for (BlockArgument argument : function.getArguments()) {
    if (argument.getType().isIndex())
      getNode(argument, itself);
    for (int64_t dim : llvm::seq(getRank(argument)))
      getNode(argument, dim);
  }
  function->walk([&](Operation *op) { visit(op); });

  classes.compress();
  SmallVector<Group> merged(classes.getNumClasses());
  for (auto [node, group] : llvm::enumerate(groups)) {
    Group &into = merged[classes[node]];
    into.least = std::max(into.least, group.least);
    if (!into.exact)
      into.exact = group.exact;
  }
  groups = std::move(merged);
  llvm::sort(constants);
  constants.erase(llvm::unique(constants), constants.end());
}
