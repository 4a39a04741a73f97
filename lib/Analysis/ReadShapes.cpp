//===- ReadShapes.cpp - Normal forms of dynamic tensor sizes --------------===//

#include "IndexReader.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Interfaces/DestinationStyleOpInterface.h"

using namespace mlir;
using namespace mlir::kerf;

/// How many loops deep guesses about carried sizes may be nested.
static constexpr unsigned kMaxOpenGuesses = 16;

Value kerf::getRankedSource(Value tensor) {
  auto cast = tensor.getDefiningOp<tensor::CastOp>();
  return cast && !cast.getType().hasRank() ? cast.getSource() : tensor;
}

SymInt IndexAnalysis::Reader::readDim(Value tensor, unsigned dim) {
  SymInt unknown = SymInt::unknown();
  if (auto argument = dyn_cast<BlockArgument>(tensor)) {
    Operation *parent = argument.getOwner()->getParentOp();
    if (auto forall = dyn_cast_if_present<scf::ForallOp>(parent))
      return dimOf(forall.getTiedOpOperand(argument)->get(), dim);
    auto loop = dyn_cast_if_present<scf::ForOp>(parent);
    if (!loop)
      return unknown;
    unsigned position = argument.getArgNumber() - 1;
    return readCarriedDim(argument, dim, loop.getInitArgs()[position],
                          loop.getYieldedValues()[position]);
  }

  auto result = cast<OpResult>(tensor);
  Operation *op = result.getOwner();
  unsigned position = result.getResultNumber();
  auto ifEqual = [&](Value lhs, Value rhs) {
    SymInt size = dimOf(lhs, dim);
    return size == dimOf(rhs, dim) ? size : unknown;
  };
  if (auto loop = dyn_cast<scf::ForOp>(op))
    return ifEqual(loop.getInitArgs()[position],
                   loop.getRegionIterArg(position));
  if (auto branch = dyn_cast<scf::IfOp>(op))
    return ifEqual(branch.thenYield().getOperand(position),
                   branch.elseYield().getOperand(position));
  if (auto select = dyn_cast<arith::SelectOp>(op))
    return ifEqual(select.getTrueValue(), select.getFalseValue());
  if (auto dps = askOp<DestinationStyleOpInterface>(op))
    return position < dps.getNumDpsInits()
               ? dimOf(dps.getDpsInits()[position], dim)
               : unknown;
  SymInt size = readTensorOpDim(op, dim);
  return size.isKnown() ? size : readForeignDim(result, dim);
}

SymInt IndexAnalysis::Reader::readTensorOpDim(Operation *op, unsigned dim) {
  auto pickDynamic = [&](ValueRange sizes) {
    auto type = cast<RankedTensorType>(op->getResult(0).getType());
    return valueOf(sizes[type.getDynamicDimIndex(dim)]);
  };
  if (isa<tensor::CastOp>(op))
    return dimOf(getRankedSource(op->getOperand(0)), dim);
  if (auto extract = dyn_cast<tensor::ExtractSliceOp>(op))
    return pickDynamic(extract.getSizes());
  if (isa<tensor::EmptyOp, tensor::GenerateOp>(op))
    return pickDynamic(op->getOperands());
  if (auto splat = dyn_cast<tensor::SplatOp>(op))
    return pickDynamic(splat.getDynamicSizes());
  if (auto alloc = dyn_cast<bufferization::AllocTensorOp>(op))
    return alloc.getCopy() ? dimOf(alloc.getCopy(), dim)
                           : pickDynamic(alloc.getDynamicSizes());
  if (auto pad = dyn_cast<tensor::PadOp>(op))
    return valueOf(pad.getMixedLowPad()[dim]) + dimOf(pad.getSource(), dim) +
           valueOf(pad.getMixedHighPad()[dim]);
  if (auto expand = dyn_cast<tensor::ExpandShapeOp>(op))
    return valueOf(expand.getMixedOutputShape()[dim]);

  if (auto collapse = dyn_cast<tensor::CollapseShapeOp>(op)) {
    SymInt product = 1;
    SmallVector<ReassociationIndices, 4> groups =
        collapse.getReassociationIndices();
    for (int64_t sourceDim : groups[dim])
      product = product * dimOf(collapse.getSrc(), sourceDim);
    return product;
  }
  if (auto concat = dyn_cast<tensor::ConcatOp>(op))
    return readConcatDim(concat.getInputs(), dim, dim == concat.getDim());
  return extras.memRefs ? readMemRefOpDim(op, dim) : SymInt::unknown();
}

SymInt IndexAnalysis::Reader::readConcatDim(ValueRange inputs, unsigned dim,
                                            bool isSum) {
  SymInt size = 0;
  for (auto [i, input] : llvm::enumerate(inputs)) {
    SymInt own = dimOf(input, dim);
    if (setAside) {
      for (Value later : inputs.drop_front(i + 1))
        neededNext.emplace_back(later, dim);
      return SymInt::unknown();
    }
    if (isSum)
      size = abbreviate(size) + own;
    else if (i == 0 || (!size.isConstant() && own.isConstant()))
      size = own;
  }
  return size;
}

/// Guesses that every iteration keeps the initial size, and keeps the guess if
/// the yielded size then follows.
SymInt IndexAnalysis::Reader::readCarriedDim(BlockArgument carried,
                                             unsigned dim, Value init,
                                             Value yielded) {
  Key key{carried, dim};
  SymInt initial = dimOf(init, dim);
  if (setAside || numOpenGuesses == kMaxOpenGuesses ||
      wrongGuesses.contains(key))
    return SymInt::unknown();

  size_t mark = trail.size();
  ++numOpenGuesses;
  remember(key, initial);
  bool holds = Facts().provesEqual(resolve({yielded, dim}), initial);
  --numOpenGuesses;
  if (!holds) {
    while (trail.size() > mark) {
      Key tainted = trail.pop_back_val();
      forms.erase(tainted);
    }
    // Symbols made under the guess no longer match the forms of their origins.
    opaqueResults.clear();
    wrongGuesses.insert(key);
  }
  if (numOpenGuesses == 0)
    trail.clear();
  return holds ? initial : SymInt::unknown();
}
