//===- ReadExtras.cpp - Sizes of memrefs, and integers that wrap ----------===//

#include "IndexReader.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Index/IR/IndexOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::kerf;

SymInt IndexAnalysis::Reader::readMemRefOpDim(Operation *op, unsigned dim) {
  auto pickDynamic = [&](ValueRange sizes) {
    auto type = cast<ShapedType>(op->getResult(0).getType());
    return valueOf(sizes[type.getDynamicDimIndex(dim)]);
  };
  return llvm::TypeSwitch<Operation *, SymInt>(op)
      .Case<memref::CastOp, memref::MemorySpaceCastOp,
            memref::AssumeAlignmentOp, bufferization::CloneOp,
            bufferization::ToBufferOp, bufferization::ToTensorOp>(
          [&](auto) { return dimOf(op->getOperand(0), dim); })
      .Case<memref::AllocOp, memref::AllocaOp>(
          [&](auto alloc) { return pickDynamic(alloc.getDynamicSizes()); })
      .Case<memref::SubViewOp, memref::ViewOp>(
          [&](auto view) { return pickDynamic(view.getSizes()); })
      .Case([&](memref::ReallocOp realloc) {
        return valueOf(realloc.getDynamicResultSize());
      })
      .Case([&](memref::ReinterpretCastOp cast) {
        return valueOf(cast.getMixedSizes()[dim]);
      })
      .Case([&](memref::ExpandShapeOp expand) {
        return valueOf(expand.getMixedOutputShape()[dim]);
      })
      .Case([&](memref::CollapseShapeOp collapse) {
        SymInt product = 1;
        auto groups = collapse.getReassociationIndices();
        for (int64_t sourceDim : groups[dim])
          product = product * dimOf(collapse.getSrc(), sourceDim);
        return product;
      })
      .Case([&](memref::TransposeOp transpose) {
        return dimOf(transpose.getIn(),
                     transpose.getPermutation().getDimPosition(dim));
      })
      .Default(SymInt::unknown());
}

unsigned kerf::getIntegerWidth(Value value) {
  Type type = value.getType();
  if (type.isIndex())
    return 64;
  return type.isInteger() && type.getIntOrFloatBitWidth() <= 64
             ? type.getIntOrFloatBitWidth()
             : 0;
}

using Folded = std::optional<APInt>;

static Folded foldDivision(Operation *op, const APInt &a, const APInt &b) {
  using namespace arith;
  using llvm::APIntOps::RoundingSDiv, llvm::APIntOps::RoundingUDiv;
  if (b.isZero() || (a.isMinSignedValue() && b.isAllOnes()))
    return std::nullopt;
  return llvm::TypeSwitch<Operation *, Folded>(op)
      .Case([&](DivSIOp) { return a.sdiv(b); })
      .Case([&](DivUIOp) { return a.udiv(b); })
      .Case([&](RemSIOp) { return a.srem(b); })
      .Case([&](RemUIOp) { return a.urem(b); })
      .Case([&](FloorDivSIOp) {
        return RoundingSDiv(a, b, APInt::Rounding::DOWN);
      })
      .Case(
          [&](CeilDivSIOp) { return RoundingSDiv(a, b, APInt::Rounding::UP); })
      .Case(
          [&](CeilDivUIOp) { return RoundingUDiv(a, b, APInt::Rounding::UP); })
      .Default([](auto) { return std::nullopt; });
}

static Folded foldBinary(Operation *op, const APInt &a, const APInt &b) {
  using namespace arith;
  if (isa<ShLIOp, ShRSIOp, ShRUIOp>(op) && b.uge(a.getBitWidth()))
    return std::nullopt;
  return llvm::TypeSwitch<Operation *, Folded>(op)
      .Case([&](AddIOp) { return a + b; })
      .Case([&](SubIOp) { return a - b; })
      .Case([&](MulIOp) { return a * b; })
      .Case([&](AndIOp) { return a & b; })
      .Case([&](OrIOp) { return a | b; })
      .Case([&](XOrIOp) { return a ^ b; })
      .Case([&](ShLIOp) { return a.shl(b); })
      .Case([&](ShRSIOp) { return a.ashr(b); })
      .Case([&](ShRUIOp) { return a.lshr(b); })
      .Case([&](MinSIOp) { return llvm::APIntOps::smin(a, b); })
      .Case([&](MaxSIOp) { return llvm::APIntOps::smax(a, b); })
      .Case([&](MinUIOp) { return llvm::APIntOps::umin(a, b); })
      .Case([&](MaxUIOp) { return llvm::APIntOps::umax(a, b); })
      .Case([&](CmpIOp cmp) {
        return APInt(1, applyCmpPredicate(cmp.getPredicate(), a, b));
      })
      .Default([&](Operation *) { return foldDivision(op, a, b); });
}

/// The form of an integer is its signed value.
SymInt IndexAnalysis::Reader::readWrapping(Operation *op) {
  SymInt unknown = SymInt::unknown();
  unsigned width =
      op->getNumResults() == 1 ? getIntegerWidth(op->getResult(0)) : 0;
  if (width == 0 || op->getNumOperands() == 0 ||
      !llvm::all_of(op->getOperands(), getIntegerWidth))
    return unknown;
  SymInt first = valueOf(op->getOperand(0));
  bool isSigned = isa<arith::ExtSIOp, arith::IndexCastOp, index::CastSOp>(op);
  if (isSigned && width >= getIntegerWidth(op->getOperand(0)))
    return first;
  if (!first.isConstant())
    return unknown;
  if (isa<arith::SelectOp>(op))
    return valueOf(op->getOperand(first == 0 ? 2 : 1));

  SmallVector<APInt, 2> bits;
  for (Value operand : op->getOperands()) {
    std::optional<int64_t> number = valueOf(operand).getConstant();
    if (!number)
      return unknown;
    bits.push_back(
        APInt(64, *number, /*isSigned=*/true).trunc(getIntegerWidth(operand)));
  }
  Folded folded;
  if (isSigned || isa<arith::TruncIOp, arith::ExtUIOp, arith::IndexCastUIOp,
                      index::CastUOp>(op))
    folded = bits[0].zextOrTrunc(width);
  else if (bits.size() == 2 && !isExactOnIndices(op))
    folded = foldBinary(op, bits[0], bits[1]);
  return folded ? folded->getSExtValue() : unknown;
}
