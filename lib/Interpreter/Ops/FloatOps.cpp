//===- FloatOps.cpp - Floating-point arithmetic ---------------------------===//

// Formats of up to 64 bits compute in `double`. For the basic operations that
// rounds as the format itself would: all but `double` have under half its
// precision.

#include "OpTable.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "llvm/ADT/APSInt.h"

#include <cmath>
#include <functional>

using namespace mlir;
using namespace mlir::kerf;
using namespace mlir::kerf::interpreter;

static bool isWide(const ScalarCall &call) { return call.scalar.in.width > 64; }

template <typename Operator>
static APInt applyOperator(ScalarCall &call) {
  if (isWide(call))
    return call.round(Operator()(call.getFloat(0), call.getFloat(1)));
  return call.round(Operator()(call.getDouble(0), call.getDouble(1)));
}

static APInt negateFloat(ScalarCall &call) {
  return isWide(call) ? call.round(-call.getFloat(0))
                      : call.round(-call.getDouble(0));
}

static APInt getRemainder(ScalarCall &call) {
  if (!isWide(call))
    return call.round(std::fmod(call.getDouble(0), call.getDouble(1)));
  APFloat value = call.getFloat(0);
  value.mod(call.getFloat(1));
  return call.round(value);
}

template <APFloat (*pick)(const APFloat &, const APFloat &)>
static APInt pickOperand(ScalarCall &call) {
  return pick(call.getFloat(0), call.getFloat(1)).bitcastToAPInt();
}

/// Unlike `maximumf` and `minimumf`, these may give either of two zeros.
template <APFloat (*pick)(const APFloat &, const APFloat &)>
static APInt pickNumber(ScalarCall &call) {
  if (call[0] != call[1] && call.getFloat(0).isZero() &&
      call.getFloat(1).isZero())
    call.leeway = Leeway::SignOfZero;
  return pickOperand<pick>(call);
}

static APInt compareFloats(ScalarCall &call) {
  auto predicate = cast<arith::CmpFOp>(call.scalar.op).getPredicate();
  return {1, arith::applyCmpPredicate(predicate, call.getFloat(0),
                                      call.getFloat(1))};
}

static llvm::RoundingMode getRoundingMode(arith::TruncFOp op) {
  using Mode = arith::RoundingMode;
  switch (op.getRoundingmode().value_or(Mode::to_nearest_even)) {
  case Mode::to_nearest_even:
    return APFloat::rmNearestTiesToEven;
  case Mode::downward:
    return APFloat::rmTowardNegative;
  case Mode::upward:
    return APFloat::rmTowardPositive;
  case Mode::toward_zero:
    return APFloat::rmTowardZero;
  case Mode::to_nearest_away:
    return APFloat::rmNearestTiesToAway;
  }
  llvm_unreachable("unknown rounding mode");
}

static APInt truncateFloat(ScalarCall &call) {
  return call.round(call.getFloat(0),
                    getRoundingMode(cast<arith::TruncFOp>(call.scalar.op)));
}

template <bool isSigned>
static APInt convertFromInteger(ScalarCall &call) {
  // Formats below 16 bits lack special values that APFloat would try to make.
  const Format &format = call.scalar.out;
  APFloat value(format.width < 16 ? APFloat::IEEEdouble() : *format.semantics);
  value.convertFromAPInt(call[0], isSigned, APFloat::rmNearestTiesToEven);
  return call.round(value);
}

template <bool isSigned>
static APInt convertToInteger(ScalarCall &call) {
  APSInt result(call.scalar.out.width, !isSigned);
  bool isExact = false;
  if (call.getFloat(0).convertToInteger(result, APFloat::rmTowardZero,
                                        &isExact) == APFloat::opInvalidOp)
    return call.poison("the float is out of the integer's range");
  return result;
}

void interpreter::addFloatOps(OpTable &table) {
  using namespace arith;
  table.addScalar<AddFOp>(applyOperator<std::plus<>>);
  table.addScalar<SubFOp>(applyOperator<std::minus<>>);
  table.addScalar<MulFOp>(applyOperator<std::multiplies<>>);
  table.addScalar<DivFOp>(applyOperator<std::divides<>>);
  table.addScalar<RemFOp>(getRemainder);
  table.addScalar<NegFOp>(negateFloat);

  table.addScalar<MaximumFOp>(pickOperand<llvm::maximum>);
  table.addScalar<MinimumFOp>(pickOperand<llvm::minimum>);
  table.addScalar<MaxNumFOp>(pickNumber<llvm::maximumnum>);
  table.addScalar<MinNumFOp>(pickNumber<llvm::minimumnum>);
  table.addScalar<CmpFOp>(compareFloats);

  table.addScalar<ExtFOp>([](ScalarCall &x) { return x.round(x.getFloat(0)); });
  table.addScalar<TruncFOp>(truncateFloat);
  table.addScalar<SIToFPOp>(convertFromInteger</*isSigned=*/true>);
  table.addScalar<UIToFPOp>(convertFromInteger</*isSigned=*/false>);
  table.addScalar<FPToSIOp>(convertToInteger</*isSigned=*/true>);
  table.addScalar<FPToUIOp>(convertToInteger</*isSigned=*/false>);
}
