//===- Numbers.cpp - What testing knows of numbers ------------------------===//

#include "Validate/Numbers.h"

#include "Interpreter/OnDemand.h"
#include "mlir/IR/BuiltinTypes.h"

#include <cmath>

namespace mlir::kerf::validate {

/// Null unless `value` holds floats of the usual kind.
static const llvm::fltSemantics *getFormat(const RuntimeValue &value) {
  auto type = dyn_cast<FloatType>(getScalarType(value.getType()));
  return type && !value.isPoison() && type.getWidth() <= 64 &&
                 APFloat::isIEEELikeFP(type.getFloatSemantics())
             ? &type.getFloatSemantics()
             : nullptr;
}

Outcome forgiveRounding(const Outcome &before, Outcome after, bool mayCancel) {
  for (auto [expected, actual] : llvm::zip(before.results, after.results)) {
    const llvm::fltSemantics *format = getFormat(expected);
    if (!format || getFormat(actual) != format ||
        expected.getShape() != actual.getShape())
      continue;
    auto read = [&](const RuntimeValue &value, int64_t number) {
      Element element = value.getElement(number);
      return element.specified
                 ? APFloat(*format, element.bits).convertToDouble()
                 : std::nan("");
    };
    double greatest = 0;
    for (int64_t number : llvm::seq(expected.getNumElements()))
      if (double size = std::abs(read(expected, number)); std::isfinite(size))
        greatest = std::max(greatest, size);
    auto precision = int(APFloat::semanticsPrecision(*format));
    int forgivenBits = std::max(6, mayCancel ? precision / 2 : 0);
    double tolerance = std::ldexp(greatest, forgivenBits + 1 - precision);
    for (int64_t number : llvm::seq(expected.getNumElements()))
      if (std::abs(read(expected, number) - read(actual, number)) <= tolerance)
        actual.setElement(number, expected.getElement(number));
  }
  return after;
}

bool makeVeryNegative(RuntimeValue &value) {
  const llvm::fltSemantics *format = getFormat(value);
  if (!format)
    return false;
  // The exponential of this is 0 in each format.
  APInt bits = APFloat(*format, "-1024").bitcastToAPInt();
  if (interpreter::getShortLiteral(value))
    value =
        interpreter::getUniformTensor(value.getType(), value.getShape(), bits);
  else
    for (int64_t number : llvm::seq(value.getNumElements()))
      value.setElement(number, {bits});
  return true;
}

bool makeCancelling(RuntimeValue &value, bool &isFirst) {
  unsigned width = getScalarWidth(value.getType());
  // An i64 may hold an index, whose arithmetic is assumed not to overflow.
  if (!isa<TensorType>(value.getType()) ||
      !getScalarType(value.getType()).isInteger() || width < 4 || width >= 64)
    return false;
  APInt next = isFirst ? APInt(width, 3) << (width - 3) : APInt(width, 1);
  for (int64_t number : llvm::seq(value.getNumElements()))
    value.setElement(number, {isFirst && number % 2 == 1 ? -next : next});
  isFirst = false;
  return true;
}

} // namespace mlir::kerf::validate
