//===- Arithmetic.cpp - Scalar ops, alone or on each element --------------===//

#include "Validate/Encode/Lanes.h"

#include "Support/Compat.h"
#include "Validate/Prove/Proof.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Math/IR/Math.h"

namespace mlir::kerf::validate {

/// Whether the op means the same on a scalar as on each element of a tensor.
static bool isLaneWise(Operation *op) {
  return isa_and_nonnull<arith::ArithDialect, math::MathDialect>(
             op->getDialect()) &&
         op->hasTrait<OpTrait::Elementwise>();
}

static constexpr arith::FastMathFlags poisonFlags =
    arith::FastMathFlags::nnan | arith::FastMathFlags::ninf;

static arith::FastMathFlags getFastMathFlags(Operation *op) {
  auto fast = dyn_cast<arith::ArithFastMathInterface>(op);
  return fast && fast.getFastMathFlagsAttr()
             ? fast.getFastMathFlagsAttr().getValue()
             : arith::FastMathFlags::none;
}

bool hasLeeway(Operation *op) {
  return bitEnumContainsAny(getFastMathFlags(op), ~poisonFlags);
}

static bool mayGivePoison(Operation *op) {
  if (bitEnumContainsAny(getFastMathFlags(op), poisonFlags))
    return true;
  if (isLaneWise(op))
    return isa<arith::FPToSIOp, arith::FPToUIOp, arith::ShLIOp, arith::ShRSIOp,
               arith::ShRUIOp, compat::ClampFOp>(op);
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
  if (proof.keepsLeeway)
    key.add(unsigned(bitEnumClear(getFastMathFlags(op), poisonFlags)));
  for (Type type : op->getOperandTypes())
    key.add(getLaneType(type).getAsOpaquePointer());
  for (Type type : op->getResultTypes())
    key.add(getLaneType(type).getAsOpaquePointer());
  return key;
}

/// Tells what is known of `symbol`, if `op` may be reordered in a reduction.
static void noteReassociation(Proof &proof, Operation *op, Symbol &symbol) {
  // Only if flags count does the symbol stand for no op without them.
  bool isFlagged =
      proof.keepsLeeway &&
      bitEnumContainsAll(getFastMathFlags(op), arith::FastMathFlags::reassoc);
  auto type = dyn_cast<FloatType>(getLaneType(op->getResult(0).getType()));
  if (proof.strategy != Strategy::Summaries || !type ||
      !(isFlagged || proof.options.reassociatesFloats))
    return;
  const llvm::fltSemantics &format = type.getFloatSemantics();
  if (!APFloat::isIEEELikeFP(format))
    return;
  auto toTerm = [&](const APFloat &value) {
    return proof.terms.token(Integer(value.bitcastToAPInt()));
  };
  if (isa<arith::AddFOp>(op))
    symbol.neutral = toTerm(APFloat::getZero(format));
  if (isa<arith::MaximumFOp, arith::MinimumFOp>(op))
    symbol.neutral =
        toTerm(APFloat::getInf(format, isa<arith::MaximumFOp>(op)));
  if (isa<arith::MaxNumFOp, arith::MinNumFOp>(op))
    symbol.neutral = toTerm(APFloat::getNaN(format, isa<arith::MaxNumFOp>(op)));
  if (isa<arith::MulFOp>(op)) {
    symbol.neutral = toTerm(APFloat::getOne(format));
    symbol.absorbing = toTerm(APFloat::getZero(format));
  }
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
  if (!value.evaluate && isLaneWise(op) &&
      !(proof.keepsLeeway && hasLeeway(op)))
    value.evaluate = getFloatEvaluator(op);
  if (value.commutative)
    noteReassociation(proof, op, value);

  key.add(unsigned(getFastMathFlags(op) & poisonFlags));
  auto getFlag = [&](StringRef flag, bool possible) {
    if (!possible)
      return terms.boolean(false);
    Symbol &symbol = terms.sharedSymbol(flag, key, Sort::Bool);
    symbol.commutative = value.commutative;
    return terms.apply(symbol, operands);
  };
  return {terms.apply(value, operands), getFlag("poison", mayGivePoison(op)),
          getFlag("undefined", !cannotTrap(op))};
}

namespace {
/// A `Lane` on operands that may be unspecified or poison.
struct LaneResult {
  SymbolicElement element;
  Term poison, undefined;

  SymbolicElement getElement() const {
    return {element.value, element.specified & !poison};
  }
};
} // namespace

/// When `op` is undefined, given when it is so on specified operands.
static Term getUndefined(Proof &proof, Operation *op,
                         ArrayRef<SymbolicElement> operands, Term undefined) {
  if (isDivision(op)) {
    undefined |= !operands[1].specified;
    if (isSignedDivision(op))
      undefined |= isZero(operands[1].value + 1) & !operands[0].specified;
    return undefined;
  }
  if (isa_and_nonnull<affine::AffineDialect>(op->getDialect())) {
    for (auto [operand, element] : llvm::zip(op->getOpOperands(), operands))
      if (isAffineDivisor(operand))
        undefined |= !element.specified;
    return undefined;
  }
  if (undefined.isFalse())
    return undefined;
  // Nothing is known of what another op does with an unspecified operand.
  Terms &terms = proof.terms;
  TermList parts;
  Term specified = terms.boolean(true);
  for (SymbolicElement operand : operands) {
    parts.append(operand.getParts());
    specified &= operand.specified;
  }
  Symbol &traps =
      terms.sharedSymbol("traps", getLaneKey(proof, op), Sort::Bool);
  return ite(specified, undefined, terms.apply(traps, parts));
}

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
  std::optional<Lane> lane = computeAffine(terms, result, numbers);
  if (!lane)
    lane = computeInteger(terms, op, numbers);
  if (!lane)
    lane = computeUninterpreted(proof, result, numbers);
  return {{lane->value, specified},
          lane->poison,
          getUndefined(proof, op, operands, lane->undefined)};
}

SymbolicElement computeElement(Proof &proof, OpResult result,
                               ArrayRef<SymbolicElement> operands) {
  return computeLane(proof, result, operands).getElement();
}

static void encodeScalarOp(Encoder &encoder, Operation *op) {
  SmallVector<SymbolicElement> elements;
  Term specified = encoder.terms.boolean(true);
  for (const SymbolicValue &operand : encoder.get(op->getOperands())) {
    elements.push_back(operand.getElement());
    specified &= operand.uniform.specified;
  }
  Term poison = encoder.getPoison(op->getOperands());
  for (OpResult result : op->getResults()) {
    LaneResult lane = computeLane(encoder.proof, result, elements);
    encoder.set(result, {poison | (specified & lane.poison),
                         {},
                         {lane.element.value, specified}});
    encoder.undefinedIf(op, lane.undefined);
  }
}

static void encodeLaneWiseOp(Encoder &encoder, Operation *op) {
  Proof &proof = encoder.proof;
  Values &values = encoder.values;
  OpResult result = op->getResult(0);
  SymbolicValues operands = encoder.get(op->getOperands());
  TermList shape = operands.back().shape;
  Term unlike = encoder.terms.boolean(false);
  Key key = getLaneKey(proof, op);
  key.add(unsigned(getFastMathFlags(op) & poisonFlags));
  SmallVector<SymbolicElement> any;
  for (auto [number, operand] : llvm::enumerate(operands)) {
    unlike |= !values.areEqual(operand.shape, shape);
    operand.addContentsTo(key);
    any.push_back(getPlaceholder(encoder.terms, number,
                                 getLaneType(op->getOperand(number).getType()),
                                 operand));
  }
  auto compute = [operands, result, &proof](ArrayRef<Term> position) {
    SmallVector<SymbolicElement> lanes;
    for (const SymbolicValue &operand : operands)
      lanes.push_back(operand.at(position));
    return computeLane(proof, result, lanes);
  };

  LaneResult probe = computeLane(proof, result, any);
  Term poison = encoder.getPoison(op->getOperands());
  if (!isSpeculatable(op))
    encoder.undefinedIf(op, (!poison) & unlike);
  if (isDivision(op))
    encoder.undefinedIf(op, operands[1].poison);
  Term invalid = encoder.access(op, op->getOperands(), unlike);
  Failure *failure =
      checkPositions(encoder, op, shape, !invalid, probe.undefined, key,
                     [compute](ArrayRef<Term> position) {
                       return compute(position).undefined;
                     });
  encoder.set(result, values.get(invalid, shape, key,
                                 probe.getElement().specified.isTrue(),
                                 [compute, failure](ArrayRef<Term> position) {
                                   if (failure)
                                     failure->visit(position);
                                   return compute(position).getElement();
                                 }));
}

static void encodeSelect(Encoder &encoder, arith::SelectOp op) {
  Values &values = encoder.values;
  SymbolicValue condition = encoder.get(op.getCondition());
  SymbolicValue a = encoder.get(op.getTrueValue());
  SymbolicValue b = encoder.get(op.getFalseValue());
  SymbolicValue chosen =
      values.select(toCondition(condition.getScalar()), a, b);
  if (isa<ShapedType>(op.getType())) {
    encoder.decide(op, condition.uniform, condition.poison);
  } else {
    chosen.uniform.specified &= condition.uniform.specified;
    chosen.poison &= condition.uniform.specified;
  }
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
  auto hasLanes = [](Type type) {
    return hasShape(type) && !isa<VectorType>(getLaneType(type));
  };
  if (!isLaneWise(op) || op->getNumResults() != 1 ||
      !llvm::all_of(types, hasLanes))
    return false;
  encodeLaneWiseOp(encoder, op);
  return true;
}

} // namespace mlir::kerf::validate
