//===- ComplexOps.cpp - Complex arithmetic --------------------------------===//

// Only the ops whose rounding does not depend on how they are lowered.

#include "Frame.h"
#include "mlir/Dialect/Complex/IR/Complex.h"

using namespace mlir;
using namespace mlir::kerf;
using namespace mlir::kerf::interpreter;

namespace {

struct Parts {
  APFloat real, imaginary;

  Parts(APFloat real, APFloat imaginary)
      : real(std::move(real)), imaginary(std::move(imaginary)) {}
  Parts(const ScalarCall &call, unsigned operand)
      : Parts(getPart(call, operand, 0), getPart(call, operand, 1)) {}

  static APFloat getPart(const ScalarCall &call, unsigned operand,
                         unsigned part) {
    auto type =
        cast<ComplexType>(call.scalar.op->getOperand(operand).getType());
    Format format = Format::get(type.getElementType());
    return format.toFloat(
        call[operand].extractBits(format.width, part * format.width));
  }

  APInt getBits() const {
    return imaginary.bitcastToAPInt().concat(real.bitcastToAPInt());
  }
};

} // namespace

/// Parts below 16 bits lack special values that APFloat would try to make.
template <Parts (*compute)(const Parts &, const Parts &)>
static APInt apply(ScalarCall &call) {
  if (call.scalar.in.width < 32)
    return call.fail(Fault::Kind::Unsupported,
                     "the interpreter has it for parts of 16 bits or more");
  unsigned last = call.scalar.op->getNumOperands() - 1;
  return compute(Parts(call, 0), Parts(call, last)).getBits();
}

static Parts add(const Parts &a, const Parts &b) {
  return {a.real + b.real, a.imaginary + b.imaginary};
}

static Parts subtract(const Parts &a, const Parts &b) {
  return {a.real - b.real, a.imaginary - b.imaginary};
}

static Parts multiply(const Parts &a, const Parts &b) {
  return {a.real * b.real - a.imaginary * b.imaginary,
          a.imaginary * b.real + a.real * b.imaginary};
}

static Parts negate(const Parts &a, const Parts &) {
  return {-a.real, -a.imaginary};
}

static Parts conjugate(const Parts &a, const Parts &) {
  return {a.real, -a.imaginary};
}

template <unsigned part>
static APInt getPart(ScalarCall &call) {
  return Parts::getPart(call, 0, part).bitcastToAPInt();
}

void interpreter::addComplexOps(OpTable &table) {
  table.add<complex::ConstantOp>(runConstant);
  table.addScalar<complex::CreateOp>(
      [](ScalarCall &x) { return x[1].concat(x[0]); });
  table.addScalar<complex::ReOp>(getPart<0>);
  table.addScalar<complex::ImOp>(getPart<1>);
  table.addScalar<complex::AddOp>(apply<add>);
  table.addScalar<complex::SubOp>(apply<subtract>);
  table.addScalar<complex::MulOp>(apply<multiply>);
  table.addScalar<complex::NegOp>(apply<negate>);
  table.addScalar<complex::ConjOp>(apply<conjugate>);
}
