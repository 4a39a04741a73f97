//===- MathOps.cpp - The math dialect -------------------------------------===//

#include "../../Support/Compat.h"
#include "OpTable.h"
#include "mlir/Dialect/Math/IR/Math.h"

#include <cmath>

using namespace mlir;
using namespace mlir::kerf;
using namespace mlir::kerf::interpreter;

static APInt refuseWideFloat(ScalarCall &call) {
  return call.fail(Fault::Kind::Unsupported,
                   "the interpreter has it for floats of up to 64 bits");
}

/// Narrow floats use the `float` function, as upstream's folders and lowerings
/// do, so that a folded constant has the same bits.
template <float (*onFloat)(float), double (*onDouble)(double)>
static APInt unary(ScalarCall &call) {
  if (call.scalar.in.width > 64)
    return refuseWideFloat(call);
  double x = call.getDouble(0);
  return call.round(call.scalar.in.isDouble ? onDouble(x) : onFloat(float(x)));
}

template <float (*onFloat)(float, float), double (*onDouble)(double, double)>
static APInt binary(ScalarCall &call) {
  if (call.scalar.in.width > 64)
    return refuseWideFloat(call);
  double x = call.getDouble(0);
  double y = call.getDouble(1);
  return call.round(call.scalar.in.isDouble ? onDouble(x, y)
                                            : onFloat(float(x), float(y)));
}

template <typename T>
static T inverseRoot(T x) {
  return 1 / std::sqrt(x);
}

static APInt sineAndCosine(ScalarCall &call) {
  return call.resultNumber == 0 ? unary<sinf, sin>(call)
                                : unary<cosf, cos>(call);
}

/// An operand in a format that has all special values and holds it exactly.
static APFloat getWidened(ScalarCall &call, size_t number) {
  return call.scalar.in.width < 16 ? APFloat(call.getDouble(number))
                                   : call.getFloat(number);
}

template <llvm::RoundingMode mode>
static APInt roundToWhole(ScalarCall &call) {
  APFloat value = getWidened(call, 0);
  value.roundToIntegral(mode);
  return call.round(value);
}

static APInt multiplyAdd(ScalarCall &call) {
  APFloat value = getWidened(call, 0);
  value.fusedMultiplyAdd(getWidened(call, 1), getWidened(call, 2),
                         APFloat::rmNearestTiesToEven);
  return call.round(value);
}

static APInt clamp(ScalarCall &call) {
  return call.round(llvm::maximum(
      llvm::minimum(call.getFloat(0), call.getFloat(2)), call.getFloat(1)));
}

/// Squares repeatedly, as the run-time library behind `llvm.powi` does.
template <typename T>
static T raise(T base, const T &one, const APInt &magnitude) {
  T result = one;
  for (unsigned bit : llvm::seq(magnitude.getActiveBits())) {
    if (magnitude[bit])
      result = result * base;
    base = base * base;
  }
  return result;
}

static APInt raiseFloat(ScalarCall &call) {
  APFloat base = getWidened(call, 0);
  APFloat one = APFloat::getOne(base.getSemantics());
  APFloat power = raise(base, one, call[1].abs());
  return call.round(call[1].isNegative() ? one / power : power);
}

static APInt raiseInteger(ScalarCall &call) {
  unsigned width = call.scalar.in.width;
  if (call[1].isNegative() && !call[0].abs().isOne())
    return APInt::getZero(width);
  APInt power = raise(call[0], APInt(width, 1), call[1].abs());
  if (call.scalar.in.isIndex && std::abs(raise(call[0].signedRoundToDouble(),
                                               1.0, call[1].abs())) >= 0x1p63)
    return call.fail(Fault::Kind::IndexOverflow, "the result exceeds 64 bits");
  return power;
}

template <unsigned (APInt::*count)() const>
static APInt countBits(ScalarCall &call) {
  return {call.scalar.out.width, (call[0].*count)()};
}

template <bool (APFloat::*test)() const>
static APInt classify(ScalarCall &call) {
  return {1, (call.getFloat(0).*test)()};
}

static void addLibraryFunctions(OpTable &table) {
  using namespace math;
  table.addScalar<AcosOp>(unary<acosf, acos>);
  table.addScalar<AcoshOp>(unary<acoshf, acosh>);
  table.addScalar<AsinOp>(unary<asinf, asin>);
  table.addScalar<AsinhOp>(unary<asinhf, asinh>);
  table.addScalar<AtanOp>(unary<atanf, atan>);
  table.addScalar<AtanhOp>(unary<atanhf, atanh>);
  table.addScalar<Atan2Op>(binary<atan2f, atan2>);
  table.addScalar<CbrtOp>(unary<cbrtf, cbrt>);
  table.addScalar<CosOp>(unary<cosf, cos>);
  table.addScalar<CoshOp>(unary<coshf, cosh>);
  table.addScalar<ErfOp>(unary<erff, erf>);
  table.addScalar<ErfcOp>(unary<erfcf, erfc>);
  table.addScalar<ExpOp>(unary<expf, exp>);
  table.addScalar<Exp2Op>(unary<exp2f, exp2>);
  table.addScalar<ExpM1Op>(unary<expm1f, expm1>);
  table.addScalar<LogOp>(unary<logf, log>);
  table.addScalar<Log10Op>(unary<log10f, log10>);
  table.addScalar<Log1pOp>(unary<log1pf, log1p>);
  table.addScalar<Log2Op>(unary<log2f, log2>);
  table.addScalar<PowFOp>(binary<powf, pow>);
  table.addScalar<RsqrtOp>(unary<inverseRoot, inverseRoot>);
  table.addScalar<SinOp>(unary<sinf, sin>);
  table.addScalar<compat::SincosOp>(sineAndCosine);
  table.addScalar<SinhOp>(unary<sinhf, sinh>);
  table.addScalar<SqrtOp>(unary<sqrtf, sqrt>);
  table.addScalar<TanOp>(unary<tanf, tan>);
  table.addScalar<TanhOp>(unary<tanhf, tanh>);
}

void interpreter::addMathOps(OpTable &table) {
  using namespace math;
  addLibraryFunctions(table);

  table.addScalar<CeilOp>(roundToWhole<APFloat::rmTowardPositive>);
  table.addScalar<FloorOp>(roundToWhole<APFloat::rmTowardNegative>);
  table.addScalar<RoundOp>(roundToWhole<APFloat::rmNearestTiesToAway>);
  table.addScalar<RoundEvenOp>(roundToWhole<APFloat::rmNearestTiesToEven>);
  table.addScalar<TruncOp>(roundToWhole<APFloat::rmTowardZero>);

  table.addScalar<AbsFOp>(
      [](ScalarCall &x) { return x.round(llvm::abs(getWidened(x, 0))); });
  table.addScalar<CopySignOp>([](ScalarCall &x) {
    return x.round(APFloat::copySign(getWidened(x, 0), getWidened(x, 1)));
  });
  table.addScalar<compat::ClampFOp>(clamp);
  table.addScalar<FmaOp>(multiplyAdd);
  table.addScalar<FPowIOp>(raiseFloat);
  table.addScalar<IsFiniteOp>(classify<&APFloat::isFinite>);
  table.addScalar<IsInfOp>(classify<&APFloat::isInfinity>);
  table.addScalar<IsNaNOp>(classify<&APFloat::isNaN>);
  table.addScalar<IsNormalOp>(classify<&APFloat::isNormal>);

  table.addScalar<AbsIOp>([](ScalarCall &x) { return x[0].abs(); });
  table.addScalar<IPowIOp>(raiseInteger, Division::Power);
  table.addScalar<CountLeadingZerosOp>(countBits<&APInt::countl_zero>);
  table.addScalar<CountTrailingZerosOp>(countBits<&APInt::countr_zero>);
  table.addScalar<CtPopOp>(countBits<&APInt::popcount>);
}
