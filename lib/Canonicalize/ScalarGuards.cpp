//===- ScalarGuards.cpp - Where upstream's patterns for scalars are right -===//

#include "Guards.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/SetVector.h"

using namespace mlir;
using namespace mlir::kerf;

bool guards::hasPlainConstants(Operation *op) {
  return llvm::all_of(op->getOperands(), [](Value operand) {
    Attribute constant;
    if (!matchPattern(operand, m_Constant(&constant)))
      return true;
    if (isa<ComplexType>(operand.getType()))
      return isa<ArrayAttr>(constant);
    return isa<IntegerAttr, FloatAttr>(constant) &&
           cast<TypedAttr>(constant).getType() == operand.getType();
  });
}

static unsigned getWidth(Value value) {
  Type type = getElementTypeOrSelf(value);
  return type.isIndex() ? IndexType::kInternalStorageBitWidth
                        : type.getIntOrFloatBitWidth();
}

bool guards::keepsAllBits(Operation *op) {
  return getWidth(op->getOperand(0)) >= getWidth(op->getResult(0));
}

bool guards::keepsFirstIndex(Operation *op) {
  auto merge = cast<affine::AffineLinearizeIndexOp>(op);
  return !merge.getDisjoint() || !merge.hasOuterBound() ||
         !isOneInteger(merge.getMixedBasis().front()) ||
         isZeroInteger(merge.getMultiIndex().front());
}

bool guards::composesFewDivisions(Operation *op) {
  constexpr int kMaxDivisions = 16;
  int count = 0;
  llvm::SmallSetVector<Operation *, 8> chain;
  chain.insert(op);
  for (size_t i = 0; i < chain.size() && count <= kMaxDivisions; ++i) {
    cast<affine::AffineApplyOp>(chain[i]).getMap().getResult(0).walk(
        [&](AffineExpr expr) {
          count += isa<AffineBinaryOpExpr>(expr) &&
                   expr.getKind() != AffineExprKind::Add &&
                   expr.getKind() != AffineExprKind::Mul;
        });
    for (Value operand : chain[i]->getOperands())
      if (auto producer = operand.getDefiningOp<affine::AffineApplyOp>())
        chain.insert(producer);
  }
  return count <= kMaxDivisions || chain.size() == 1;
}
