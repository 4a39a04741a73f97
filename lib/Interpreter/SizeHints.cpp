//===- SizeHints.cpp - What a function expects of its inputs --------------===//

#include "SizeHints.h"

#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Interfaces/LoopLikeInterface.h"
#include "mlir/Interfaces/VectorInterfaces.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/TypeSwitch.h"
#include "llvm/Support/CheckedArithmetic.h"

using namespace mlir;
using namespace mlir::kerf::interpreter;

/// Zero for anything but a ranked tensor or memref.
static int64_t getRank(Value value) {
  Type type = value.getType();
  return isa<RankedTensorType, MemRefType>(type)
             ? cast<ShapedType>(type).getRank()
             : 0;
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

SizeHints::Term SizeHints::getTerm(OpFoldResult index) {
  if (std::optional<int64_t> constant = getConstantIntValue(index))
    return {std::nullopt, *constant};
  return {getNode(cast<Value>(index), itself)};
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

void SizeHints::addFit(Value whole, int64_t dim, Term offset, Term size,
                       Term stride) {
  unsigned node = getNode(whole, dim);
  fits.push_back({{node}, offset, size, stride});

  int64_t first = offset.group ? groups[*offset.group].reach : offset.constant;
  int64_t count = size.group ? 1 : size.constant;
  std::optional<int64_t> end = first;
  if (count > 0) {
    end = llvm::checkedMulAdd(count - 1, stride.group ? 1 : stride.constant,
                              first);
    end = llvm::checkedAdd<int64_t>(std::max(first, end.value_or(0)), 1);
  }
  groups[node].least = std::max(groups[node].least, end.value_or(0));
}

void SizeHints::visitPad(Operation *op) {
  auto pad = cast<tensor::PadOp>(op);
  for (auto [dim, low, high] :
       llvm::enumerate(pad.getMixedLowPad(), pad.getMixedHighPad()))
    sums.push_back(
        {getNode(pad, dim),
         {Term{getNode(pad.getSource(), dim)}, getTerm(low), getTerm(high)}});
}

void SizeHints::visitTransfer(Operation *op) {
  auto transfer = cast<VectorTransferOpInterface>(op);
  SmallVector<int64_t> sizes(getRank(transfer.getBase()), 1);
  for (auto [vectorDim, expr] :
       llvm::enumerate(transfer.getPermutationMap().getResults()))
    if (auto dim = dyn_cast<AffineDimExpr>(expr); dim && !sizes.empty())
      sizes[dim.getPosition()] =
          transfer.isDimInBounds(vectorDim)
              ? transfer.getVectorType().getDimSize(vectorDim)
              : 0;
  for (auto [dim, size] : llvm::enumerate(sizes))
    if (size != 0)
      addFit(transfer.getBase(), dim, getTerm(transfer.getIndices()[dim]),
             {{}, size}, {{}, 1});
}

void SizeHints::visitLoop(Operation *op) {
  auto loop = cast<LoopLikeOpInterface>(op);
  for (auto [init, argument, result] :
       llvm::zip(loop.getInits(), loop.getRegionIterArgs(), op->getResults())) {
    tieShapes(init, argument);
    tieShapes(init, result);
  }
  auto variables = loop.getLoopInductionVars();
  auto uppers = loop.getLoopUpperBounds();
  auto steps = loop.getLoopSteps();
  if (!variables || !uppers || !steps)
    return;
  for (auto [variable, upper, step] : llvm::zip(*variables, *uppers, *steps)) {
    Term stepTerm = getTerm(step);
    if (stepTerm.group)
      groups[*stepTerm.group].least = 1;
    int64_t stride = std::max<int64_t>(stepTerm.constant, 1);
    int64_t end = std::max<int64_t>(getTerm(upper).constant, 1);
    unsigned node = getNode(variable, itself);
    groups[node].reach = (end - 1) / stride * stride;
  }
}

void SizeHints::visitSlice(Operation *op, Value whole, Value part) {
  auto slice = cast<OffsetSizeAndStrideOpInterface>(op);
  SmallVector<OpFoldResult> offsets = slice.getMixedOffsets();
  SmallVector<OpFoldResult> sizes = slice.getMixedSizes();
  SmallVector<OpFoldResult> strides = slice.getMixedStrides();
  for (int64_t dim : llvm::seq(getRank(whole)))
    addFit(whole, dim, getTerm(offsets[dim]), getTerm(sizes[dim]),
           getTerm(strides[dim]));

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

  llvm::TypeSwitch<Operation *>(op)
      .Case([&](linalg::LinalgOp) { visitStructured(op); })
      .Case([&](tensor::PadOp) { visitPad(op); })
      .Case([&](VectorTransferOpInterface) { visitTransfer(op); })
      .Case([&](LoopLikeOpInterface) { visitLoop(op); })
      .Case<tensor::CastOp, memref::CastOp, bufferization::ToTensorOp,
            bufferization::ToBufferOp, bufferization::CloneOp>(
          [&](auto) { tieShapes(op->getOperand(0), op->getResult(0)); })
      .Case([&](memref::CopyOp copy) {
        tieShapes(copy.getSource(), copy.getTarget());
      })
      .Case<tensor::ExtractSliceOp, memref::SubViewOp>(
          [&](auto slice) { visitSlice(op, slice.getSource(), slice); })
      .Case<memref::LoadOp, memref::StoreOp>([&](auto access) {
        for (auto [dim, index] : llvm::enumerate(access.getIndices()))
          addFit(access.getMemref(), dim, getTerm(index), {{}, 1}, {{}, 1});
      })
      .Case<tensor::InsertSliceOp, tensor::ParallelInsertSliceOp>(
          [&](auto slice) {
            visitSlice(op, slice.getDest(), slice.getSource());
          })
      .Case<tensor::DimOp, memref::DimOp>([&](auto dimOp) {
        std::optional<int64_t> dim = dimOp.getConstantIndex();
        if (dim && *dim >= 0 && *dim < getRank(dimOp.getSource()))
          tie(dimOp.getSource(), *dim, dimOp.getResult());
      })
      .Case<tensor::EmptyOp, memref::AllocOp, memref::AllocaOp>(
          [&](auto empty) {
            for (auto [dim, size] : llvm::enumerate(empty.getMixedSizes()))
              tie(empty, static_cast<int64_t>(dim), size);
          })
      .Case([&](tensor::ConcatOp concat) {
        for (Value input : concat.getInputs()) {
          for (int64_t dim : llvm::seq(getRank(input))) {
            unsigned node = getNode(input, dim);
            if (static_cast<uint64_t>(dim) != concat.getDim())
              classes.join(node, getNode(concat, dim));
          }
        }
      });
}

/// Turns the nodes in terms into groups. Arguments have the first nodes.
void SizeHints::keepWhatArgumentsDecide(unsigned numArgumentNodes) {
  // Each input is tried against all that is kept, several times.
  constexpr size_t maxKept = 256;
  llvm::BitVector isFree(groups.size());
  for (unsigned node : llvm::seq(numArgumentNodes))
    isFree[classes[node]] = !groups[classes[node]].exact;
  auto renumber = [&](std::initializer_list<Term *> terms) {
    bool hasFreeTerm = false;
    for (Term *term : terms) {
      if (!term->group)
        continue;
      term->group = classes[*term->group];
      hasFreeTerm |= isFree[*term->group];
    }
    return hasFreeTerm;
  };
  for (Fit fit : std::exchange(fits, {}))
    if (renumber({&fit.extent, &fit.offset, &fit.size, &fit.stride}) &&
        fits.size() < maxKept)
      fits.push_back(fit);
  for (auto [total, parts] : std::exchange(sums, {}))
    if (renumber({&parts[0], &parts[1], &parts[2]}) && sums.size() < maxKept)
      sums.push_back({classes[total], parts});
}

SizeHints::SizeHints(FunctionOpInterface function) {
  for (BlockArgument argument : function.getArguments()) {
    if (argument.getType().isIndex())
      getNode(argument, itself);
    for (int64_t dim : llvm::seq(getRank(argument)))
      getNode(argument, dim);
  }
  unsigned numArgumentNodes = groups.size();
  function->walk<WalkOrder::PreOrder>([&](Operation *op) { visit(op); });

  classes.compress();
  SmallVector<Group> merged(classes.getNumClasses());
  for (auto [node, group] : llvm::enumerate(groups)) {
    Group &into = merged[classes[node]];
    into.least = std::max(into.least, group.least);

    if (!into.exact)
      into.exact = group.exact;
  }
  groups = std::move(merged);
  keepWhatArgumentsDecide(numArgumentNodes);
  llvm::sort(constants);
  constants.erase(llvm::unique(constants), constants.end());
}
