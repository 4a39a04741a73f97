//===- Guards.cpp - Ways to run code only if a test holds -----------------===//

#include "Generator.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Index/IR/IndexOps.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace mlir::kerf;
using namespace mlir::kerf::generate;
using Predicate = arith::CmpIPredicate;

Int Guard::getPassed() const {
  return {subject.terms.front().atom, Int(getValue()).samples};
}

/// A guard on a new argument, which is one of `others` where the guard fails.
/// There is none once the witness is the only input that gets here.
std::optional<Guard> Generator::drawGuard(int64_t value,
                                          ArrayRef<int64_t> others) {
  SmallVector<size_t> candidates;
  for (size_t input = 1; input < kNumInputs; ++input)
    if (liveInputs[input])
      candidates.push_back(input);
  if (candidates.empty())
    return std::nullopt;
  Guard guard{newIndexArgument(value), {}};
  for (int64_t n = random.oneOf({1, 1, 2}); n > 0; --n) {
    size_t input = random.among(candidates);
    guard.failing.set(input);
    std::fill_n(&guard.subject.samples[input * kSamplesPerInput],
                kSamplesPerInput, random.among(others));
  }
  parameters.back() = guard.subject;
  return guard;
}

std::optional<Guard> Generator::drawDivisorGuard() {
  std::optional<Guard> guard = drawGuard(random.between(1, 3), {0});
  if (guard)
    guard->isDivisor = true;
  return guard;
}

/// One of the comparisons that tell the passing value from the failing ones.
Value Generator::spellGuard(const Guard &guard, bool negated) {
  int64_t value = guard.getValue();
  int64_t least = guard.subject.least(), most = guard.subject.most();
  SmallVector<std::pair<Predicate, int64_t>> tests = {{Predicate::eq, value}};
  if (value == least)
    tests.append({{Predicate::sle, value}, {Predicate::slt, value + 1}});
  if (value == most)
    tests.append({{Predicate::sge, value}, {Predicate::sgt, value - 1}});
  if (llvm::none_of(guard.subject.samples, [&](int64_t sample) {
        return static_cast<uint64_t>(sample) < static_cast<uint64_t>(value);
      }))
    tests.append({{Predicate::ule, value}, {Predicate::ult, value + 1}});
  if (guard.isDivisor)
    tests.append(2, {Predicate::ne, 0});

  auto [predicate, bound] = random.among(tests);
  if (negated)
    predicate = arith::invertPredicate(predicate);
  Value left = spell(guard.subject);
  Value right = constantIndex(bound);
  if (options.frontEnd && random.percent(15))
    return index::CmpOp::create(
        builder, loc,
        *index::symbolizeIndexCmpPredicate(stringifyEnum(predicate)), left,
        right);
  return arith::CmpIOp::create(builder, loc, predicate, left, right);
}

Tensor &Generator::guardByBranch(const Guard &guard, Tensor &dest,
                                 Update body) {
  if (options.frontEnd && random.percent(25)) {
    // Either the passing value has a case, or each failing one.
    SmallVector<int64_t> cases;
    bool inDefault = random.percent(30);
    for (size_t input = 0; input < kNumInputs; ++input)
      if (guard.failing[input] == inDefault &&
          !llvm::is_contained(cases, guard.subject.on(input)))
        cases.push_back(guard.subject.on(input));
    return switchOn(guard.subject, cases, dest, [&](size_t number) -> Tensor & {
      return (number == cases.size()) == inDefault ? body(dest) : dest;
    });
  }
  bool inElse = random.percent(25);
  auto op = scf::IfOp::create(builder, loc, dest.value.getType(),
                              spellGuard(guard, inElse),
                              /*withElseRegion=*/true);
  for (Block *block : {op.thenBlock(), op.elseBlock()}) {
    Scope scope(*this, block);
    Tensor *result = &dest;
    if ((block == op.elseBlock()) == inElse)
      result = &body(dest);
    else if (random.percent(20))
      result = &update(dest);
    scf::YieldOp::create(builder, loc, result->value);
  }
  return defineVersion(op.getResult(0), dest);
}

/// A loop that has no trips where the guard fails.
Tensor &Generator::guardByLoop(const Guard &guard, Tensor &dest, Update body) {
  int64_t value = guard.getValue(), trips = random.between(1, 3);
  if (options.frontEnd && random.percent(20))
    return whileLoop({0, trips, 1}, spellGuard(guard), dest, body);

  Int shift = (guard.getPassed() - value) * trips;
  Range range{0, trips, 1};
  if (value == guard.subject.least() && random.percent(70)) {
    range.lower = shift;
  } else if (value == guard.subject.most() && random.percent(70)) {
    range.upper = shift + trips;
  } else {
    Value holds = spellGuard(guard);
    Value some = constantIndex(trips);
    range.upper = {
        arith::SelectOp::create(builder, loc, holds, some, constantIndex(0)),
        range.upper.samples};
  }
  return loop(range, {&dest},
              [&](const Int &, MutableArrayRef<Tensor *> carried) {
                carried[0] = &body(*carried[0]);
              });
}

/// Ends the run where the guard fails.
void Generator::guardByExit(const Guard &guard) {
  Value holds = spellGuard(guard);
  int64_t form = random.between(0, 9);
  if (form < 3) {
    func::FuncOp callee =
        addCallee("require", builder.getFunctionType(holds.getType(), {}));
    func::CallOp::create(builder, loc, callee, holds);
    return;
  }
  OpBuilder::InsertionGuard restore(builder);
  if (form < 5 && options.frontEnd) {
    auto op = scf::ExecuteRegionOp::create(builder, loc, TypeRange());
    builder.createBlock(&op.getRegion());
    builder.setInsertionPoint(scf::YieldOp::create(builder, loc));
  }
  cf::AssertOp::create(builder, loc, holds, "guard");
}

/// What `body` makes of `dest`, or else some other version of it.
Tensor &Generator::guarded(const Guard &guard, Tensor &dest, Update body) {
  auto inside = [&](Tensor &current) -> Tensor & {
    liveInputs &= ~guard.failing;
    // So that whatever else is drawn here may depend on the guard too.
    atoms.push_back(guard.getPassed());
    llvm::SaveAndRestore restore(divisor);
    if (guard.isDivisor)
      divisor = guard.getPassed();
    return body(current);
  };
  int64_t form = random.between(0, 99);
  if (form < 30) {
    guardByExit(guard);
    return inside(dest);
  }
  if (form < 60 && loopDepth < kMaxLoopDepth)
    return guardByLoop(guard, dest, inside);
  return guardByBranch(guard, dest, inside);
}
