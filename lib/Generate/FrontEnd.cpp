//===- FrontEnd.cpp - While loops, switches, calls and narrow integers ----===//

#include "../Support/Compat.h"
#include "Generator.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Index/IR/IndexOps.h"
#include "mlir/IR/PatternMatch.h"
#include "mlir/Transforms/RegionUtils.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace mlir::kerf;
using namespace mlir::kerf::generate;

Tensor *Generator::updateAsFrontEnd(Tensor &dest) {
  int64_t form = random.between(0, 2);
  if (form == 0)
    return &updateInRegion(dest);
  if (form == 1) {
    Int key = pickAtom();
    SmallVector<int64_t> cases = {key.on(0) + random.between(-1, 1)};
    if (random.percent(40))
      cases.push_back(cases.front() + 1);
    return &switchOn(key, cases, dest, [&](size_t number) -> Tensor & {
      if (number == 0 || random.percent(30))
        return updateFew(dest);
      return random.percent(30) ? castTo(tensorOf(dest.shape), dest.type())
                                : dest;
    });
  }
  if (loopDepth == kMaxLoopDepth)
    return nullptr;
  return &whileLoop(
      drawRange(), /*enabled=*/{}, dest,
      [&](Tensor &current) -> Tensor & { return updateFew(current); });
}

/// Counts through `range`, unless `enabled` is given and false.
Tensor &Generator::whileLoop(const Range &range, Value enabled, Tensor &init,
                             Update body) {
  SmallVector<Value> inits = {spell(range.lower), init.value};
  Value upper = spell(range.upper);
  auto op = scf::WhileOp::create(builder, loc, ValueRange(inits).getTypes(),
                                 inits, nullptr, nullptr);
  {
    Block *block = op.getBeforeBody();
    Scope scope(*this, block);
    Tensor *current = &defineVersion(block->getArgument(1), init);
    if (random.percent(20))
      current = &update(*current);
    Value more = arith::CmpIOp::create(builder, loc, arith::CmpIPredicate::slt,
                                       block->getArgument(0), upper);
    if (enabled)
      more = arith::AndIOp::create(builder, loc, more, enabled);
    scf::ConditionOp::create(builder, loc, more,
                             ValueRange{block->getArgument(0), current->value});
  }
  {
    Block *block = op.getAfterBody();
    Scope scope(*this, block);
    llvm::SaveAndRestore depth(loopDepth, loopDepth + 1);
    Int counter = inductionVariable(block->getArgument(0), range);
    Value next = body(defineVersion(block->getArgument(1), init)).value;
    // Spelled plainly, so that the loop ends on every input.
    scf::YieldOp::create(builder, loc,
                         ValueRange{spellAsArith(counter + range.step), next});
  }
  return defineVersion(op.getResult(1), init);
}

/// `body` gives the version of `dest` for each case, and then for the default.
Tensor &Generator::switchOn(const Int &key, ArrayRef<int64_t> cases,
                            Tensor &dest, function_ref<Tensor &(size_t)> body) {
  auto op = scf::IndexSwitchOp::create(builder, loc, dest.value.getType(),
                                       spell(key), cases, cases.size());
  for (size_t number = 0; number <= cases.size(); ++number) {
    Region &region = number < cases.size() ? op.getCaseRegions()[number]
                                           : op.getDefaultRegion();
    Scope scope(*this, &region.emplaceBlock());
    scf::YieldOp::create(builder, loc, body(number).value);
  }
  return defineVersion(op.getResult(0), dest);
}

/// Most such regions become functions in the end.
Tensor &Generator::updateInRegion(Tensor &dest) {
  auto op = scf::ExecuteRegionOp::create(builder, loc, dest.value.getType());
  {
    Scope scope(*this, &op.getRegion().emplaceBlock());
    scf::YieldOp::create(builder, loc, updateFew(dest).value);
  }
  return defineVersion(op.getResult(0), dest);
}

/// A private function without a body, named after the program.
func::FuncOp Generator::addCallee(StringRef suffix, FunctionType type) {
  Block *module = function->getBlock();
  OpBuilder atEnd = OpBuilder::atBlockEnd(module);
  std::string name = (function.getName() + "_" + suffix +
                      Twine(module->getOperations().size()))
                         .str();
  auto callee = func::FuncOp::create(atEnd, loc, name, type);
  callee.setPrivate();
  return callee;
}

void Generator::outlineRegions() {
  IRRewriter rewriter(builder);
  function.walk([&](scf::ExecuteRegionOp op) {
    if (random.percent(20))
      return;
    SetVector<Value> used;
    getUsedValuesDefinedAbove(op.getRegion(), used);
    ValueRange operands = used.getArrayRef();
    func::FuncOp callee = addCallee(
        "part", builder.getFunctionType(operands, op.getResultTypes()));
    callee.getBody().takeBody(op.getRegion());
    for (Value value : used)
      replaceAllUsesInRegionWith(
          value, callee.front().addArgument(value.getType(), loc),
          callee.getBody());
    Operation *yield = callee.front().getTerminator();
    rewriter.setInsertionPoint(yield);
    rewriter.replaceOpWithNewOp<func::ReturnOp>(yield, yield->getOperands());
    rewriter.setInsertionPoint(op);
    rewriter.replaceOpWithNewOp<func::CallOp>(op, callee, operands);
  });
}

/// To or from `index`, by sign.
Value Generator::castIndex(Value value, Type type) {
  if (value.getType() == type)
    return value;
  if (options.frontEnd && random.percent(15))
    return index::CastSOp::create(builder, loc, type, value);
  return arith::IndexCastOp::create(builder, loc, type, value);
}

Value Generator::spellAsFrontEnd(const Int &integer) {
  Type indexType = builder.getIndexType();
  if (random.percent(50)) {
    Value sum = index::ConstantOp::create(builder, loc, integer.constant);
    for (auto [value, coefficient] : integer.terms) {
      if (std::abs(coefficient) != 1)
        value = index::MulOp::create(builder, loc, value,
                                     constantIndex(std::abs(coefficient)));
      if (coefficient < 0)
        sum = index::SubOp::create(builder, loc, sum, value);
      else
        sum = index::AddOp::create(builder, loc, sum, value);
    }
    return sum;
  }
  // A bit that the cast drops, or a term that is added in the narrow type.
  if (random.percent(30)) {
    Value low =
        castIndex(spellAsArith(integer + (1 << 16)), builder.getI16Type());
    return castIndex(low, indexType);
  }
  Type narrow = builder.getIntegerType(random.oneOf({16, 32}));
  int64_t term = random.between(0, 2);
  Value rest = castIndex(spellAsArith(integer - term), narrow);
  Value sum = arith::AddIOp::create(
      builder, loc, rest,
      compat::create<arith::ConstantIntOp>(builder, loc, narrow, term));
  return castIndex(sum, indexType);
}

/// An integer after a round trip through two or three bits.
Int Generator::newNarrowedAtom() {
  Int operand = pickAtom();
  operand = operand + random.between(0, 4);
  auto width = static_cast<unsigned>(random.between(2, 3));
  Value value = castIndex(spell(operand), builder.getIntegerType(width));
  bool isSigned = random.percent(40);
  if (isSigned)
    value = castIndex(value, builder.getIndexType());
  else
    value = arith::IndexCastUIOp::create(builder, loc, builder.getIndexType(),
                                         value);
  Samples samples = operand.samples;
  for (int32_t &sample : samples)
    sample = isSigned ? llvm::SignExtend32(sample, width)
                      : sample & ((1 << width) - 1);
  return atoms.emplace_back(value, samples);
}
