//===- FloatConstants.cpp - Float ops on constants ------------------------===//
//
// Only ops whose result IEEE 754 fixes are evaluated, and not by upstream's
// folders, which are among what is checked.
//
//===----------------------------------------------------------------------===//

#include "Validate/Encode/Lanes.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "llvm/ADT/TypeSwitch.h"

#include <cmath>

namespace mlir::kerf::validate {

namespace {
/// Changes the first operand into the result, which has the given format.
using FloatFunction = void (*)(APFloat &, const APFloat &,
                               const llvm::fltSemantics &);
} // namespace

static const llvm::fltSemantics *getIeeeFormat(Type type) {
  auto real = dyn_cast<FloatType>(getLaneType(type));
  return real && real.getWidth() <= 64 &&
                 APFloat::isIEEELikeFP(real.getFloatSemantics())
             ? &real.getFloatSemantics()
             : nullptr;
}

static void convert(APFloat &a, const APFloat &, const llvm::fltSemantics &to) {
  bool isInexact = false;
  a.convert(to, APFloat::rmNearestTiesToEven, &isInexact);
}

/// A root that is rounded twice is right if the first format is twice as wide.
static void takeRoot(APFloat &a, const APFloat &b,
                     const llvm::fltSemantics &to) {
  a = APFloat(std::sqrt(a.convertToDouble()));
  convert(a, b, to);
}

static FloatFunction getFloatFunction(Operation *op) {
  using namespace arith;
  return TypeSwitch<Operation *, FloatFunction>(op)
      .Case([](AddFOp) { return [](auto &a, auto &b, auto &) { a = a + b; }; })
      .Case([](SubFOp) { return [](auto &a, auto &b, auto &) { a = a - b; }; })
      .Case([](MulFOp) { return [](auto &a, auto &b, auto &) { a = a * b; }; })
      .Case([](DivFOp) { return [](auto &a, auto &b, auto &) { a = a / b; }; })
      .Case([](NegFOp) { return [](auto &a, auto &, auto &) { a = -a; }; })
      .Case([](ExtFOp) { return convert; })
      .Case([](TruncFOp cast) {
        return cast.getRoundingmode() ? nullptr : convert;
      })
      .Case([](math::SqrtOp) { return takeRoot; })
      .Default(FloatFunction());
}

/// Null for a NaN, whose bits are left open.
static Term toToken(Terms &terms, const APFloat &value) {
  return value.isNaN() ? Term() : terms.token(Integer(value.bitcastToAPInt()));
}

static bool fitsInt64(Term constant) {
  return constant->constant >= INT64_MIN && constant->constant <= INT64_MAX;
}

std::function<Term(ArrayRef<Term>)> getFloatEvaluator(Operation *op) {
  if (op->getNumOperands() == 0)
    return {};
  const llvm::fltSemantics *to = getIeeeFormat(op->getResult(0).getType());
  if (to && isa<arith::SIToFPOp>(op))
    return [to](ArrayRef<Term> operands) {
      if (operands[0]->sort != Sort::Int || !fitsInt64(operands[0]))
        return Term();
      APFloat value(*to);
      value.convertFromAPInt(APInt(64, int64_t(operands[0]->constant)),
                             /*IsSigned=*/true, APFloat::rmNearestTiesToEven);
      return toToken(*operands[0]->terms, value);
    };
  const llvm::fltSemantics *from = getIeeeFormat(op->getOperand(0).getType());
  FloatFunction function = getFloatFunction(op);
  if (!from || !to || !function)
    return {};
  return [=](ArrayRef<Term> operands) {
    auto read = [&](Term token) {
      return APFloat(*from, APInt(64, int64_t(token->constant))
                                .trunc(APFloat::getSizeInBits(*from)));
    };
    if (!llvm::all_of(operands, fitsInt64))
      return Term();
    APFloat value = read(operands.front());
    function(value, read(operands.back()), *to);
    return toToken(*operands[0]->terms, value);
  };
}

} // namespace mlir::kerf::validate
