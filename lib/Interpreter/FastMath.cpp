//===- FastMath.cpp - Where several results are right ---------------------===//

#include "../Support/Compat.h"
#include "Scalars.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Math/IR/Math.h"

using namespace mlir;
using namespace mlir::kerf;
using namespace mlir::kerf::interpreter;

/// Whether `op` gives a float that it may have to round.
static bool computesFloat(Operation *op) {
  return isa<FloatType, ComplexType>(
             getScalarType(op->getResult(0).getType())) &&
         !isa<arith::NegFOp, arith::MaximumFOp, arith::MinimumFOp,
              arith::MaxNumFOp, arith::MinNumFOp, arith::ExtFOp, math::AbsFOp,
              math::CopySignOp, compat::ClampFOp>(op);
}

FastMath FastMath::get(Operation *op) {
  using Flags = arith::FastMathFlags;
  FastMath result;
  auto interface = dyn_cast<arith::ArithFastMathInterface>(op);
  arith::FastMathFlagsAttr flags =
      interface ? interface.getFastMathFlagsAttr() : nullptr;
  if (!flags || flags.getValue() == Flags::none)
    return result;
  auto has = [&](Flags flag) {
    return bitEnumContainsAll(flags.getValue(), flag);
  };
  result.matters = true;
  result.numFloatOperands = llvm::count_if(op->getOperandTypes(), [](Type t) {
    return isa<FloatType>(getScalarType(t));
  });
  result.noNaNs = has(Flags::nnan);
  result.noInfinities = has(Flags::ninf);
  result.noSignedZeros = has(Flags::nsz);
  if (!computesFloat(op))
    return result;
  bool divides = isa<arith::DivFOp>(op);
  bool isFunction = isa<math::MathDialect>(op->getDialect());
  result.maySkipRounding = has(Flags::contract);
  // The parts of a complex number have no leeway of their own.
  result.mayApproximate =
      has(Flags::reassoc) || (has(Flags::arcp) && divides) ||
      (has(Flags::afn) && (divides || isFunction)) ||
      (has(Flags::nsz) && isa<ComplexType>(op->getResult(0).getType()));
  return result;
}

static bool isRuledOut(const FastMath &flags, const Format &format,
                       const APInt &bits) {
  if (!format.semantics)
    return false;
  APFloat value = format.toFloat(bits);
  return (flags.noNaNs && value.isNaN()) ||
         (flags.noInfinities && value.isInfinity());
}

void interpreter::checkFastMath(ScalarCall &call, const APInt &result) {
  const ScalarOp &scalar = call.scalar;
  bool broken = isRuledOut(scalar.fastMath, scalar.out, result);
  for (unsigned number : llvm::seq(scalar.fastMath.numFloatOperands))
    broken |= isRuledOut(scalar.fastMath, scalar.in, call[number]);
  if (broken)
    call.fault = {Fault::Kind::Poison,
                  "a NaN or an infinity that `fastmath` rules out"};
}

/// Whether the result of `call` may differ from the exact one.
static bool mayHaveRounded(const ScalarCall &call, const APInt &result) {
  const ScalarOp &scalar = call.scalar;
  if (!scalar.in.semantics || !scalar.out.semantics)
    return true;
  auto widen = [](APFloat value) {
    bool losesInfo = false;
    value.convert(APFloat::IEEEquad(), APFloat::rmNearestTiesToEven,
                  &losesInfo);
    return value;
  };
  APFloat exact = widen(call.getFloat(0));
  APFloat::opStatus status = APFloat::opOK;
  llvm::RoundingMode mode = APFloat::rmNearestTiesToEven;
  if (isa<arith::AddFOp>(scalar.op))
    status = exact.add(widen(call.getFloat(1)), mode);
  else if (isa<arith::SubFOp>(scalar.op))
    status = exact.subtract(widen(call.getFloat(1)), mode);
  else if (isa<arith::MulFOp>(scalar.op))
    status = exact.multiply(widen(call.getFloat(1)), mode);
  else if (!isa<arith::TruncFOp>(scalar.op))
    return true;
  return status != APFloat::opOK || exact != widen(scalar.out.toFloat(result));
}

/// Whether `bits` is a zero of a format that has two.
static bool isSignedZero(const Format &format, const APInt &bits) {
  return format.semantics && format.toFloat(bits).isZero() &&
         format.toFloat(APInt::getSignMask(format.width)).isZero();
}

/// How the result changes if the operands in the bit set `flipped` change sign.
static Leeway trySigns(const ScalarCall &call, unsigned flipped,
                       const APInt &result) {
  ScalarCall other = call;
  std::array<APInt, maxScalarOperands> operands;
  for (size_t number : llvm::seq(maxScalarOperands)) {
    if (flipped >> number & 1) {
      operands[number] = call[number];
      operands[number].flipBit(call[number].getBitWidth() - 1);
      other.operands[number] = &operands[number];
    }
  }
  APInt bits = call.scalar.kernel(other);
  if (other.fault)
    return Leeway::Value;
  if (bits == result)
    return other.leeway;
  const Format &format = call.scalar.out;
  return isSignedZero(format, bits) && isSignedZero(format, result)
             ? Leeway::SignOfZero
             : Leeway::Value;
}

Leeway interpreter::findLeeway(const ScalarCall &call,
                               ArrayRef<const Element *> operands,
                               const APInt &result) {
  const ScalarOp &scalar = call.scalar;
  const FastMath &flags = scalar.fastMath;
  if (flags.mayApproximate ||
      (flags.maySkipRounding && mayHaveRounded(call, result)))
    return Leeway::Value;

  unsigned zeros = 0;
  for (auto [number, operand] : llvm::enumerate(operands)) {
    // A changed sign could make the kernel of a division divide by zero.
    if (operand->leeway == Leeway::Value ||
        (operand->leeway != Leeway::None && scalar.division != Division::None))
      return Leeway::Value;
    if (operand->leeway == Leeway::SignOfZero ||
        (flags.noSignedZeros && number < flags.numFloatOperands &&
         isSignedZero(scalar.in, operand->bits)))
      zeros |= 1U << number;
  }
  Leeway leeway = flags.noSignedZeros && isSignedZero(scalar.out, result)
                      ? Leeway::SignOfZero
                      : call.leeway;
  for (unsigned subset = zeros; subset != 0; subset = (subset - 1) & zeros)
    leeway = std::max(leeway, trySigns(call, subset, result));
  return leeway;
}
