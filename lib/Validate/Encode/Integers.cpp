//===- Integers.cpp - The integer ops of arith ----------------------------===//

#include "Validate/Encode/Lanes.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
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
  Term shift();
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
  if (isIndex || getRange(bits).contains(exact->range) ||
      (commutative && (exact == a || exact == b)))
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
  if (cast<arith::ArithIntegerOverflowFlagsInterface>(op)
          .getOverflowAttr()
          .getValue() != arith::IntegerOverflowFlags::none)
    checkOverflow(compute(a, b), compute(to.toUnsigned(a), to.toUnsigned(b)));
  return to.wrap(name, compute, a, b, commutative);
}

static Term truncatingDiv(Term a, Term b) {
  return ite(equal(isNegative(a), isNegative(b)), floorDiv(a, b),
             -floorDiv(-a, b));
}

Term IntegerOp::divide(Binary compute, bool isSigned) {
  lane.undefined = isZero(b);
  if (isSignedQuotient(op))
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
  Symbol &symbol =
      terms.sharedSymbol(name, Key(to.bits), Sort::Int, getRange(to.bits));
  symbol.commutative = true;
  return terms.apply(symbol, {a, b});
}

Term IntegerOp::shift() {
  if (!b.isConstant())
    return {};
  if (b->constant < 0 || b->constant >= to.bits) {
    lane.poison = terms.boolean(true);
    return a;
  }
  Term scale = to.power(int64_t(b->constant));
  if (isa<arith::ShLIOp>(op)) {
    checkOverflow(a * scale, to.toUnsigned(a) * scale);
    return to.wrap(a * scale);
  }
  if (op->hasAttr("isExact"))
    lane.poison = !isZero(mod(a, scale));
  if (isa<arith::ShRSIOp>(op))
    return floorDiv(a, scale);
  return to.toSigned(floorDiv(to.toUnsigned(a), scale));
}

Term IntegerOp::compare(arith::CmpIPredicate predicate) const {
  using enum arith::CmpIPredicate;
  bool isUnsigned = llvm::is_contained({ult, ule, ugt, uge}, predicate);
  Term x = isUnsigned ? from.toUnsigned(a) : a;
  Term y = isUnsigned ? from.toUnsigned(b) : b;
  if (predicate == eq || predicate == ne)
    return predicate == eq ? equal(x, y) : !equal(x, y);
  if (llvm::is_contained({sgt, sge, ugt, uge}, predicate))
    std::swap(x, y);
  return llvm::is_contained({slt, sgt, ult, ugt}, predicate) ? x < y : x <= y;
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
  using enum CmpIPredicate;
  auto add = [](Term x, Term y) { return x + y; };
  auto subtract = [](Term x, Term y) { return x - y; };
  auto multiply = [](Term x, Term y) { return x * y; };
  auto remainder = [](Term x, Term y) { return x - y * truncatingDiv(x, y); };
  auto both = [](Term x, Term y) { return x & y; };
  auto either = [](Term x, Term y) { return x | y; };
  auto differ = [](Term x, Term y) { return !equal(x, y); };
  lane.value =
      TypeSwitch<Operation *, Term>(op)
          .Case([&](AddIOp) { return ring("add", add, true); })
          .Case([&](SubIOp) { return ring("subtract", subtract, false); })
          .Case([&](MulIOp) { return ring("multiply", multiply, true); })
          .Case([&](DivSIOp) { return divide(truncatingDiv, true); })
          .Case([&](FloorDivSIOp) {
            return divide(kerf::validate::floorDiv, true);
          })
          .Case([&](CeilDivSIOp) {
            return divide(kerf::validate::ceilDiv, true);
          })
          .Case([&](RemSIOp) { return divide(remainder, true); })
          .Case(
              [&](DivUIOp) { return divide(kerf::validate::floorDiv, false); })
          .Case([&](CeilDivUIOp) {
            return divide(kerf::validate::ceilDiv, false);
          })
          .Case([&](RemUIOp) { return divide(kerf::validate::mod, false); })
          .Case([&](MinSIOp) { return minimum(a, b); })
          .Case([&](MaxSIOp) { return maximum(a, b); })
          .Case([&](MinUIOp) { return ite(compare(ule), a, b); })
          .Case([&](MaxUIOp) { return ite(compare(ule), b, a); })
          .Case([&](AndIOp) { return bitwise("and", both); })
          .Case([&](OrIOp) { return bitwise("or", either); })
          .Case([&](XOrIOp) { return bitwise("xor", differ); })
          .Case<ShLIOp, ShRSIOp, ShRUIOp>([&](auto) { return shift(); })
          .Case([&](CmpIOp cmp) {
            return fromCondition(compare(cmp.getPredicate()));
          })
          .Case<ExtSIOp, TruncIOp, IndexCastOp>(
              [&](auto) { return resize(true); })
          .Case<ExtUIOp, IndexCastUIOp>([&](auto) { return resize(false); })
          .Default(Term());
  return lane.value.isNull() ? std::nullopt : std::optional(lane);
}

namespace mlir::kerf::validate {

bool isSignedQuotient(Operation *op) {
  return isa<arith::DivSIOp, arith::FloorDivSIOp, arith::CeilDivSIOp>(op);
}

bool isDivision(Operation *op) {
  return isSignedQuotient(op) || isa<arith::RemSIOp, arith::DivUIOp,
                                     arith::CeilDivUIOp, arith::RemUIOp>(op);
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
