//===- Planner.cpp - The walk, and ops that need no choice ----------------===//

#include "Planner.h"

#include "../Analysis/Failures.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/Transforms/RegionUtils.h"

using namespace mlir;
using namespace mlir::kerf;
using namespace mlir::bufferization;

Operation *kerf::getAnchor(Operation *op) {
  Operation *parent = op->getParentOp();
  return isa<vector::MaskOp, InParallelOpInterface>(parent) ? parent : op;
}

Planner::Planner(Operation *scope, const OneShotBufferizationOptions &options,
                 Effects &effects, bool mayPlace)
    : scope(scope), options(options), effects(effects), mayPlace(mayPlace) {}

FailureOr<Plan> Planner::run() {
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

//===----------------------------------------------------------------------===//
// Homes and steps
//===----------------------------------------------------------------------===//

Home Planner::getHome(OpOperand &operand) const {
  Home home = homes.lookup(operand.get());
  assert(home && "a tensor is planned before its uses");
  return home;
}

void Planner::define(Value tensor, Home home) {
  homes[tensor] = home;
  if (!home.isUndefined)
    return liveness.settle(tensor, home.place);
  unsigned &lastUse = home.getBuffer().lastUse;
  lastUse = std::max(lastUse, timeline.getEnd(tensor));
}

Attribute Planner::getMemorySpace(Type tensor) const {
  auto type = dyn_cast<TensorType>(tensor);
  return type ? options.defaultMemorySpaceFn(type).value_or(Attribute())
              : Attribute();
}

Home Planner::createHome(Value tensor, Kind kind, MemRefType type) {
  Buffer &buffer = places.createBuffer(
      kind, getShapeIfRanked(tensor, indices), timeline.getNow(),
      type ? type.getMemorySpace() : getMemorySpace(tensor.getType()));
  return wholes[&buffer] = Home{buffer.whole, type, tensor};
}

Home Planner::createReadOnlyHome(Value tensor) {
  Home home = createHome(tensor, Kind::Explicit, {});
  home.getBuffer().isWritable = false;
  return home;
}

void Planner::bind(OpOperand &operand, const Home &home) {
  plan.operands.try_emplace(&operand, home.name);
}

void Planner::bindOperands(Operation *op) {
  for (OpOperand &operand : op->getOpOperands())
    if (isTensor(operand.get().getType()))
      if (Home home = getHome(operand); home.name.value != operand.get())
        bind(operand, home);
}

Step &Planner::addStep(Step::Kind kind, Operation *anchor, Name source) {
  Step &step = plan.steps.emplace_back();
  step.kind = kind;
  step.anchor = anchor;
  step.source = source;
  return step;
}

SmallVector<Operation *, 0> Planner::findDoubtfulViews(Value tensor,
                                                       Operation *anchor) {
  constexpr unsigned kMaxViews = 16;
  SmallVector<Operation *, 0> views;
  // To ask for a contiguous result is to ask for its elements.
  if (isa<func::ReturnOp>(anchor) ||
      (tensor && touchesElements(anchor) &&
       llvm::is_contained(anchor->getOperands(), tensor)))
    return views;
  for (Operation *view = tensor ? tensor.getDefiningOp() : nullptr;
       view && effects.isView(view) && views.size() < kMaxViews &&
       !speculator.isSafeAt(view, anchor);
       view = view->getOperand(0).getDefiningOp())
    views.push_back(view);
  // What is in doubt may be only where the views start from.
  llvm::erase_if(views, [&](Operation *view) {
    SliceOp slice = SliceOp::get(view);
    return isa<tensor::CollapseShapeOp>(view) ||
           (slice ? isInBounds(indices.getBox(slice),
                               indices.getShape(slice.getWhole())) == Truth::Yes
                  : cast<ShapedType>(view->getOperand(0).getType())
                        .hasStaticShape());
  });
  return views;
}

Home Planner::allocate(Value tensor, const Home &home, Operation *anchor) {
  if (auto cast = tensor.getDefiningOp<tensor::CastOp>();
      cast && !cast.getType().hasRank() && cast.getSource().getType().hasRank()) {
    auto addCast = [&](Home source, Value like) {
      Step &step = addStep(Step::Kind::Inverse, anchor, source.name);
      step.op = cast;
      step.type = llvm::cast<TensorType>(like.getType());
      return Home{source.place, {}, &step, source.isUndefined};
    };
    return addCast(
        allocate(cast.getSource(), addCast(home, cast.getSource()), anchor),
        tensor);
  }
  Step &step =
      addStep(Step::Kind::Allocate, anchor, home ? home.name : Name(tensor));
  step.type = dyn_cast<RankedTensorType>(tensor.getType());
  if (!step.type) {
    fail(anchor, "needs a copy of a tensor whose rank is not known");
    return home;
  }
  if (home && !step.type.hasStaticShape())
    step.doubtfulViews = findDoubtfulViews(home.name.value, anchor);
  Attribute usual = getMemorySpace(tensor.getType());
  Attribute space = home ? home.getBuffer().memorySpace : usual;
  if (space != usual || (home && !options.defaultMemorySpaceFn(step.type)))
    step.memorySpace = space ? space : Builder(anchor).getI64IntegerAttr(0);
  Home fresh = createHome(tensor, Kind::Temporary,
                          getIdentityType(tensor.getType(), space));
  fresh.name = &step;
  fresh.isUndefined = true;
  return wholes[&fresh.getBuffer()] = fresh;
}

Home Planner::copy(const Home &from, Home to, Operation *anchor,
                   const CopyNote &note) {
  noteWrite(to.place);
  to.isUndefined = from.isUndefined;
  if (from.isUndefined)
    return to;
  Step &step = addStep(Step::Kind::Copy, anchor, from.name);
  step.target = to.name;
  step.doubtfulViews = findDoubtfulViews(from.name.value, anchor);
  plan.copies.push_back(note);
  return to;
}

Home Planner::copyToNewBuffer(Value tensor, Operation *anchor, Cause cause,
                              Operation *write, Operation *read) {
  Home home = homes.lookup(tensor);
  return copy(home, allocate(tensor, home, anchor), anchor,
              {cause, tensor.getType(), write, read});
}

//===----------------------------------------------------------------------===//
// Ops
//===----------------------------------------------------------------------===//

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
        merge.type = merge.members.empty() ? home.type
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
        define(argument,
               enterLoop({merge.members.front(), merge.type, {}}, argument, op));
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
                             isa<tensor::PadOp>(op) ? op->getOperand(0).getType()
                                                    : result.getType(),
                             op, op});
    homes[result] = home;
    define(result, mayChangeUnderneath(op)
                       ? copyToNewBuffer(result, op->getNextNode(),
                                         Cause::Snapshot, op)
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
