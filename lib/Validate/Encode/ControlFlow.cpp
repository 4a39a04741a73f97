//===- ControlFlow.cpp - Branches, calls and assertions -------------------===//

#include "Validate/Encode/Encoder.h"

#include "Validate/Loops/Loops.h"
#include "Validate/Prove/Proof.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "llvm/ADT/TypeSwitch.h"

namespace mlir::kerf::validate {

static constexpr size_t maxCallDepth = 32;

static bool encodeIf(Encoder &encoder, scf::IfOp op) {
  SymbolicValue flag = encoder.get(op.getCondition());
  encoder.undefinedIf(op, flag.poison);
  Term condition = toCondition(encoder.decide(op, flag.uniform, flag.poison));
  Term world = encoder.world, alive = encoder.alive;
  auto run = [&](Region &region, Term taken) {
    SymbolicValues yielded;
    if (taken.isFalse() || region.empty())
      return yielded;
    Term path = std::exchange(encoder.path, encoder.path & taken);
    yielded = encoder.call(region.front(), {});
    encoder.path = path;
    return yielded;
  };
  SymbolicValues results = run(op.getThenRegion(), condition);
  std::swap(world, encoder.world);
  std::swap(alive, encoder.alive);
  SymbolicValues others = run(op.getElseRegion(), !condition);
  if (world != encoder.world)
    encoder.world = ite(condition, world, encoder.world);
  encoder.alive = ite(condition, alive, encoder.alive);

  for (auto [result, other] : llvm::zip(results, others))
    result = encoder.values.select(condition, result, other);
  encoder.set(op.getResults(), condition.isFalse() ? others : results);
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
  SymbolicValue flag = encoder.get(op.getArg());
  encoder.undefinedIf(op, flag.poison);
  Term holds = toCondition(encoder.decide(op, flag.uniform, flag.poison));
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
