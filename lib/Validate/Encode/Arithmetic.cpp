//===- Arithmetic.cpp - Scalar ops, alone or on each element --------------===//

#include "Validate/Encode/Lanes.h"

#include "Validate/Prove/Proof.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Math/IR/Math.h"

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

static std::optional<Lane> computeAffine(Terms &terms, Operation *op,
                                         ArrayRef<Term> operands) {
  if (!isa<affine::AffineApplyOp, affine::AffineMinOp, affine::AffineMaxOp>(op))
    return std::nullopt;
  AffineMap map = op->getAttrOfType<AffineMapAttr>("map").getValue();
  Lane lane{{}, terms.boolean(false), terms.boolean(false)};
  for (AffineExpr expr : map.getResults()) {
    Term next = evaluate(terms, expr, operands.take_front(map.getNumDims()),
                         operands.drop_front(map.getNumDims()), lane.poison);
    if (lane.value.isNull())
      lane.value = next;
    else if (isa<affine::AffineMinOp>(op))
      lane.value = minimum(lane.value, next);
    else
      lane.value = maximum(lane.value, next);
  }
  return lane.value.isNull() ? std::nullopt : std::optional(lane);
}

/// Whether the op means the same on a scalar as on each element of a tensor.
static bool isLaneWise(Operation *op) {
  return isa_and_nonnull<arith::ArithDialect, math::MathDialect>(
             op->getDialect()) &&
         op->hasTrait<OpTrait::Elementwise>();
}

static bool mayGivePoison(Operation *op) {
  using arith::FastMathFlags;
  if (auto fast = dyn_cast<arith::ArithFastMathInterface>(op))
    if (auto flags = fast.getFastMathFlagsAttr();
        flags && bitEnumContainsAny(flags.getValue(),
                                    FastMathFlags::nnan | FastMathFlags::ninf))
      return true;
  if (isLaneWise(op))
    return isa<arith::FPToSIOp, arith::FPToUIOp, arith::ShLIOp, arith::ShRSIOp,
               arith::ShRUIOp, math::IPowIOp, math::ClampFOp>(op);
  return hasKnownFailures(op);
}

/// Identifies what `op` does to one lane, leaving out flags that only add
/// poison.
static Key getLaneKey(Proof &proof, Operation *op) {
  if (!isLaneWise(op))
    return Key(proof.signatures.getShallow(op));
  Key key(op->getName().getAsOpaquePointer());
  for (StringAttr name : op->getName().getAttributeNames())
    if (name != "fastmath")
      key.add(op->getAttr(name).getAsOpaquePointer());
  for (Type type : op->getOperandTypes())
    key.add(getLaneType(type).getAsOpaquePointer());
  for (Type type : op->getResultTypes())
    key.add(getLaneType(type).getAsOpaquePointer());
  return key;
}

static Lane computeUninterpreted(Proof &proof, OpResult result,
                                 ArrayRef<Term> operands) {
  Terms &terms = proof.terms;
  Operation *op = result.getOwner();
  StringRef name = op->getName().getStringRef();
  Type type = getLaneType(result.getType());
  Key key = getLaneKey(proof, op);
  key.add(result.getResultNumber());
  Symbol &value = terms.sharedSymbol(name, key, getSort(type), getRange(type));
  value.commutative = isLaneWise(op) && operands.size() == 2 &&
                      op->hasTrait<OpTrait::IsCommutative>();

  key.add(op->getAttr("fastmath").getAsOpaquePointer());
  auto getFlag = [&](StringRef flag, bool possible) {
    if (!possible)
      return terms.boolean(false);
    Symbol &symbol = terms.sharedSymbol(flag, key, Sort::Bool);
    symbol.commutative = value.commutative;
    return terms.apply(symbol, operands);
  };
  return {terms.apply(value, operands), getFlag("poison", mayGivePoison(op)),
          getFlag("undefined", !isSpeculatable(op))};
}

namespace {
/// A `Lane` on operands that may be unspecified.
struct LaneResult {
  SymbolicElement element;
  Term poison, undefined;
};
} // namespace

static LaneResult computeLane(Proof &proof, OpResult result,
                              ArrayRef<SymbolicElement> operands) {
  Terms &terms = proof.terms;
  Operation *op = result.getOwner();
  if (isa<arith::SelectOp>(op)) {
    SymbolicElement chosen =
        ite(toCondition(operands[0].value), operands[1], operands[2]);
    chosen.specified &= operands[0].specified;
    return {chosen, terms.boolean(false), terms.boolean(false)};
  }
  TermList numbers;
  Term specified = terms.boolean(true);
  for (SymbolicElement operand : operands) {
    numbers.push_back(operand.value);
    specified &= operand.specified;
  }
  std::optional<Lane> lane = computeAffine(terms, op, numbers);
  if (!lane)
    lane = computeInteger(terms, op, numbers);
  if (!lane)
    lane = computeUninterpreted(proof, result, numbers);
  Term undefined = specified & lane->undefined;
  if (isDivision(op))
    undefined |= operands[1].specified & isZero(numbers[1]);
  return {{lane->value, specified}, specified & lane->poison, undefined};
}

static void encodeScalarOp(Encoder &encoder, Operation *op) {
  SymbolicValues operands = encoder.get(op->getOperands());
  Term poison = encoder.getPoison(op->getOperands());
  SmallVector<SymbolicElement> elements;
  for (const SymbolicValue &operand : operands)
    elements.push_back(operand.uniform);
  for (OpResult result : op->getResults()) {
    LaneResult lane = computeLane(encoder.proof, result, elements);
    encoder.set(result, {poison | lane.poison, {}, lane.element});
    if (!lane.poison.isFalse() || !isSpeculatable(op))
      encoder.noteSensitiveUse(poison | lane.element.specified);
    Term undefined = (!poison) & lane.undefined;
    if (isDivision(op)) {
      auto is = [&](int64_t divisor) {
        return elements[1].specified & isZero(elements[1].value - divisor);
      };
      undefined |= operands[1].poison | is(0);
      if (isSignedQuotient(op))
        undefined |= operands[0].poison & is(-1);
    }
    encoder.undefinedIf(op, undefined);
  }
}

/// Models only an op that cannot fail in one lane alone, since that would take
/// a quantifier.
static bool encodeLaneWiseOp(Encoder &encoder, Operation *op) {
  Proof &proof = encoder.proof;
  OpResult result = op->getResult(0);
  SymbolicValues operands = encoder.get(op->getOperands());
  SmallVector<SymbolicElement> any;
  for (auto [number, operand] : llvm::enumerate(operands))
    any.push_back(
        operand.contents
            ? getPlaceholder(encoder.terms, number,
                             getLaneType(op->getOperand(number).getType()))
            : operand.uniform);
  LaneResult probe = computeLane(proof, result, any);
  if (!probe.poison.isFalse() || !probe.undefined.isFalse() ||
      !isSpeculatable(op))
    return false;

  ArrayRef<Term> shape = operands.back().shape;
  Term poison = encoder.getPoison(op->getOperands());
  Key key = getLaneKey(proof, op);
  bool dense = true;
  for (const SymbolicValue &operand : operands) {
    poison |= !encoder.values.areEqual(operand.shape, shape);
    operand.addContentsTo(key);
    dense &= operand.isDense();
  }
  auto element = [=, &proof](ArrayRef<Term> position) {
    SmallVector<SymbolicElement> lanes;
    for (const SymbolicValue &operand : operands)
      lanes.push_back(operand.at(position));
    return computeLane(proof, result, lanes).element;
  };
  encoder.set(result, encoder.values.get(poison, shape, key, dense, element));
  return true;
}

static void encodeSelect(Encoder &encoder, arith::SelectOp op) {
  Values &values = encoder.values;
  SymbolicValue condition = encoder.get(op.getCondition());
  SymbolicValue a = encoder.get(op.getTrueValue());
  SymbolicValue b = encoder.get(op.getFalseValue());
  SymbolicValue chosen =
      values.select(toCondition(condition.getScalar()), a, b);
  Term specified = condition.uniform.specified;
  if (!chosen.shape.empty() || chosen.unranked || a.poison != b.poison)
    encoder.decide(op, condition.uniform, condition.poison);
  if (!chosen.contents)
    chosen.uniform.specified &= specified;
  chosen.poison |= condition.poison;
  encoder.set(op, chosen);
}

bool encodeArithmetic(Encoder &encoder, Operation *op) {
  if (auto select = dyn_cast<arith::SelectOp>(op);
      select && !isa<ShapedType>(select.getCondition().getType())) {
    encodeSelect(encoder, select);
    return true;
  }
  if (op->getNumRegions() != 0 || op->getNumResults() == 0 ||
      !isMemoryEffectFree(op))
    return false;
  SmallVector<Type> types(op->getOperandTypes());
  llvm::append_range(types, op->getResultTypes());
  if (llvm::none_of(types, llvm::IsaPred<TensorType, VectorType>)) {
    encodeScalarOp(encoder, op);
    return true;
  }
  return isLaneWise(op) && op->getNumResults() == 1 &&
         llvm::all_of(types,
                      [](Type type) {
                        return hasShape(type) &&
                               !isa<VectorType>(getLaneType(type));
                      }) &&
         encodeLaneWiseOp(encoder, op);
}

} // namespace mlir::kerf::validate
