//===- ReadValues.cpp - Normal forms of integer values --------------------===//

#include "../Support/Compat.h"
#include "IndexReader.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Index/IR/IndexDialect.h"
#include "mlir/Dialect/Index/IR/IndexOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/Matchers.h"

using namespace mlir;
using namespace mlir::kerf;

bool kerf::isArithmetic(Operation *op) {
  return isa_and_present<arith::ArithDialect, index::IndexDialect>(
      op->getDialect());
}

bool kerf::isExactOnIndices(Operation *op) {
  return isa<arith::AddIOp, arith::SubIOp, arith::MulIOp, arith::ShLIOp,
             index::AddOp, index::SubOp, index::MulOp, index::ShlOp>(op) &&
         op->getResult(0).getType().isIndex();
}

SymInt IndexAnalysis::Reader::readValue(Value value) {
  if (auto argument = dyn_cast<BlockArgument>(value)) {
    SymInt form = value.getType().isIndex() ? readInductionVariable(argument)
                                            : SymInt::unknown();
    return form.isKnown() ? form : readForeignBounds({value, kScalar});
  }
  Operation *op = value.getDefiningOp();
  if (APInt constant; value.getType().isIntOrIndex() &&
                      matchPattern(value, m_ConstantInt(&constant))) {
    std::optional<int64_t> number = constant.trySExtValue();
    return number ? *number : SymInt::unknown();
  }
  if (auto dimOp = dyn_cast<tensor::DimOp>(op)) {
    int64_t dim = valueOf(dimOp.getIndex()).getConstant().value_or(-1);
    if (dim >= 0 && dim < kScalar)
      if (SymInt size = dimOf(getRankedSource(dimOp.getSource()), dim);
          size.isKnown())
        return size;
    return SymInt::unknown();
  }
  if (auto dimOp = dyn_cast<memref::DimOp>(op)) {
    int64_t dim = valueOf(dimOp.getIndex()).getConstant().value_or(-1);
    return dim >= 0 && dim < kScalar ? dimOf(dimOp.getSource(), dim)
                                     : SymInt::unknown();
  }
  if (isa_and_present<affine::AffineDialect>(op->getDialect()))
    return readAffine(cast<OpResult>(value));
  if (!isArithmetic(op))
    return readForeignBounds({value, kScalar});
  // Integers other than `index` wrap, so their arithmetic is not ours.
  SymInt form = value.getType().isIndex() ? readArith(op) : SymInt::unknown();
  if (!form.isKnown() && extras.integers)
    form = readWrapping(op);
  return form.isKnown() ? form : readOpaque(op);
}

/// Division that rounds toward zero, by a positive constant.
static SymInt truncatingDiv(SymInt dividend, SymInt divisor) {
  return floorDiv(maxOf({dividend, 0}), divisor) -
         floorDiv(maxOf({-dividend, 0}), divisor);
}

SymInt IndexAnalysis::Reader::readArith(Operation *op) {
  SymInt unknown = SymInt::unknown();
  if (isa<arith::IndexCastOp, index::CastSOp>(op)) {
    SymInt source = valueOf(op->getOperand(0));
    return source.isConstant() ? source : unknown;
  }
  if (auto select = dyn_cast<arith::SelectOp>(op)) {
    SymInt chosen = valueOf(select.getTrueValue());
    return chosen == valueOf(select.getFalseValue()) ? chosen : unknown;
  }
  if (op->getNumOperands() != 2 || op->getNumResults() != 1)
    return unknown;

  SymInt lhs = valueOf(op->getOperand(0)), rhs = valueOf(op->getOperand(1));
  if (isa<arith::AddIOp, index::AddOp>(op))
    return lhs + rhs;
  if (isa<arith::SubIOp, index::SubOp>(op))
    return lhs - rhs;
  if (isa<arith::MulIOp, index::MulOp>(op))
    return lhs * rhs;
  int64_t bits = rhs.getConstant().value_or(-1);
  SymInt power = bits >= 0 && bits < 63 ? int64_t(1) << bits : unknown;
  if (isa<arith::ShLIOp, index::ShlOp>(op))
    return lhs * power;

  // An unsigned op is its signed twin where no operand is negative.
  if (isa<arith::MinUIOp, arith::MaxUIOp, arith::DivUIOp, arith::CeilDivUIOp,
          arith::RemUIOp, arith::ShRUIOp, index::MinUOp, index::MaxUOp,
          index::DivUOp, index::CeilDivUOp, index::RemUOp, index::ShrUOp>(op) &&
      !(Facts().provesNonNegative(lhs) && Facts().provesNonNegative(rhs)))
    return unknown;
  if (isa<arith::MinSIOp, arith::MinUIOp, index::MinSOp, index::MinUOp>(op))
    return minOf({lhs, rhs});
  if (isa<arith::MaxSIOp, arith::MaxUIOp, index::MaxSOp, index::MaxUOp>(op))
    return maxOf({lhs, rhs});
  if (!rhs.isConstant())
    return unknown;
  if (isa<arith::ShRSIOp, arith::ShRUIOp, index::ShrSOp, index::ShrUOp>(op))
    return floorDiv(lhs, power);
  if (isa<arith::FloorDivSIOp, index::FloorDivSOp>(op))
    return floorDiv(lhs, rhs);
  if (isa<arith::CeilDivSIOp, arith::CeilDivUIOp, index::CeilDivSOp,
          index::CeilDivUOp>(op))
    return ceilDiv(lhs, rhs);
  if (isa<arith::DivSIOp, arith::DivUIOp, index::DivSOp, index::DivUOp>(op))
    return truncatingDiv(lhs, rhs);
  if (isa<arith::RemSIOp, arith::RemUIOp, index::RemSOp, index::RemUOp>(op))
    return lhs - truncatingDiv(lhs, rhs) * rhs;
  return unknown;
}

/// Gives one symbol to all ops that do the same to equal operands.
SymInt IndexAnalysis::Reader::readOpaque(Operation *op) {
  if (op->getNumResults() != 1 || isReadingScratch)
    return SymInt::unknown();
  Value result = op->getResult(0);
  auto address = [](const void *pointer) { return uintptr_t(pointer); };
  SmallVector<uintptr_t, 7> signature{
      address(op->getName().getAsOpaquePointer()),
      address(result.getType().getAsOpaquePointer()),
      address(op->getPropertiesAsAttribute().getAsOpaquePointer())};
  for (Value operand : op->getOperands()) {
    SymInt form = valueOf(operand);
    signature.append({address(operand.getType().getAsOpaquePointer()),
                      address(form.getTerms().data()),
                      uintptr_t(form.getAddend())});
  }
  if (setAside)
    return SymInt::unknown();
  if (auto known = opaqueResults.find(signature); known != opaqueResults.end())
    return known->second;
  Key key{result, kScalar};
  // Upstream's ranges would wrap a sum that overflows.
  SymInt form =
      isExactOnIndices(op) ? SymInt::unknown() : readForeignBounds(key);
  return opaqueResults[signature] = form.isKnown() ? form : createSymbol(key);
}

SymInt kerf::readAffineExpr(AffineExpr expr, ArrayRef<SymInt> dims,
                            ArrayRef<SymInt> symbols) {
  if (auto constant = dyn_cast<AffineConstantExpr>(expr))
    return constant.getValue();
  if (auto dim = dyn_cast<AffineDimExpr>(expr))
    return dims[dim.getPosition()];
  if (auto symbol = dyn_cast<AffineSymbolExpr>(expr))
    return symbols[symbol.getPosition()];
  auto binary = cast<AffineBinaryOpExpr>(expr);
  SymInt lhs = readAffineExpr(binary.getLHS(), dims, symbols);
  SymInt rhs = readAffineExpr(binary.getRHS(), dims, symbols);
  switch (expr.getKind()) {
  case AffineExprKind::Add:
    return lhs + rhs;
  case AffineExprKind::Mul:
    return lhs * rhs;
  case AffineExprKind::FloorDiv:
    return floorDiv(lhs, rhs);
  case AffineExprKind::CeilDiv:
    return ceilDiv(lhs, rhs);
  default:
    return floorMod(lhs, rhs);
  }
}

SymInt IndexAnalysis::Reader::readAffine(OpResult result) {
  Operation *op = result.getOwner();
  auto readMap = [&](AffineMap map) {
    auto operands = llvm::map_to_vector<4>(
        op->getOperands(), [&](Value operand) { return valueOf(operand); });
    ArrayRef<SymInt> all = operands;
    return llvm::map_to_vector<4>(map.getResults(), [&](AffineExpr expr) {
      return readAffineExpr(expr, all, all.drop_front(map.getNumDims()));
    });
  };
  if (auto apply = dyn_cast<affine::AffineApplyOp>(op))
    return readMap(apply.getMap()).front();
  if (auto min = dyn_cast<affine::AffineMinOp>(op))
    return minOf(readMap(min.getMap()));
  if (auto max = dyn_cast<affine::AffineMaxOp>(op))
    return maxOf(readMap(max.getMap()));

  if (auto split = dyn_cast<affine::AffineDelinearizeIndexOp>(op)) {
    // The outermost bound takes no part in the result.
    SmallVector<OpFoldResult> basis = split.getPaddedBasis();
    unsigned position = result.getResultNumber();
    SymInt stride = 1;
    for (OpFoldResult bound : llvm::drop_begin(basis, position + 1))
      stride = stride * valueOf(bound);
    SymInt linear = valueOf(split.getLinearIndex());
    if (position == 0)
      return floorDiv(linear, stride);
    SymInt bound = valueOf(basis[position]);
    return floorDiv(linear, stride) - floorDiv(linear, stride * bound) * bound;
  }
  if (auto merge = dyn_cast<affine::AffineLinearizeIndexOp>(op)) {
    SymInt linear = valueOf(merge.getMultiIndex().front());
    for (auto [index, bound] : llvm::drop_begin(
             llvm::zip_equal(merge.getMultiIndex(), merge.getPaddedBasis())))
      linear = linear * valueOf(bound) + valueOf(index);
    return linear;
  }
  return SymInt::unknown();
}

SymInt IndexAnalysis::Reader::readInductionVariable(BlockArgument variable) {
  Operation *op = variable.getOwner()->getParentOp();
  if (!isa_and_present<scf::ForOp, scf::ForallOp, scf::ParallelOp,
                       affine::AffineForOp>(op))
    return SymInt::unknown();
  auto loop = cast<LoopLikeOpInterface>(op);
  auto lowers = loop.getLoopLowerBounds(), uppers = loop.getLoopUpperBounds(),
       steps = loop.getLoopSteps();
  unsigned position = variable.getArgNumber();
  if (!lowers || !uppers || !steps || position >= lowers->size())
    return SymInt::unknown();

  SymInt lower = valueOf((*lowers)[position]);
  SymInt upper = valueOf((*uppers)[position]);
  SymInt step = valueOf((*steps)[position]);
  auto forOp = dyn_cast<scf::ForOp>(op);
  if (setAside ||
      (forOp && compat::isUnsigned(forOp) &&
       !(Facts().provesNonNegative(lower) && Facts().provesNonNegative(upper))))
    return SymInt::unknown();
  Key key{variable, kScalar};
  if (!step.isConstant() || step == 1)
    return upper - lower == 1 ? lower : createSymbol(key, lower, upper - 1);
  SymInt lastTrip = floorDiv(upper - 1 - lower, step);
  return lastTrip == 0 ? lower : lower + step * createSymbol(key, 0, lastTrip);
}
