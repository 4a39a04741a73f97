//===- Divisions.cpp - Divisions that trap if a rule moves them -----------===//

#include "../Support/Compat.h"
#include "Generator.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"

using namespace mlir;
using namespace mlir::kerf;
using namespace mlir::kerf::generate;

namespace {
/// The spellings of one division of positive numbers.
struct Division {
  AffineExprKind kind;
  std::array<StringLiteral, 2> arith, index;
};
} // namespace

static constexpr Division kDivisions[] = {
    {AffineExprKind::Mod,
     {"arith.remsi", "arith.remui"},
     {"index.rems", "index.remu"}},
    {AffineExprKind::FloorDiv,
     {"arith.divsi", "arith.divui"},
     {"index.divs", "index.divu"}},
    {AffineExprKind::FloorDiv,
     {"arith.floordivsi", "arith.divui"},
     {"index.floordivs", "index.divu"}},
    {AffineExprKind::CeilDiv,
     {"arith.ceildivsi", "arith.ceildivui"},
     {"index.ceildivs", "index.ceildivu"}}};

/// Divides a constant by `divisor`.
Int Generator::newQuotient() {
  const Division &division = random.among(kDivisions);
  int64_t dividend = random.between(1, 7);
  auto divide = [&](AffineExpr by) {
    return getAffineBinaryOpExpr(division.kind,
                                 builder.getAffineConstantExpr(dividend), by);
  };
  AffineExpr known = divide(builder.getAffineConstantExpr(divisor->least()));
  Samples samples = Int(cast<AffineConstantExpr>(known).getValue()).samples;

  Value right = divisor->terms.front().atom;
  int64_t form = random.between(0, options.frontEnd ? 9 : 6);
  if (form < 3) {
    auto map = AffineMap::get(0, 1, divide(builder.getAffineSymbolExpr(0)));
    return {affine::AffineApplyOp::create(builder, loc, map, right), samples};
  }
  Type type = form == 7 ? builder.getI32Type() : right.getType();
  Value left = castIndex(constantIndex(dividend), type);
  StringRef name = random.among(form < 8 ? division.arith : division.index);
  Operation *op = builder.create(loc, builder.getStringAttr(name),
                                 {left, castIndex(right, type)}, type);
  return {castIndex(op->getResult(0), right.getType()), samples};
}

Value Generator::newQuotientElement() {
  return indexToElement(newQuotient().terms.front().atom);
}

/// Bodies and padding that are drawn under the guard mostly divide.
Tensor *Generator::divideUnderGuard(Tensor &dest) {
  std::optional<Guard> guard = drawDivisorGuard();
  if (!guard)
    return nullptr;
  Tensor &source = random.percent(50) ? producerOf(dest.shape) : dest;
  return &guarded(*guard, dest, [&](Tensor &current) -> Tensor & {
    AffineMap identity = builder.getMultiDimIdentityMap(dest.rank());
    int64_t form = random.between(0, 3);
    if (form == 0)
      return generic(source.value, {identity, identity}, current,
                     /*readsDest=*/true);
    if (form == 1)
      return *updateThroughPad(current);
    scalars.push_back(newQuotientElement());
    Tensor *result = form == 2 ? repeatThroughPad(current) : nullptr;
    return result ? *result : updateFew(current);
  });
}

/// Replaces each element by what dividing 17 by it gives.
Tensor &Generator::divideByElements(Tensor &dest, bool takesRemainder) {
  auto body = [&](OpBuilder &, Location, ValueRange elements) {
    bool isFloat = !elementType.isInteger();
    Type type = isFloat ? builder.getI32Type() : elementType;
    Value element = elements.front();
    if (isFloat)
      element = arith::FPToSIOp::create(builder, loc, type, element);
    Value dividend =
        compat::create<arith::ConstantIntOp>(builder, loc, type, 17);
    if (takesRemainder)
      element = arith::RemUIOp::create(builder, loc, dividend, element);
    else
      element = arith::DivSIOp::create(builder, loc, dividend, element);
    if (isFloat)
      element = arith::SIToFPOp::create(builder, loc, elementType, element);
    linalg::YieldOp::create(builder, loc, element);
  };
  auto op = linalg::GenericOp::create(
      builder, loc, dest.value.getType(), ValueRange(), dest.value,
      builder.getMultiDimIdentityMap(dest.rank()),
      SmallVector<utils::IteratorType>(dest.rank(),
                                       utils::IteratorType::parallel),
      body);
  return defineVersion(op.getResult(0), dest);
}

/// Here only the elements keep a divisor from being 0. Those of the tensor stay
/// above 0 for three trips; those of its padding become 0 in one.
Tensor *Generator::dividedInLoop(const Shape &shape) {
  if (loopDepth == kMaxLoopDepth || shape.empty())
    return nullptr;
  auto constant = [&](int64_t value) -> Value {
    return arith::ConstantOp::create(builder, loc, elementAttr(value));
  };
  bool takesRemainder = random.percent(60);
  Value padding = constant(takesRemainder ? 1 : 20);
  Value start = constant(random.oneOf({10, 12}));
  Tensor &init = fillWith(start, scratchOf(shape));
  auto body = [&](const Int &, MutableArrayRef<Tensor *> carried) {
    if (random.percent(35)) {
      carried[0] = &divideByElements(*carried[0], takesRemainder);
      return;
    }
    Shape low(shape.size()), high;
    for (const Int &size : shape)
      high.push_back(Int(size.most() + 1) - size);
    Tensor &wide = pad(*carried[0], low, high, padding);
    Tensor &cropped =
        extract(divideByElements(wide, takesRemainder),
                {wholeBox(shape), SmallVector<bool>(shape.size())});
    carried[0] = &castTo(cropped, init.type());
  };
  return &loop(drawRange(), {&init}, body);
}
