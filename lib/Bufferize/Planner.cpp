//===- Planner.cpp - The walk, and ops that need no choice ----------------===//

#include "Planner.h"

#include "../Support/Compat.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/Transforms/RegionUtils.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::kerf;
using namespace mlir::bufferization;

Operation *kerf::getAnchor(Operation *op) {
  Operation *parent = op->getParentOp();
  return isa<vector::MaskOp, compat::InParallelOpInterface>(parent) ? parent
                                                                    : op;
}

Planner::Planner(Operation *scope, const OneShotBufferizationOptions &options,
                 Effects &effects, bool mayPlace)
    : scope(scope), options(options), effects(effects), mayPlace(mayPlace) {}

FailureOr<Plan> Planner::run() {
  scope->walk([&](MaterializeInDestinationOp op) {
    hasFixedWrites |= isTensor(op.getDest().getType());
  });
  if (auto function = dyn_cast<func::FuncOp>(scope))
    planFunction(function);
  else
    for (Region &region : scope->getRegions())
      planRegion(region);
  if (hasFailed)
    return failure();
  return std::move(plan);
}

void Planner::fail(Operation *op, const Twine &message, Operation *read) {
  hasFailed = true;
  InFlightDiagnostic error = op->emitOpError(message);
  if (read)
    error.attachNote(read->getLoc()) << "the old elements are read here";
}

void Planner::planBlock(Block &block) {
  for (Operation &op : block)
    if (timeline.getInterval(&op).end > 0 && !plannedEarly.contains(&op))
      planOp(&op);
}

/// Whether `op` is a loop that gets back from its yield what it carries.
static bool isCarryingLoop(Operation *op) {
  auto loop = dyn_cast<LoopLikeOpInterface>(op);
  return isa<scf::ForOp, scf::WhileOp>(op) ||
         (loop && op->getNumRegions() == 1 && op->getRegion(0).hasOneBlock() &&
          loop.getLoopResults() && !loop.getInits().empty() &&
          loop.getYieldedValues().size() == loop.getInits().size());
}

void Planner::planOp(Operation *op) {
  timeline.advanceTo(op);
  if (auto writes = dyn_cast<scf::InParallelOp>(op))
    return planParallelWrites(writes);
  if (!effects.isKnown(op))
    return planUnknown(op);
  if (effects.isView(op))
    return planView(op);
  if (isBranching(op))
    return planBranching(op);
  if (isCarryingLoop(op))
    return planLoop(cast<LoopLikeOpInterface>(op));
  if (isCopyingWrite(op))
    return planCopyingWrite(op);
  if (op->getNumSuccessors() > 0)
    return planJump(op);
  if (isa<scf::YieldOp>(op) && isBranching(op->getParentOp()))
    return planBranchYield(op);
  llvm::TypeSwitch<Operation *>(op)
      .Case([&](tensor::EmptyOp) { planEmpty(op); })
      .Case([&](scf::ForallOp loop) { planForall(loop); })
      .Case([&](func::CallOp call) { planCall(call); })
      .Case([&](func::ReturnOp exit) { planReturn(exit); })
      .Case([&](ToTensorOp adopt) { planToTensor(adopt); })
      .Case([&](ToBufferOp escape) { planToBuffer(escape); })
      .Default([&](Operation *) { planByInterface(op); });
}

void Planner::planView(Operation *op) {
  OpOperand &operand = op->getOpOperand(0);
  Value result = op->getResult(0);
  Home source = getHome(operand);
  if (isa<tensor::CollapseShapeOp>(op) && !getViewType(source.type, op)) {
    if (!source.type) {
      // Only conversion will know whether it copies.
      bindOperands(op);
      Merge merge{result, {source.place}, false, {}};
      return defineMerged(merge, timeline.getNow(), op->getNextNode());
    }
    source = copyToNewBuffer(operand.get(), op, Cause::Layout, op, op);
    bind(operand, source);
  }
  bindOperands(op);
  define(result, {liveness.getViewPlace(op, source.place),
                  getViewType(source.type, op), result, source.isUndefined});
}

void Planner::planByInterface(Operation *op) {
  BufferizableOpInterface model = options.dynCastBufferizableOp(op);
  const AnalysisState &state = effects.getState();
  llvm::SmallMapVector<Value, Merge, 2> merges;
  SmallVector<const Place *> everything;
  for (OpOperand &operand : op->getOpOperands()) {
    if (!isTensor(operand.get().getType()) ||
        op->hasTrait<OpTrait::IsTerminator>())
      continue;
    AliasingValueList aliases = model.getAliasingValues(operand, state);
    Home home = getHome(operand);
    bool writes = effects.get(operand).writes;
    if (writes && (model.mustBufferizeInPlace(operand, state) ||
                   isa<DeallocTensorOp>(op)))
      forceWrite(op, home.place, &operand);
    else if (writes)
      home = planWrite(operand, aliases.getNumAliases() == 1
                                    ? wishes.get(aliases.begin()->value)
                                    : Wish());
    everything.push_back(home.place);
    for (AliasingValue alias : aliases) {
      bool isSame = writes && alias.isDefinite &&
                    alias.relation == BufferRelation::Equivalent &&
                    alias.value.getType() == operand.get().getType();
      Merge &merge = merges[alias.value];
      merge.isExact = isSame && merge.members.empty();
      if (isa<arith::SelectOp>(op))
        merge.type = merge.members.empty()
                         ? home.type
                         : getCommonType(merge.type, home.type);
      else
        merge.type = merge.isExact ? home.type : MemRefType();
      merge.members.push_back(home.place);
    }
  }
  bindOperands(op);

  SmallVector<const Place *> yielded;
  for (Region &region : op->getRegions()) {
    if (region.empty())
      continue;
    for (Value argument : region.getArguments()) {
      if (!isTensor(argument.getType()))
        continue;
      Merge merge = merges.lookup(argument);
      if (merge.isExact && model.isWritable(argument, state))
        define(argument, enterLoop({merge.members.front(), merge.type, {}},
                                   argument, op));
      else
        incoming[argument].assign(everything.begin(), everything.end());
    }
    planRegion(region);
    for (Block &block : region)
      if (!block.empty())
        for (OpOperand &operand : block.back().getOpOperands())
          if (isTensor(operand.get().getType()))
            yielded.push_back(getHome(operand).place);
  }

  SmallVector<Merge, 1> results;
  for (Value result : op->getResults()) {
    if (!isTensor(result.getType()))
      continue;
    Merge merge = merges.lookup(result);
    merge.tensor = result;
    if (!yielded.empty()) {
      merge = {result, {yielded.begin(), yielded.end()}, false, {}};
      llvm::append_range(merge.members, everything);
    }
    bool isWritable = model.isWritable(result, state);
    if (!merge.members.empty()) {
      if (!isWritable) {
        merge.members.push_back(createReadOnlyHome(result).place);
        merge.isExact = false;
      }
      results.push_back(std::move(merge));
      continue;
    }

    // These give a whole new buffer, whatever type their models predict.
    Attribute space = getMemorySpace(result.getType());
    auto allocation = dyn_cast<AllocTensorOp>(op);
    if (allocation && allocation.getMemorySpace())
      space = *allocation.getMemorySpace();
    else if (allocation ? bool(allocation.getCopy()) : isa<tensor::PadOp>(op))
      space = everything.front()->buffer->memorySpace;
    bool isWhole = isa<AllocTensorOp, arith::ConstantOp, tensor::FromElementsOp,
                       tensor::GenerateOp, tensor::SplatOp, tensor::PadOp,
                       tensor::ConcatOp>(op);
    Home home = createHome(
        result, isWhole && !allocation ? Kind::Temporary : Kind::Explicit,
        isWhole ? getIdentityType(result.getType(), space) : MemRefType());
    home.getBuffer().isWritable = isWritable;
    home.isUndefined = allocation && !allocation.getCopy();
    if (isa<tensor::PadOp, tensor::ConcatOp>(op))
      plan.copies.push_back({Cause::Elsewhere,
                             isa<tensor::PadOp>(op)
                                 ? op->getOperand(0).getType()
                                 : result.getType(),
                             op, op});
    homes[result] = home;
    define(result,
           mayChangeUnderneath(op)
               ? copyToNewBuffer(result, op->getNextNode(), Cause::Snapshot, op)
               : home);
  }
  defineMerged(results, timeline.getInterval(op).end, op->getNextNode());
}

void Planner::planUnknown(Operation *op) {
  // Whatever converts it later may give back any tensor that it can see.
  SmallVector<const Place *, 2> seen;
  for (OpOperand &operand : op->getOpOperands())
    if (isTensor(operand.get().getType()))
      seen.push_back(getHome(operand).place);
  bindOperands(op);
  if (op->getNumSuccessors() > 0)
    return planJump(op);
  for (Region &region : op->getRegions()) {
    if (region.empty())
      continue;
    for (Value argument : region.getArguments())
      if (isTensor(argument.getType()))
        incoming[argument] = seen;
    planRegion(region);
  }

  SmallVector<Merge, 1> results;
  for (Value result : op->getResults())
    if (isTensor(result.getType()))
      results.push_back({result, {}, false, {}});
  if (results.empty())
    return;
  visitUsedValuesDefinedAbove(op->getRegions(), [&](OpOperand *use) {
    if (isTensor(use->get().getType()))
      seen.push_back(getHome(*use).place);
  });
  for (Merge &merge : results) {
    merge.members = seen;
    merge.members.push_back(createReadOnlyHome(merge.tensor).place);
  }
  defineMerged(results, timeline.getInterval(op).end, op->getNextNode());
}
