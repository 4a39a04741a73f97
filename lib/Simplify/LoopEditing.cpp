//===- LoopEditing.cpp - What the rules for loops share -------------------===//

#include "LoopEditing.h"

#include "Types.h"
#include "kerf/Interfaces/BoxAccessOpInterface.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Transforms/RegionUtils.h"

using namespace mlir;
using namespace mlir::kerf;

bool Invariants::contains(Value value, unsigned depthLeft) {
  if (loop.isDefinedOutsideOfLoop(value))
    return true;
  if (auto found = known.find(value); found != known.end())
    return found->second;
  Operation *op = value.getDefiningOp();
  bool isInvariant = op && depthLeft > 0 && op->getNumRegions() == 0 &&
                     isMemoryEffectFree(op) && !mayNotReturn(op) &&
                     !isa<TensorType>(value.getType()) &&
                     llvm::all_of(op->getOperands(),
                                  [&](Value operand) {
                                    return contains(operand, depthLeft - 1);
                                  }) &&
                     isSafe(op);
  return known[value] = isInvariant;
}

static SetVector<Value> getInputs(Operation *op) {
  auto access = dyn_cast<BoxAccessOpInterface>(op);
  OpOperand *data = access ? access.getWrittenData() : nullptr;
  OpOperand *tensor =
      access ? &access.getAccessedTensor() : &op->getOpOperand(0);
  SetVector<Value> inputs;
  for (OpOperand &operand : op->getOpOperands())
    if (&operand != data && &operand != tensor)
      inputs.insert(operand.get());
  getUsedValuesDefinedAbove(op->getRegions(), inputs);
  return inputs;
}

bool Invariants::containsInputsOf(Operation *op) {
  return llvm::all_of(getInputs(op),
                      [&](Value input) { return contains(input); });
}

void Invariants::hoistInputsOf(Operation *op) {
  for (Value input : getInputs(op))
    hoist(input);
}

void Invariants::hoist(Value value) {
  if (loop.isDefinedOutsideOfLoop(value))
    return;
  for (Value operand : value.getDefiningOp()->getOperands())
    hoist(operand);
  ctx.moveOpBefore(value.getDefiningOp(), loop);
}

void kerf::encloseLoop(RuleContext &ctx, scf::ForOp loop) {
  Location loc = loop.getLoc();
  ctx.setInsertionPoint(loop);
  Value runs =
      arith::CmpIOp::create(ctx, loc, getEntryPredicate(loop),
                            loop.getLowerBound(), loop.getUpperBound());
  auto branch = scf::IfOp::create(ctx, loc, loop.getResultTypes(), runs,
                                  /*withElseRegion=*/true);
  ctx.replaceAllUsesWith(loop.getResults(), branch.getResults());
  ctx.setInsertionPointToEnd(branch.elseBlock());
  scf::YieldOp::create(ctx, loc, loop.getInitArgs());
  ctx.setInsertionPointToEnd(branch.thenBlock());
  ctx.moveOpBefore(loop, scf::YieldOp::create(ctx, loc, loop.getResults()));
  ctx.setInsertionPoint(loop);
}

Operation *kerf::recreateLoop(RuleContext &ctx, Operation *old,
                              const BitVector &dropped, ValueRange addedInits) {
  SmallVector<Value> inits;
  for (auto [position, init] :
       llvm::enumerate(old->getOperands().take_back(dropped.size())))
    if (!dropped[position])
      inits.push_back(init);
  llvm::append_range(inits, addedInits);

  unsigned numControls = old->getNumOperands() - dropped.size();
  OperationState state(old->getLoc(), old->getName());
  state.addOperands(old->getOperands().take_front(numControls));
  state.addOperands(inits);
  state.addTypes(ValueRange(inits).getTypes());
  state.addAttributes(old->getDiscardableAttrDictionary().getValue());
  state.addRegion();
  Operation *loop = Operation::create(state);
  loop->copyProperties(old->getPropertiesStorage());
  if (auto forall = dyn_cast<scf::ForallOp>(loop))
    forall.getProperties().operandSegmentSizes.back() = int32_t(inits.size());
  ctx.setInsertionPoint(old);
  ctx.insert(loop);
  ctx.inlineRegionBefore(old->getRegion(0), loop->getRegion(0),
                         loop->getRegion(0).end());

  Block &body = loop->getRegion(0).front();
  BitVector droppedYields = dropped, droppedArguments(body.getNumArguments());
  droppedYields.resize(dropped.size() + addedInits.size());
  for (unsigned position : dropped.set_bits()) {
    unsigned number = body.getNumArguments() - droppedYields.size() + position;
    droppedArguments.set(number);
    ctx.indices.forget(body.getArgument(number));
  }
  body.eraseArguments(droppedArguments);
  if (Operation *yield = body.getTerminator(); isa<scf::YieldOp>(yield))
    ctx.modifyOpInPlace(yield, [&] { yield->eraseOperands(droppedYields); });

  SmallVector<Value> results(dropped.size());
  for (unsigned position = 0, next = 0; position < dropped.size(); ++position)
    if (!dropped[position])
      results[position] = loop->getResult(next++);
  // With no result in common, a listener could not tell which op took over.
  if (dropped.all() && !addedInits.empty())
    results.front() = loop->getResult(0);
  ctx.replaceOp(old, results);
  return loop;
}
