//===- AffineMaps.cpp - Evaluate affine expressions -----------------------===//

#include "AffineMaps.h"

#include "llvm/ADT/Sequence.h"
#include "llvm/Support/CheckedArithmetic.h"

using namespace mlir;
using namespace mlir::kerf;
using namespace mlir::kerf::interpreter;

static int64_t applyBinary(AffineExprKind kind, int64_t left, int64_t right,
                           Fault &fault) {
  if (kind == AffineExprKind::Add || kind == AffineExprKind::Mul) {
    std::optional<int64_t> result = kind == AffineExprKind::Add
                                        ? llvm::checkedAdd(left, right)
                                        : llvm::checkedMul(left, right);
    if (!result)
      fault = {Fault::Kind::IndexOverflow, "an affine map exceeds 64 bits"};
    return result.value_or(0);
  }
  if (right < 1) {
    if (!fault)
      fault = {Fault::Kind::Undefined, "an affine map divides by less than 1"};
    return 0;
  }
  if (kind == AffineExprKind::Mod)
    return llvm::mod(left, right);
  return kind == AffineExprKind::FloorDiv ? llvm::divideFloorSigned(left, right)
                                          : llvm::divideCeilSigned(left, right);
}

static int64_t evaluateExpr(AffineExpr expr, ArrayRef<int64_t> operands,
                            unsigned numDims, Fault &fault) {
  // Sums nest to the left and can be very long, so that side takes no stack.
  SmallVector<AffineBinaryOpExpr> spine;
  while (auto binary = dyn_cast<AffineBinaryOpExpr>(expr)) {
    spine.push_back(binary);
    expr = binary.getLHS();
  }
  int64_t value = 0;
  if (auto constant = dyn_cast<AffineConstantExpr>(expr))
    value = constant.getValue();
  else if (auto dim = dyn_cast<AffineDimExpr>(expr))
    value = operands[dim.getPosition()];
  else
    value = operands[numDims + cast<AffineSymbolExpr>(expr).getPosition()];
  for (AffineBinaryOpExpr binary : llvm::reverse(spine)) {
    int64_t right = evaluateExpr(binary.getRHS(), operands, numDims, fault);
    value = applyBinary(binary.getKind(), value, right, fault);
  }
  return value;
}

Shape interpreter::evaluate(AffineMap map, ArrayRef<int64_t> operands,
                            Fault &fault) {
  Shape results;
  for (AffineExpr expr : map.getResults())
    results.push_back(evaluateExpr(expr, operands, map.getNumDims(), fault));
  return results;
}

bool interpreter::mayTrap(AffineMap map, ArrayRef<MaybeIndex> operands) {
  unsigned numDims = map.getNumDims();
  Shape known;
  for (MaybeIndex operand : operands)
    known.push_back(operand.value_or(0));
  auto mayBeBelowOne = [&](AffineExpr divisor) {
    for (unsigned number : llvm::seq(map.getNumInputs()))
      if (!operands[number] &&
          (number < numDims ? divisor.isFunctionOfDim(number)
                            : divisor.isFunctionOfSymbol(number - numDims)))
        return true;
    Fault unused;
    return evaluateExpr(divisor, known, numDims, unused) < 1;
  };

  SmallVector<AffineExpr> pending(map.getResults());
  while (!pending.empty()) {
    auto binary = dyn_cast<AffineBinaryOpExpr>(pending.pop_back_val());
    if (!binary)
      continue;
    if (binary.getKind() != AffineExprKind::Add &&
        binary.getKind() != AffineExprKind::Mul &&
        mayBeBelowOne(binary.getRHS()))
      return true;
    pending.append({binary.getLHS(), binary.getRHS()});
  }
  return false;
}
