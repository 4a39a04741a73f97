//===- IntegerOps.cpp - Integer arithmetic --------------------------------===//

#include "OpTable.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Index/IR/IndexOps.h"

using namespace mlir;
using namespace mlir::kerf;
using namespace mlir::kerf::interpreter;

static APInt overflowIndex(ScalarCall &call) {
  return call.fail(Fault::Kind::IndexOverflow, "the result exceeds 64 bits");
}

using CheckedOp = APInt (APInt::*)(const APInt &, bool &) const;

/// An op that wraps, unless its flags or the `index` type rule that out.
template <CheckedOp signedOp, CheckedOp unsignedOp>
static APInt wrap(ScalarCall &call) {
  const ScalarOp &scalar = call.scalar;
  bool overflows = false;
  APInt result = (call[0].*signedOp)(call[1], overflows);
  if (overflows && scalar.in.isIndex)
    return overflowIndex(call);
  if (overflows && scalar.noSignedWrap)
    return call.poison("signed overflow with `nsw`");
  if (scalar.noUnsignedWrap) {
    result = (call[0].*unsignedOp)(call[1], overflows);
    if (overflows)
      return call.poison("unsigned overflow with `nuw`");
  }
  return result;
}

static bool shiftsTooFar(ScalarCall &call) {
  if (call[1].uge(call.scalar.in.width))
    call.fault = {Fault::Kind::Poison, "a shift by the width or more"};
  return static_cast<bool>(call.fault);
}

static APInt shiftLeft(ScalarCall &call) {
  return shiftsTooFar(call) ? call[0]
                            : wrap<&APInt::sshl_ov, &APInt::ushl_ov>(call);
}

template <bool isSigned>
static APInt shiftRight(ScalarCall &call) {
  if (shiftsTooFar(call))
    return call[0];
  if (call.scalar.exact && call[1].ugt(call[0].countr_zero()))
    return call.poison("an `exact` shift drops set bits");
  return isSigned ? call[0].ashr(call[1]) : call[0].lshr(call[1]);
}

template <APInt::Rounding rounding>
static APInt divideSigned(ScalarCall &call) {
  if (call.scalar.exact && !call[0].srem(call[1]).isZero())
    return call.poison("an `exact` division leaves a remainder");
  return llvm::APIntOps::RoundingSDiv(call[0], call[1], rounding);
}

template <APInt::Rounding rounding>
static APInt divideUnsigned(ScalarCall &call) {
  if (call.scalar.exact && !call[0].urem(call[1]).isZero())
    return call.poison("an `exact` division leaves a remainder");
  return llvm::APIntOps::RoundingUDiv(call[0], call[1], rounding);
}

static APInt addWithCarry(ScalarCall &call) {
  bool carry = false;
  APInt sum = call[0].uadd_ov(call[1], carry);
  return call.resultNumber == 0 ? sum : APInt(1, carry);
}

template <APInt (*getHighHalf)(const APInt &, const APInt &)>
static APInt multiplyExtended(ScalarCall &call) {
  return call.resultNumber == 0 ? call[0] * call[1]
                                : getHighHalf(call[0], call[1]);
}

static APInt truncateInteger(ScalarCall &call) {
  const ScalarOp &scalar = call.scalar;
  if ((scalar.noSignedWrap && !call[0].isSignedIntN(scalar.out.width)) ||
      (scalar.noUnsignedWrap && !call[0].isIntN(scalar.out.width)))
    return call.poison("truncation drops bits with `nsw` or `nuw`");
  return call[0].trunc(scalar.out.width);
}

static APInt resizeSigned(ScalarCall &call) {
  return call[0].sextOrTrunc(call.scalar.out.width);
}

static APInt resizeUnsigned(ScalarCall &call) {
  return call[0].zextOrTrunc(call.scalar.out.width);
}

static APInt compareIntegers(ScalarCall &call) {
  auto predicate = cast<arith::CmpIOp>(call.scalar.op).getPredicate();
  return {1, arith::applyCmpPredicate(predicate, call[0], call[1])};
}

static APInt compareIndices(ScalarCall &call) {
  StringRef name = stringifyEnum(cast<index::CmpOp>(call.scalar.op).getPred());
  return {1, arith::applyCmpPredicate(*arith::symbolizeCmpIPredicate(name),
                                      call[0], call[1])};
}

static void addDivisions(OpTable &table) {
  using namespace arith;
  using Rounding = APInt::Rounding;
  table.addScalar<DivSIOp, index::DivSOp>(divideSigned<Rounding::TOWARD_ZERO>,
                                          Division::Signed);
  table.addScalar<CeilDivSIOp, index::CeilDivSOp>(divideSigned<Rounding::UP>,
                                                  Division::Signed);
  table.addScalar<FloorDivSIOp, index::FloorDivSOp>(
      divideSigned<Rounding::DOWN>, Division::Signed);
  table.addScalar<DivUIOp, index::DivUOp>(divideUnsigned<Rounding::DOWN>,
                                          Division::Unsigned);
  table.addScalar<CeilDivUIOp, index::CeilDivUOp>(divideUnsigned<Rounding::UP>,
                                                  Division::Unsigned);
  table.addScalar<RemSIOp, index::RemSOp>(
      [](ScalarCall &x) { return x[0].srem(x[1]); }, Division::Signed);
  table.addScalar<RemUIOp, index::RemUOp>(
      [](ScalarCall &x) { return x[0].urem(x[1]); }, Division::Unsigned);
}

void interpreter::addIntegerOps(OpTable &table) {
  using namespace arith;
  using namespace llvm::APIntOps;
  table.addScalar<AddIOp, index::AddOp>(wrap<&APInt::sadd_ov, &APInt::uadd_ov>);
  table.addScalar<SubIOp, index::SubOp>(wrap<&APInt::ssub_ov, &APInt::usub_ov>);
  table.addScalar<MulIOp, index::MulOp>(wrap<&APInt::smul_ov, &APInt::umul_ov>);
  table.addScalar<AddUIExtendedOp>(addWithCarry);
  table.addScalar<MulSIExtendedOp>(multiplyExtended<mulhs>);
  table.addScalar<MulUIExtendedOp>(multiplyExtended<mulhu>);
  addDivisions(table);

  table.addScalar<AndIOp, index::AndOp>(
      [](ScalarCall &x) { return x[0] & x[1]; });
  table.addScalar<OrIOp, index::OrOp>(
      [](ScalarCall &x) { return x[0] | x[1]; });
  table.addScalar<XOrIOp, index::XOrOp>(
      [](ScalarCall &x) { return x[0] ^ x[1]; });
  table.addScalar<ShLIOp, index::ShlOp>(shiftLeft);
  table.addScalar<ShRSIOp, index::ShrSOp>(shiftRight</*isSigned=*/true>);
  table.addScalar<ShRUIOp, index::ShrUOp>(shiftRight</*isSigned=*/false>);

  table.addScalar<MaxSIOp, index::MaxSOp>(
      [](ScalarCall &x) { return smax(x[0], x[1]); });
  table.addScalar<MinSIOp, index::MinSOp>(
      [](ScalarCall &x) { return smin(x[0], x[1]); });
  table.addScalar<MaxUIOp, index::MaxUOp>(
      [](ScalarCall &x) { return umax(x[0], x[1]); });
  table.addScalar<MinUIOp, index::MinUOp>(
      [](ScalarCall &x) { return umin(x[0], x[1]); });
  table.addScalar<CmpIOp>(compareIntegers);
  table.addScalar<index::CmpOp>(compareIndices);

  table.addScalar<TruncIOp>(truncateInteger);
  table.addScalar<ExtSIOp>(resizeSigned);
  table.addScalar<ExtUIOp>(resizeUnsigned);
  table.addScalar<IndexCastOp, index::CastSOp>(resizeSigned);
  table.addScalar<IndexCastUIOp, index::CastUOp>(resizeUnsigned);
  table.addScalar<BitcastOp>(resizeUnsigned);
}
