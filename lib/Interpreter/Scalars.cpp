//===- Scalars.cpp - Ops on one element at a time -------------------------===//

#include "Scalars.h"

#include "Storage.h"
#include "mlir/IR/Operation.h"

using namespace mlir;
using namespace mlir::kerf;
using namespace mlir::kerf::interpreter;

Format Format::get(Type type) {
  type = getScalarType(type);
  Format format;
  format.width = getScalarWidth(type);
  format.isIndex = type.isIndex();
  format.isSingle = type.isF32();
  format.isDouble = type.isF64();
  if (auto floatType = dyn_cast<FloatType>(type))
    format.semantics = &floatType.getFloatSemantics();
  return format;
}

double Format::convertToDouble(const APInt &bits) const {
  APFloat value = toFloat(bits);
  bool losesInfo = false;
  value.convert(APFloat::IEEEdouble(), APFloat::rmNearestTiesToEven,
                &losesInfo);
  return value.convertToDouble();
}

std::optional<APInt> Format::round(APFloat value,
                                   llvm::RoundingMode mode) const {
  // APFloat takes these two cases to be unreachable.
  if (!value.isFinite() && !APFloat::semanticsHasNaN(*semantics))
    return std::nullopt;
  if (!APFloat::semanticsHasSignedRepr(*semantics)) {
    if (value.isNegative() && !value.isNaN())
      return std::nullopt;
    value.clearSign();
  }
  bool losesInfo = false;
  value.convert(*semantics, mode, &losesInfo);
  return value.bitcastToAPInt();
}

APInt ScalarCall::round(const APFloat &value, llvm::RoundingMode mode) {
  std::optional<APInt> bits = scalar.out.round(value, mode);
  return bits ? *bits : poison("the type cannot hold the result");
}

const char *interpreter::findTrap(Division division, const Element &first,
                                  const Element &second) {
  if (division == Division::Power) {
    bool mayTrap = (!first.specified || first.bits.isZero()) &&
                   (!second.specified || second.bits.isNegative());
    return mayTrap ? "what may be zero to a negative power" : nullptr;
  }
  if (!second.specified)
    return second.poison ? "division by poison"
                         : "division by an unspecified element";
  if (second.bits.isZero())
    return "division by zero";
  if (division != Division::Signed || !second.bits.isAllOnes())
    return nullptr;
  if (!first.specified)
    return "division by -1 of what may be the least integer";
  return first.bits.isMinSignedValue() ? "signed division overflows" : nullptr;
}

/// The result of an op on operands that are not all specified.
static Element evaluateUnknown(const ScalarCall &call,
                               ArrayRef<const Element *> operands) {
  const ScalarOp &scalar = call.scalar;
  unsigned width = call.resultNumber == 0
                       ? scalar.out.width
                       : getScalarWidth(scalar.op->getResult(1).getType());
  for (const Element *operand : operands)
    if (operand->poison)
      return getPoisonElement(width, operand->writer);
  return getUnspecifiedElement(width);
}

Element interpreter::evaluate(ScalarCall &call,
                              ArrayRef<const Element *> operands) {
  const ScalarOp &scalar = call.scalar;
  bool specified = true;
  bool hasLeeway = scalar.fastMath.matters;
  for (size_t number = 0; number < operands.size(); ++number) {
    call.operands[number] = &operands[number]->bits;
    specified &= operands[number]->specified;
    hasLeeway |= operands[number]->leeway != Leeway::None;
  }
  if (scalar.division != Division::None)
    if (const char *trap =
            findTrap(scalar.division, *operands[0], *operands[1]))
      return {call.fail(Fault::Kind::Undefined, trap)};
  if (!specified)
    return evaluateUnknown(call, operands);
  Element result{scalar.kernel(call)};
  if (hasLeeway && !call.fault) {
    checkFastMath(call, result.bits);
    call.leeway = findLeeway(call, operands, result.bits);
  }
  result.leeway = call.leeway;
  return result;
}
