//===- Scalars.cpp - Ops on one element at a time -------------------------===//

#include "Scalars.h"

#include "mlir/IR/BuiltinTypes.h"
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

static bool breaksFastMath(const ScalarOp &scalar, const Format &format,
                           const APInt &bits) {
  if (!format.semantics)
    return false;
  APFloat value = format.toFloat(bits);
  return (scalar.noNaNs && value.isNaN()) ||
         (scalar.noInfinities && value.isInfinity());
}

static void checkFastMath(ScalarCall &call, const APInt &result) {
  const ScalarOp &scalar = call.scalar;
  bool broken = breaksFastMath(scalar, scalar.out, result);
  for (OpOperand &operand : scalar.op->getOpOperands())
    broken |= breaksFastMath(scalar, Format::get(operand.get().getType()),
                             call[operand.getOperandNumber()]);
  if (broken)
    call.fault = {Fault::Kind::Poison,
                  "a NaN or an infinity that `fastmath` rules out"};
}

Element interpreter::evaluate(ScalarCall &call,
                              ArrayRef<const Element *> operands) {
  const ScalarOp &scalar = call.scalar;
  bool specified = true;
  for (size_t number = 0; number < operands.size(); ++number) {
    call.operands[number] = &operands[number]->bits;
    specified &= operands[number]->specified;
  }
  if (scalar.division != Division::None && operands[1]->specified &&
      call[1].isZero())
    return {call.fail(Fault::Kind::Undefined, "division by zero")};
  if (!specified) {
    unsigned width = call.resultNumber == 0
                         ? scalar.out.width
                         : getScalarWidth(scalar.op->getResult(1).getType());
    return {APInt::getZero(width), false};
  }
  APInt result = scalar.kernel(call);
  if ((scalar.noNaNs || scalar.noInfinities) && !call.fault)
    checkFastMath(call, result);
  return {std::move(result)};
}
