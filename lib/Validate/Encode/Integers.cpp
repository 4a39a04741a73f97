//===- Integers.cpp - The integer ops of arith and index ------------------===//

#include "Validate/Encode/Lanes.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Index/IR/IndexOps.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::kerf::validate;

namespace {
using Binary = Term (*)(Term, Term);

/// An integer type. An `index` has 64 bits, and is assumed not to overflow.
struct Width {
  Width(Terms &terms, Type type)
      : terms(terms), isIndex(type.isIndex()),
        bits(isIndex ? 64 : type.getIntOrFloatBitWidth()) {}

  Term power(unsigned exponent) const {
    return terms.number(Integer(APInt::getOneBitSet(exponent + 2, exponent)));
  }
  Term fits(Term x) const { return isBelow(x + power(bits - 1), power(bits)); }
  Term fitsUnsigned(Term x) const { return isBelow(x, power(bits)); }
  Term toUnsigned(Term x) const {
    return ite(isNegative(x), x + power(bits), x);
  }
  Term toSigned(Term x) const {
    return ite(x < power(bits - 1), x, x - power(bits));
  }
  Term wrap(StringRef name, Binary compute, Term a, Term b,
            bool commutative = false) const;
  Term wrap(Term x) const {
    return wrap("truncate", [](Term a, Term) { return a; }, x, terms.number(0));
  }

  Term shift(StringRef name, Term x, unsigned amount) const {
    if (name == "shl")
      return wrap(x * power(amount));
    return name == "shrs" ? floorDiv(x, power(amount))
                          : toSigned(floorDiv(toUnsigned(x), power(amount)));
  }

  Terms &terms;
  bool isIndex;
  unsigned bits;
};

class IntegerOp {
public:
  IntegerOp(Terms &terms, Operation *op, ArrayRef<Term> operands)
      : terms(terms), op(op), a(operands.front()), b(operands.back()),
        from(terms, getLaneType(op->getOperand(0).getType())),
        to(terms, getLaneType(op->getResult(0).getType())),
        lane{{}, terms.boolean(false), terms.boolean(false)} {}

  std::optional<Lane> compute();

private:
  void checkOverflow(Term exact, Term exactUnsigned);
  Term ring(StringRef name, Binary compute, bool commutative);
  Term divide(Binary compute, bool isSigned);
  Term bitwise(StringRef name, Binary onConditions);
  Term shift(StringRef name);
  Term compare(arith::CmpIPredicate predicate) const;
  Term resize(bool isSigned);

  Terms &terms;
  Operation *op;
  Term a, b;
  Width from, to;
  Lane lane;
};
} // namespace

/// Arithmetic that may wrap is uninterpreted until the solver needs more.
Term Width::wrap(StringRef name, Binary compute, Term a, Term b,
                 bool commutative) const {
  Term exact = compute(a, b);
  if (isIndex ||
      (terms.normalizes && (getRange(bits).contains(exact->range) ||
                            (commutative && (exact == a || exact == b)))))
    return exact;
  auto define = [*this, compute](ArrayRef<Term> operands) {
    Term half = power(bits - 1);
    return mod(compute(operands[0], operands[1]) + half, power(bits)) - half;
  };
  if (exact.isConstant())
    return define({a, b});
  Symbol &symbol =
      terms.sharedSymbol(name, Key(bits), Sort::Int, getRange(bits));
  symbol.definition = define;
  symbol.costly = true;
  symbol.commutative = commutative;
  if (commutative && bits > 1)
    symbol.neutral = terms.number(name == "add" ? 0 : 1);
  if (name == "multiply")
    symbol.absorbing = terms.number(0);
  return terms.apply(symbol, {a, b});
}

void IntegerOp::checkOverflow(Term exact, Term exactUnsigned) {
  auto flags = dyn_cast<arith::ArithIntegerOverflowFlagsInterface>(op);
  if (flags && flags.hasNoSignedWrap() && !to.isIndex)
    lane.poison |= !to.fits(exact);
  if (flags && flags.hasNoUnsignedWrap())
    lane.poison |= !to.fitsUnsigned(exactUnsigned);
}

Term IntegerOp::ring(StringRef name, Binary compute, bool commutative) {
  if (auto flags = dyn_cast<arith::ArithIntegerOverflowFlagsInterface>(op);
      flags && (flags.hasNoSignedWrap() || flags.hasNoUnsignedWrap()))
    checkOverflow(compute(a, b), compute(to.toUnsigned(a), to.toUnsigned(b)));
  return to.wrap(name, compute, a, b, commutative);
}

static Term truncatingDiv(Term a, Term b) {
  return ite(equal(isNegative(a), isNegative(b)), floorDiv(a, b),
             -floorDiv(-a, b));
}

Term IntegerOp::divide(Binary compute, bool isSigned) {
  lane.undefined = isZero(b);
  if (isSigned)
    lane.undefined |= isZero(b + 1) & equal(a, -to.power(to.bits - 1));
  Term x = isSigned ? a : to.toUnsigned(a), y = isSigned ? b : to.toUnsigned(b);
  if (op->hasAttr("isExact"))
    lane.poison = !isZero(mod(x, y));
  return isSigned ? compute(x, y) : to.toSigned(compute(x, y));
}

Term IntegerOp::bitwise(StringRef name, Binary onConditions) {
  if (to.bits == 1)
    return fromCondition(onConditions(toCondition(a), toCondition(b)));
  if (a.isConstant() && b.isConstant() && to.bits <= 64) {
    Term bits = terms.number(0);
    for (unsigned bit = 0; bit < to.bits; ++bit) {
      auto isSet = [&](Term x) {
        return toCondition(mod(floorDiv(x, to.power(bit)), terms.number(2)));
      };
      if (onConditions(isSet(a), isSet(b)).isTrue())
        bits = bits + to.power(bit);
    }
    return to.toSigned(bits);
  }
  // A mask of low bits takes a remainder.
  for (auto [x, mask] : {std::pair(a, b), std::pair(b, a)})
    if (name == "and" && mask.isConstant() && mask->constant >= 0 &&
        mask->constant < INT64_MAX &&
        llvm::isPowerOf2_64(int64_t(mask->constant) + 1))
      return mod(x, mask + 1);
  Symbol &symbol =
      terms.sharedSymbol(name, Key(to.bits), Sort::Int, getRange(to.bits));
  symbol.commutative = true;
  return terms.apply(symbol, {a, b});
}

Term IntegerOp::shift(StringRef name) {
  if (!b.isConstant()) {
    auto flags = dyn_cast<arith::ArithIntegerOverflowFlagsInterface>(op);
    if (op->hasAttr("isExact") ||
        (flags && (flags.hasNoSignedWrap() || flags.hasNoUnsignedWrap())))
      return {};
    lane.poison = !isBelow(b, terms.number(to.bits));
    Symbol &symbol =
        terms.sharedSymbol(name, Key(to.bits, to.isIndex), Sort::Int,
                           to.isIndex ? Interval() : getRange(to.bits));
    // The simplifier may find the amount to be a constant.
    symbol.costly = true;
    symbol.definition = [name, width = to](ArrayRef<Term> operands) {
      Term result = operands[0];
      for (unsigned amount = 1; amount < width.bits; ++amount)
        result = ite(isZero(operands[1] - amount),
                     width.shift(name, operands[0], amount), result);
      return result;
    };
    return terms.apply(symbol, {a, b});
  }
  if (b->constant < 0 || b->constant >= to.bits) {
    lane.poison = terms.boolean(true);
    return a;
  }
  Term scale = to.power(int64_t(b->constant));
  if (name == "shl")
    checkOverflow(a * scale, to.toUnsigned(a) * scale);
  if (op->hasAttr("isExact"))
    lane.poison = !isZero(mod(a, scale));
  return to.shift(name, a, int64_t(b->constant));
}

Term IntegerOp::compare(arith::CmpIPredicate predicate) const {
  using Test = arith::CmpIPredicate;
  bool isUnsigned = llvm::is_contained(
      {Test::ult, Test::ule, Test::ugt, Test::uge}, predicate);
  Term x = isUnsigned ? from.toUnsigned(a) : a;
  Term y = isUnsigned ? from.toUnsigned(b) : b;
  if (predicate == Test::eq || predicate == Test::ne)
    return predicate == Test::eq ? equal(x, y) : !equal(x, y);
  if (llvm::is_contained({Test::sgt, Test::sge, Test::ugt, Test::uge},
                         predicate))
    std::swap(x, y);
  return llvm::is_contained({Test::slt, Test::sgt, Test::ult, Test::ugt},
                            predicate)
             ? x < y
             : x <= y;
}

Term IntegerOp::resize(bool isSigned) {
  if (to.bits > from.bits)
    return isSigned ? a : from.toUnsigned(a);
  if (to.isIndex && from.bits > to.bits)
    return {};
  checkOverflow(a, from.toUnsigned(a));
  return to.bits == from.bits ? a : to.wrap(a);
}

std::optional<Lane> IntegerOp::compute() {
  using namespace arith;

  auto add = [](Term x, Term y) { return x + y; };
  auto subtract = [](Term x, Term y) { return x - y; };
  auto multiply = [](Term x, Term y) { return x * y; };
  auto remainder = [](Term x, Term y) { return x - y * truncatingDiv(x, y); };
  auto both = [](Term x, Term y) { return x & y; };
  auto either = [](Term x, Term y) { return x | y; };
  auto differ = [](Term x, Term y) { return !equal(x, y); };
  lane.value =
      TypeSwitch<Operation *, Term>(op)
          .Case<AddIOp, index::AddOp>(
              [&](auto) { return ring("add", add, true); })
          .Case<SubIOp, index::SubOp>(
              [&](auto) { return ring("subtract", subtract, false); })
          .Case<MulIOp, index::MulOp>(
              [&](auto) { return ring("multiply", multiply, true); })
          .Case<DivSIOp, index::DivSOp>(
              [&](auto) { return divide(truncatingDiv, true); })
          .Case<FloorDivSIOp, index::FloorDivSOp>(
              [&](auto) { return divide(kerf::validate::floorDiv, true); })
          .Case<CeilDivSIOp, index::CeilDivSOp>(
              [&](auto) { return divide(kerf::validate::ceilDiv, true); })
          .Case<RemSIOp, index::RemSOp>(
              [&](auto) { return divide(remainder, true); })
          .Case<DivUIOp, index::DivUOp>(
              [&](auto) { return divide(kerf::validate::floorDiv, false); })
          .Case<CeilDivUIOp, index::CeilDivUOp>(
              [&](auto) { return divide(kerf::validate::ceilDiv, false); })
          .Case<RemUIOp, index::RemUOp>(
              [&](auto) { return divide(kerf::validate::mod, false); })
          .Case<MinSIOp, index::MinSOp>([&](auto) { return minimum(a, b); })
          .Case<MaxSIOp, index::MaxSOp>([&](auto) { return maximum(a, b); })
          .Case<MinUIOp, index::MinUOp>(
              [&](auto) { return ite(compare(CmpIPredicate::ule), a, b); })
          .Case<MaxUIOp, index::MaxUOp>(
              [&](auto) { return ite(compare(CmpIPredicate::ule), b, a); })
          .Case<AndIOp, index::AndOp>(
              [&](auto) { return bitwise("and", both); })
          .Case<OrIOp, index::OrOp>([&](auto) { return bitwise("or", either); })
          .Case<XOrIOp, index::XOrOp>(
              [&](auto) { return bitwise("xor", differ); })
          .Case<ShLIOp, index::ShlOp>([&](auto) { return shift("shl"); })
          .Case<ShRSIOp, index::ShrSOp>([&](auto) { return shift("shrs"); })
          .Case<ShRUIOp, index::ShrUOp>([&](auto) { return shift("shru"); })
          .Case([&](index::CmpOp cmp) {
            return fromCondition(
                compare(*symbolizeCmpIPredicate(stringifyEnum(cmp.getPred()))));
          })
          .Case([&](CmpIOp cmp) {
            return fromCondition(compare(cmp.getPredicate()));
          })
          .Case<ExtSIOp, TruncIOp, IndexCastOp, index::CastSOp>(
              [&](auto) { return resize(true); })
          .Case<ExtUIOp, IndexCastUIOp, index::CastUOp>(
              [&](auto) { return resize(false); })
          .Default(Term());
  return lane.value.isNull() ? std::nullopt : std::optional(lane);
}

namespace mlir::kerf::validate {

bool isSignedDivision(Operation *op) {
  return isa<arith::DivSIOp, arith::FloorDivSIOp, arith::CeilDivSIOp,
             arith::RemSIOp, index::DivSOp, index::FloorDivSOp,
             index::CeilDivSOp, index::RemSOp>(op);
}

bool isDivision(Operation *op) {
  return isSignedDivision(op) ||
         isa<arith::DivUIOp, arith::CeilDivUIOp, arith::RemUIOp, index::DivUOp,
             index::CeilDivUOp, index::RemUOp>(op);
}

std::optional<Lane> computeInteger(Terms &terms, Operation *op,
                                   ArrayRef<Term> operands) {
  auto isInteger = [](Type type) {
    return getSort(getLaneType(type)) == Sort::Int;
  };
  if (operands.empty() || op->getNumResults() != 1 ||
      !llvm::all_of(op->getOperandTypes(), isInteger) ||
      !isInteger(op->getResult(0).getType()))
    return std::nullopt;
  return IntegerOp(terms, op, operands).compute();
}

} // namespace mlir::kerf::validate
