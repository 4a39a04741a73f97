//===- Affine.cpp - Affine maps and the index ops of affine ---------------===//

#include "Validate/Encode/Lanes.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"

namespace mlir::kerf::validate {

Term evaluate(Terms &terms, AffineExpr expr, ArrayRef<Term> dims,
              ArrayRef<Term> symbols, Term &invalid) {
  if (auto constant = dyn_cast<AffineConstantExpr>(expr))
    return terms.number(constant.getValue());
  if (auto dim = dyn_cast<AffineDimExpr>(expr))
    return dims[dim.getPosition()];
  if (auto symbol = dyn_cast<AffineSymbolExpr>(expr))
    return symbols[symbol.getPosition()];
  auto binary = cast<AffineBinaryOpExpr>(expr);
  Term a = evaluate(terms, binary.getLHS(), dims, symbols, invalid);
  Term b = evaluate(terms, binary.getRHS(), dims, symbols, invalid);
  if (expr.getKind() == AffineExprKind::Add)
    return a + b;
  if (expr.getKind() == AffineExprKind::Mul)
    return a * b;
  invalid |= !isPositive(b);
  if (expr.getKind() == AffineExprKind::Mod)
    return mod(a, b);
  return expr.getKind() == AffineExprKind::FloorDiv ? floorDiv(a, b)
                                                    : ceilDiv(a, b);
}

/// Null unless `op` applies a map to its operands.
static AffineMap getAppliedMap(Operation *op) {
  return isa<affine::AffineApplyOp, affine::AffineMinOp, affine::AffineMaxOp>(
             op)
             ? op->getAttrOfType<AffineMapAttr>("map").getValue()
             : AffineMap();
}

bool isAffineDivisor(OpOperand &operand) {
  unsigned number = operand.getOperandNumber();
  if (isa<affine::AffineDelinearizeIndexOp>(operand.getOwner()))
    return number > 0;
  AffineMap map = getAppliedMap(operand.getOwner());
  if (!map)
    return false;
  bool divides = false;
  map.walkExprs([&](AffineExpr expr) {
    if (!llvm::is_contained({AffineExprKind::Mod, AffineExprKind::FloorDiv,
                             AffineExprKind::CeilDiv},
                            expr.getKind()))
      return;
    AffineExpr divisor = cast<AffineBinaryOpExpr>(expr).getRHS();
    divides |= number < map.getNumDims()
                   ? divisor.isFunctionOfDim(number)
                   : divisor.isFunctionOfSymbol(number - map.getNumDims());
  });
  return divides;
}

static void applyMap(Terms &terms, Operation *op, AffineMap map,
                     ArrayRef<Term> operands, Lane &lane) {
  for (AffineExpr expr : map.getResults()) {
    Term next = evaluate(terms, expr, operands.take_front(map.getNumDims()),
                         operands.drop_front(map.getNumDims()), lane.undefined);
    if (lane.value.isNull())
      lane.value = next;
    else if (isa<affine::AffineMinOp>(op))
      lane.value = minimum(lane.value, next);
    else
      lane.value = maximum(lane.value, next);
  }
}

static TermList getBasis(Terms &terms, ArrayRef<int64_t> written,
                         ArrayRef<Term> dynamic) {
  return llvm::map_to_vector<4>(written, [&](int64_t size) {
    return ShapedType::isDynamic(size) ? dynamic.consume_front()
                                       : terms.number(size);
  });
}

static void delinearizeIndex(Terms &terms, affine::AffineDelinearizeIndexOp op,
                             unsigned number, ArrayRef<Term> operands,
                             Lane &lane) {
  Term linear = operands.consume_front();
  TermList basis = getBasis(terms, op.getStaticBasis(), operands);
  for (Term size : basis)
    lane.undefined |= !isPositive(size);
  if (op.hasOuterBound())
    lane.poison = !isBelow(linear, getProduct(terms, basis));
  ArrayRef<Term> inner = ArrayRef(basis).take_back(op.getNumResults() - 1);
  lane.value = floorDiv(linear, getProduct(terms, inner.drop_front(number)));
  if (number > 0)
    lane.value = mod(lane.value, inner[number - 1]);
}

static void linearizeIndex(Terms &terms, affine::AffineLinearizeIndexOp op,
                           ArrayRef<Term> operands, Lane &lane) {
  ArrayRef<Term> indices = operands.take_front(op.getMultiIndex().size());
  TermList basis =
      getBasis(terms, op.getStaticBasis(), operands.drop_front(indices.size()));
  lane.value = indices.consume_front();
  Term outside =
      op.hasOuterBound() ? basis[0] <= lane.value : terms.boolean(false);
  for (auto [index, size] :
       llvm::zip_equal(indices, ArrayRef(basis).take_back(indices.size()))) {
    lane.value = lane.value * size + index;
    outside |= !isBelow(index, size);
  }
  if (op.getDisjoint())
    lane.poison = outside;
}

std::optional<Lane> computeAffine(Terms &terms, OpResult result,
                                  ArrayRef<Term> operands) {
  Operation *op = result.getOwner();
  Lane lane{{}, terms.boolean(false), terms.boolean(false)};
  if (AffineMap map = getAppliedMap(op))
    applyMap(terms, op, map, operands, lane);
  else if (auto split = dyn_cast<affine::AffineDelinearizeIndexOp>(op))
    delinearizeIndex(terms, split, result.getResultNumber(), operands, lane);
  else if (auto join = dyn_cast<affine::AffineLinearizeIndexOp>(op);
           join && !join.getMultiIndex().empty())
    linearizeIndex(terms, join, operands, lane);
  return lane.value.isNull() ? std::nullopt : std::optional(lane);
}

} // namespace mlir::kerf::validate
