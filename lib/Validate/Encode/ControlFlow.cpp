//===- ControlFlow.cpp - Branches, calls and assertions -------------------===//

#include "Validate/Encode/Encoder.h"

#include "Validate/Loops/Loops.h"
#include "Validate/Prove/Proof.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "llvm/ADT/TypeSwitch.h"

namespace mlir::kerf::validate {

static constexpr size_t maxCallDepth = 32;

/// Runs `first` if `condition` holds, and else `second`.
static SymbolicValues branch(Encoder &encoder, Term condition,
                             function_ref<SymbolicValues()> first,
                             function_ref<SymbolicValues()> second) {
  if (condition.isConstant())
    return condition.isTrue() ? first() : second();
  Term world = encoder.world, alive = encoder.alive, path = encoder.path;
  encoder.path = path & condition;
  SymbolicValues results = first();
  std::swap(world, encoder.world);
  std::swap(alive, encoder.alive);
  encoder.path = path & !condition;
  SymbolicValues others = second();
  encoder.path = path;
  if (world != encoder.world)
    encoder.world = ite(condition, world, encoder.world);
  if (alive != encoder.alive)
    encoder.alive = ite(condition, alive, encoder.alive);
  for (auto [result, other] : llvm::zip_equal(results, others))
    result = encoder.values.select(condition, result, other);
  return results;
}

static SymbolicValues runRegion(Encoder &encoder, Region &region) {
  return region.empty() ? SymbolicValues() : encoder.call(region.front(), {});
}

static bool encodeIf(Encoder &encoder, scf::IfOp op) {
  encoder.set(op.getResults(),
              branch(
                  encoder, toCondition(encoder.steer(op, op.getCondition())),
                  [&] { return runRegion(encoder, op.getThenRegion()); },
                  [&] { return runRegion(encoder, op.getElseRegion()); }));
  return true;
}

/// Runs the cases from number `first` on, and then the default.
static SymbolicValues runCases(Encoder &encoder, scf::IndexSwitchOp op,
                               Term key, unsigned first) {
  if (first == op.getNumCases())
    return runRegion(encoder, op.getDefaultRegion());
  return branch(
      encoder, isZero(key - op.getCases()[first]),
      [&] { return runRegion(encoder, op.getCaseRegions()[first]); },
      [&] { return runCases(encoder, op, key, first + 1); });
}

static bool encodeSwitch(Encoder &encoder, scf::IndexSwitchOp op) {
  encoder.set(op.getResults(),
              runCases(encoder, op, encoder.steer(op, op.getArg()), 0));
  return true;
}

static bool encodeCall(Encoder &encoder, func::CallOp op) {
  Operation *callee = encoder.proof.signatures.lookup(op, op.getCalleeAttr());
  if (!isa_and_nonnull<func::FuncOp>(callee) ||
      !callee->getRegion(0).hasOneBlock() ||
      !isa<func::ReturnOp>(callee->getRegion(0).front().back()) ||
      cast<FunctionOpInterface>(callee).getFunctionType() !=
          op.getCalleeType() ||
      llvm::is_contained(encoder.callStack, callee) ||
      encoder.callStack.size() >= maxCallDepth || encoder.side == Side::Body)
    return false;
  encoder.callStack.push_back(callee);
  encoder.set(op.getResults(), encoder.call(callee->getRegion(0).front(),
                                            encoder.get(op.getOperands())));
  encoder.callStack.pop_back();
  return true;
}

static bool encodeExecuteRegion(Encoder &encoder, scf::ExecuteRegionOp op) {
  if (!op.getRegion().hasOneBlock() ||
      !isa<scf::YieldOp>(op.getRegion().front().back()))
    return false;
  encoder.set(op.getResults(), encoder.call(op.getRegion().front(), {}));
  return true;
}

/// Only an assertion that fails is an effect. Nothing runs after it.
static bool encodeAssert(Encoder &encoder, cf::AssertOp op) {
  Term holds = toCondition(encoder.steer(op, op.getArg()));
  Symbol &abort = encoder.terms.sharedSymbol(
      "abort", Key(op.getMsgAttr().getAsOpaquePointer()), Sort::Token);
  encoder.setWorld(
      ite(holds, encoder.world, encoder.terms.apply(abort, encoder.world)));
  encoder.alive &= holds;
  return true;
}

bool encodeControlFlow(Encoder &encoder, Operation *op) {
  return TypeSwitch<Operation *, bool>(op)
      .Case([&](scf::IfOp branch) { return encodeIf(encoder, branch); })
      .Case([&](scf::IndexSwitchOp choice) {
        return encodeSwitch(encoder, choice);
      })
      .Case([&](scf::WhileOp loop) { return encodeWhile(encoder, loop); })
      .Case([&](scf::ForOp loop) { return encodeFor(encoder, loop); })
      .Case([&](scf::ForallOp loop) { return encodeForall(encoder, loop); })
      .Case([&](scf::ExecuteRegionOp region) {
        return encodeExecuteRegion(encoder, region);
      })
      .Case([&](func::CallOp call) { return encodeCall(encoder, call); })
      .Case([&](cf::AssertOp check) { return encodeAssert(encoder, check); })
      .Default(false);
}

} // namespace mlir::kerf::validate
