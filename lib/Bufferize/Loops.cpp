//===- Loops.cpp - Tensors that loops carry -------------------------------===//
//
// A loop takes each carried tensor for itself, as if it wrote all of it. The
// body then sees a buffer of its own, and must yield that buffer or one as
// good.
//
//===----------------------------------------------------------------------===//

#include "Planner.h"

#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace mlir::kerf;

Home Planner::enterLoop(const Home &start, Value argument, Operation *loop) {
  Home inner = createHome(argument, Kind::Carried, start.type);
  inner.getBuffer().birth = timeline.getInterval(loop).begin + 1;
  inner.getBuffer().memorySpace = start.getBuffer().memorySpace;
  return inner;
}

void Planner::planForall(scf::ForallOp loop) {
  SmallVector<Home> starts;
  for (OpOperand &init : loop.getOutputsMutable()) {
    BlockArgument argument = loop.getTiedBlockArgument(&init);
    bool isWritten = llvm::any_of(argument.getUses(), [&](OpOperand &use) {
      return use.getOwner()->getParentOp() == loop.getTerminator() &&
             effects.get(use).writes;
    });
    Home start = isWritten
                     ? planWrite(init, wishes.get(loop.getTiedOpResult(&init)))
                     : getHome(init);
    starts.push_back(start);
    if (isWritten) {
      liveness.hold(start.place, loop, timeline.getInterval(loop).end);
      define(argument, enterLoop(start, argument, loop));
    } else {
      bind(init, start);
      define(argument, {start.place, start.type, argument});
    }
  }
  bindOperands(loop);
  planRegion(loop.getRegion());
  for (auto [result, start] : llvm::zip_equal(loop.getResults(), starts))
    define(result, {start.place, start.type, result});
}

void Planner::planLoop(LoopLikeOpInterface loop) {
  auto whileLoop = dyn_cast<scf::WhileOp>(loop.getOperation());
  MutableArrayRef<OpOperand> yields = *loop.getYieldedValuesMutable();
  MutableArrayRef<OpOperand> inits = loop.getInitsMutable();
  SmallVector<Carry> carries;
  for (auto [position, argument] : llvm::enumerate(loop.getRegionIterArgs())) {
    if (!isTensor(argument.getType()))
      continue;
    OpOperand &init = inits[position];
    if (argument.use_empty() &&
        (whileLoop || loop->getResult(position).use_empty())) {
      liveness.retire(init);
      homes[argument] = getHome(init);
      continue;
    }
    Carry &carry = carries.emplace_back();
    carry.position = position;
    carry.yield = &yields[position];
    carry.keepsShape =
        isa<RankedTensorType>(argument.getType()) &&
        indices.getShape(argument) == indices.getShape(carry.yield->get());
    carry.start = planWrite(init, whileLoop || !carry.keepsShape
                                      ? Wish()
                                      : wishes.get(loop->getResult(position)));
    carry.inner = enterLoop(carry.start, argument, loop);

    // To leave a part of a buffer, or a memref of the program, costs a copy
    // later.
    Buffer &buffer = carry.start.getBuffer();
    if (!carry.keepsShape ||
        (isa<scf::ForOp, scf::WhileOp>(loop) && carry.start.place->isWhole() &&
         buffer.lastUse != UINT_MAX &&
         (options.allowReturnAllocsFromLoops ||
          (!whileLoop && carry.start.type &&
           carry.start.type.getLayout().isIdentity())) &&
         (buffer.kind != Kind::Carried ||
          (options.allowReturnAllocsFromLoops && passable.contains(&buffer)))))
      passable.insert(&carry.inner.getBuffer());
    if (carry.keepsShape)
      yieldTargets[carry.yield] = carry.inner;
    else
      wholes[&carry.inner.getBuffer()].type = carry.inner.type = {};
    define(argument, carry.inner);
  }
  bindOperands(loop);

  if (whileLoop) {
    planRegion(whileLoop.getBefore());
    for (auto [argument, operand] :
         llvm::zip_equal(whileLoop.getAfterArguments(),
                         whileLoop.getConditionOp().getArgsMutable())) {
      if (!isTensor(argument.getType()))
        continue;
      Home home = getHome(operand);
      incoming[argument] = {home.place};
      define(argument, {home.place, home.type, argument});
    }
  }
  Block &body = loop->getRegions().back().front();
  timeline.enter(&body);
  plannedEarly.insert(body.getTerminator());
  planBlock(body);
  if (!carries.empty()) {
    timeline.advanceTo(body.getTerminator());
    planLoopYield(loop, carries);
  }
  bindOperands(body.getTerminator());
  timeline.leave();
  defineLoopResults(loop, carries);
}
