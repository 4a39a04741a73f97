//===- Indices.cpp - Drawing integers, and spelling them in many ways -----===//

#include "../Support/Compat.h"
#include "Generator.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace mlir::kerf;
using namespace mlir::kerf::generate;

Int Generator::newIndexArgument(int64_t value) {
  int64_t given =
      isProfile(GeneratorProfile::Runnable) ? kRunnableIndex : value;
  Int atom(addArgument(builder.getIndexType(), {}), Int(given).samples);
  arguments.back() = {atom};
  parameters.push_back(atom);
  return atom + (value - given);
}

Int Generator::pickAtom() {
  if (!atoms.empty() && random.percent(60))
    return random.among(atoms);
  if (!parameters.empty() && random.percent(75)) {
    const Int &parameter = random.among(parameters);
    if (parameter.terms.front().atom.getType().isIndex())
      return parameter;
  }
  return newIndexArgument(random.between(0, 3));
}

Int Generator::minimum(const Int &left, const Int &right) {
  Samples samples;
  for (size_t i = 0; i < samples.size(); ++i)
    samples[i] = std::min(left.samples[i], right.samples[i]);
  SmallVector<Value> operands;
  AffineMap map = spellAsMap({left, right}, operands);
  return {affine::AffineMinOp::create(builder, loc, map, operands), samples};
}

Int Generator::newNonlinearAtom() {
  if (options.frontEnd && random.percent(25))
    return newNarrowedAtom();
  Int operand = pickAtom();
  auto bound = static_cast<int32_t>(random.between(2, 3));
  if (operand.least() < 0 || random.percent(40))
    return atoms.emplace_back(minimum(operand, bound));

  SmallVector<Value> operands;
  AffineMap map = spellAsMap(operand, operands);
  auto apply = [&](AffineExpr expr) -> Value {
    return affine::AffineApplyOp::create(
        builder, loc,
        AffineMap::get(map.getNumDims(), map.getNumSymbols(), expr), operands);
  };
  Samples samples = operand.samples;
  Value value;
  switch (random.between(0, 2)) {
  case 0:
    value = apply(map.getResult(0) % bound);
    for (int32_t &sample : samples)
      sample %= bound;
    break;
  case 1:
    value = apply(map.getResult(0).floorDiv(bound));
    for (int32_t &sample : samples)
      sample /= bound;
    break;
  default:
    value = spell(operand);
    value = arith::MaxSIOp::create(builder, loc, value, constantIndex(1));
    for (int32_t &sample : samples)
      sample = std::max(sample, 1);
  }
  return atoms.emplace_back(value, samples);
}

/// An integer that starts in `[low, high]`. It may leave that range in later
/// iterations.
Int Generator::drawInt(int64_t low, int64_t high) {
  int64_t value = random.between(low, high);
  if (!random.percent(dynamicPercent + (loopDepth > 0 ? 10 : 0)))
    return value;
  if (random.percent(20))
    return newIndexArgument(value);
  Int atom = random.percent(12) ? newNonlinearAtom() : pickAtom();
  if (random.percent(15))
    atom = atom * random.oneOf({2, 2, -1, 3});
  if (atom.least() >= low && atom.most() <= high && random.percent(70))
    return atom;
  return atom + (value - atom.least());
}

/// An integer that stays in `[low, high]`.
Int Generator::drawSteadyInt(int64_t low, int64_t high) {
  Int integer = drawInt(low, high);
  return integer.isSteady() ? integer : integer.least();
}

bool Generator::dependsOnlyOnArguments(const Int &integer) const {
  return llvm::all_of(integer.terms, [&](const Int::Term &term) {
    return llvm::any_of(parameters, [&](const Int &parameter) {
      return parameter.terms.front().atom == term.atom;
    });
  });
}

Value Generator::constantIndex(int64_t value) {
  for (const auto &[integer, spelling] : spelled)
    if (integer == value && spelling.getDefiningOp<arith::ConstantOp>())
      return spelling;
  Value constant = compat::create<arith::ConstantIndexOp>(builder, loc, value);
  return spelled.emplace_back(value, constant).second;
}

AffineMap Generator::spellAsMap(ArrayRef<Int> results,
                                SmallVector<Value> &operands) {
  bool asSymbols = llvm::all_of(results, [&](const Int &result) {
    return dependsOnlyOnArguments(result);
  });
  SmallVector<AffineExpr> exprs;
  for (const Int &result : results) {
    AffineExpr expr = builder.getAffineConstantExpr(result.constant);
    for (const Int::Term &term : result.terms) {
      unsigned position = llvm::find(operands, term.atom) - operands.begin();
      if (position == operands.size())
        operands.push_back(term.atom);
      expr = expr + (asSymbols ? builder.getAffineSymbolExpr(position)
                               : builder.getAffineDimExpr(position)) *
                        term.coefficient;
    }
    exprs.push_back(expr);
  }
  unsigned numSymbols = asSymbols ? operands.size() : 0;
  return AffineMap::get(operands.size() - numSymbols, numSymbols, exprs,
                        builder.getContext());
}

Value Generator::spellAsDim(const Int &integer) {
  for (Tensor *tensor : llvm::reverse(visible))
    for (auto [dim, size] : llvm::enumerate(tensor->shape))
      if (size == integer && random.percent(60))
        return tensor::DimOp::create(builder, loc, tensor->value,
                                     constantIndex(static_cast<int64_t>(dim)));
  return {};
}

Value Generator::spellAsArith(const Int &integer) {
  Value sum;
  if (integer.constant != 0 || integer.isConstant())
    sum = constantIndex(integer.constant);
  for (auto [value, coefficient] : integer.terms) {
    bool subtracts = sum && coefficient < 0;
    int64_t factor = subtracts ? -coefficient : coefficient;
    if (factor != 1)
      value = arith::MulIOp::create(builder, loc, value, constantIndex(factor));
    if (subtracts)
      value = arith::SubIOp::create(builder, loc, sum, value);
    else if (sum)
      value = arith::AddIOp::create(builder, loc, value, sum);
    sum = value;
  }
  return sum;
}

Value Generator::spellAfresh(const Int &integer) {
  if (options.frontEnd && random.percent(disguisePercent / 4 + 2))
    return spellAsFrontEnd(integer);
  SmallVector<Value> operands;
  if (!random.percent(disguisePercent + 5)) {
    bool isAtom = integer.constant == 0 && integer.terms.size() == 1 &&
                  integer.terms.front().coefficient == 1;
    if (integer.isConstant() || isAtom || random.percent(40))
      return spellAsArith(integer);
    AffineMap map = spellAsMap(integer, operands);
    return affine::AffineApplyOp::create(builder, loc, map, operands);
  }
  switch (random.between(0, 5)) {
  case 0: {
    AffineMap map = spellAsMap({integer, integer + 2}, operands);
    return affine::AffineMinOp::create(builder, loc, map, operands);
  }
  case 1: {
    AffineMap map = spellAsMap({integer - 1, integer}, operands);
    return affine::AffineMaxOp::create(builder, loc, map, operands);
  }
  case 2: {
    Int detour = drawInt(1, 3);
    Value larger = spellAsArith(integer + detour);
    return arith::SubIOp::create(builder, loc, larger, spellAsArith(detour));
  }
  default:
    Value dim = spellAsDim(integer);
    return dim ? dim : spellAsArith(integer);
  }
}

Value Generator::spell(const Int &integer) {
  for (const auto &[known, spelling] : llvm::reverse(spelled))
    if (known == integer && !random.percent(disguisePercent + 10))
      return spelling;
  Value value = spellAfresh(integer);
  return spelled.emplace_back(integer, value).second;
}

OpFoldResult Generator::spellMixed(const Int &integer) {
  if (integer.isConstant() && !random.percent(disguisePercent))
    return builder.getIndexAttr(integer.constant);
  return spell(integer);
}

SmallVector<Value> Generator::spellOffsets(const Box &box) {
  SmallVector<Value> offsets;
  for (const Span &span : box)
    offsets.push_back(spell(span.offset));
  return offsets;
}

/// A condition that `holds` in every sample, or in none.
Value Generator::condition(bool holds) {
  if (!isProfile(GeneratorProfile::Runnable) && random.percent(60)) {
    Int flag(addArgument(builder.getI1Type(), {}), Int(holds).samples);
    arguments.back() = {flag};
    parameters.push_back(flag);
    return flag.terms.front().atom;
  }
  Int atom = pickAtom();
  Value left = spell(atom);
  Value right = constantIndex(holds ? atom.most() + 1 : atom.least());
  return arith::CmpIOp::create(builder, loc, arith::CmpIPredicate::slt, left,
                               right);
}
