//===- Loops.cpp - Rules for what loops and branches pass on --------------===//

#include "../Guards.h"
#include "../LoopEditing.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace mlir::kerf;

static bool isParallelDestination(OpOperand &use) {
  return isa<tensor::ParallelInsertSliceOp>(use.getOwner()) &&
         use.getOperandNumber() == 1;
}

/// Whether the terminator of `loop`, if it is an `scf.forall`, holds only ops
/// that the rules know.
static bool hasOnlyKnownWrites(Operation *loop) {
  auto forall = dyn_cast<scf::ForallOp>(loop);
  return !forall || llvm::all_of(forall.getTerminator().getYieldingOps(),
                                 llvm::IsaPred<tensor::ParallelInsertSliceOp>);
}

LogicalResult rules::dropUnchangedCarries(Operation *op, RuleContext &ctx) {
  auto loop = cast<LoopLikeOpInterface>(op);
  auto carried = loop.getRegionIterArgs();
  ValueRange yielded = loop.getYieldedValues();
  OperandRange inits = op->getOperands().take_back(carried.size());
  BitVector unchanged(carried.size());
  for (auto [position, argument] : llvm::enumerate(carried))
    unchanged[position] =
        isa<RankedTensorType>(argument.getType()) &&
        (isa<scf::ForOp>(op)
             ? yielded[position] == argument
             : llvm::none_of(argument.getUses(), isParallelDestination)) &&
        // A write to it is copied once now, and would be on each trip.
        !(ctx.savesBytes() && ctx.buffers.isWritten(argument)) &&
        succeeded(checkForward(ctx, op->getResult(position), inits[position],
                               op,
                               /*freesBuffer=*/false));
  if (unchanged.none() || !hasOnlyKnownWrites(op))
    return failure();
  for (unsigned position : unchanged.set_bits()) {
    ctx.replaceAllUsesWith(carried[position], inits[position]);
    ctx.replaceAllUsesWith(op->getResult(position), inits[position]);
  }
  Operation *rest = recreateLoop(ctx, op, unchanged);
  if (rest->getNumResults() == 0 && isMemoryEffectFree(rest))
    ctx.eraseOp(rest);
  return success();
}

LogicalResult rules::refineCarriedTypes(Operation *op, RuleContext &ctx) {
  auto loop = cast<LoopLikeOpInterface>(op);
  auto carried = loop.getRegionIterArgs();
  bool changed = false;
  for (auto [position, init] : llvm::enumerate(loop.getInitsMutable())) {
    Value source = getErasedSource(init.get()), argument = carried[position];
    if (!source || !hasOnlyKnownWrites(op))
      continue;
    RankedTensorType old = getTensorType(argument);
    SmallVector<int64_t, 4> shape(getTensorType(source).getShape());
    for (auto [dim, size] : llvm::enumerate(shape))
      if (ctx.indices.getDim(argument, dim) != size)
        size = old.getDimSize(dim);
    FailureOr<RankedTensorType> type = getWithShape(old, shape);
    if (failed(type) || *type == old) {
      (void)ctx.decline("the size may change from one trip to the next");
      continue;
    }
    if (llvm::any_of(argument.getUses(), [&](OpOperand &use) {
          return isParallelDestination(use) &&
                 !verifiesOnShape(SliceOp::get(use.getOwner()), shape);
        }))
      continue;

    ctx.setInsertionPoint(op);
    Value start = castTo(ctx, source, *type, op->getLoc());
    ctx.modifyOpInPlace(op, [&, &init = init] { init.set(start); });
    refineType(ctx, argument, *type, isParallelDestination);
    refineType(ctx, op->getResult(position), *type);
    if (auto forOp = dyn_cast<scf::ForOp>(op)) {
      Operation *yield = forOp.getBody()->getTerminator();
      ctx.setInsertionPoint(yield);
      Value next =
          castTo(ctx, yield->getOperand(position), *type, op->getLoc());
      ctx.modifyOpInPlace(yield, [&, &position = position] {
        yield->setOperand(position, next);
      });
    }
    changed = true;
  }
  return success(changed);
}

LogicalResult rules::refineBranchTypes(Operation *op, RuleContext &ctx) {
  auto branch = cast<scf::IfOp>(op);
  std::array<Operation *, 2> yields{branch.thenYield(), branch.elseYield()};
  bool changed = false;
  for (OpResult result : op->getResults()) {
    unsigned position = result.getResultNumber();
    Value first = getErasedSource(yields[0]->getOperand(position));
    Value second = getErasedSource(yields[1]->getOperand(position));
    if (!first || !second || first.getType() != second.getType())
      continue;
    ctx.modifyOpInPlace(yields[0],
                        [&] { yields[0]->setOperand(position, first); });
    ctx.modifyOpInPlace(yields[1],
                        [&] { yields[1]->setOperand(position, second); });
    refineType(ctx, result, getTensorType(first));
    changed = true;
  }
  return success(changed);
}

LogicalResult rules::makeForallStatic(Operation *op, RuleContext &ctx) {
  auto loop = cast<scf::ForallOp>(op);
  if ((loop.getDynamicLowerBound().empty() && loop.getDynamicStep().empty()) ||
      !loop.isNormalized())
    return failure();
  ctx.modifyOpInPlace(op, [&] {
    loop.setStaticLowerBound(SmallVector<int64_t>(loop.getRank(), 0));
    loop.setStaticStep(SmallVector<int64_t>(loop.getRank(), 1));
    loop.getDynamicLowerBoundMutable().clear();
    loop.getDynamicStepMutable().clear();
  });
  return success();
}

static bool hasOneTrip(scf::ForallOp loop, IndexAnalysis &indices) {
  for (auto [lower, upper, step] :
       llvm::zip_equal(loop.getMixedLowerBound(), loop.getMixedUpperBound(),
                       loop.getMixedStep())) {
    SymInt length = indices.getValue(upper) - indices.getValue(lower);
    if (!Facts().provesLess(0, length) ||
        !Facts().provesAtMost(length, indices.getValue(step)))
      return false;
  }
  return true;
}

/// May the parallel `insert` become a sequential one? That reads its
/// destination, and so conflicts with every update but its own.
static LogicalResult checkSequential(RuleContext &ctx, scf::ForallOp loop,
                                     SliceOp insert) {
  Value shared = insert.getWhole();
  if (!ctx.savesBytes() ||
      llvm::all_of(shared.getUses(), isParallelDestination))
    return success();
  Value init = loop.getTiedOpOperand(cast<BlockArgument>(shared))->get();
  bool isUpdated = llvm::any_of(shared.getUses(), [&](OpOperand &use) {
    BufferUse effect = BufferUse::get(use);
    return effect.alias && (effect.kind == BufferUse::Writes ||
                            ctx.buffers.isWritten(effect.alias));
  });
  bool isCaptured = llvm::any_of(init.getUsers(), [&](Operation *user) {
    return loop->isProperAncestor(user);
  });
  if (llvm::count_if(shared.getUses(), isParallelDestination) == 1 &&
      (!isUpdated || (!isCaptured && (ctx.buffers.findPairedExtract(insert) ||
                                      isUpdateOf(insert.getPart(), shared)))))
    return success();
  return ctx.declineCopy(shared, "a sequential insert would read it",
                         insert.getOperation());
}

LogicalResult rules::inlineOneTripForall(Operation *op, RuleContext &ctx) {
  auto loop = cast<scf::ForallOp>(op);
  if (loop.getOutputs().empty() || !hasOneTrip(loop, ctx.indices) ||
      !hasOnlyKnownWrites(op))
    return failure();
  if (loop.getMapping() && !loop.getMapping()->empty())
    return ctx.decline("the loop is mapped to processors");
  scf::InParallelOp terminator = loop.getTerminator();
  for (Operation &write : terminator.getYieldingOps())
    if (failed(checkSequential(ctx, loop, SliceOp::get(&write))))
      return failure();

  SmallVector<Value> results(loop.getRegionIterArgs());
  ctx.setInsertionPoint(terminator);
  for (Operation &write : terminator.getYieldingOps()) {
    SliceOp slice = SliceOp::get(&write);
    SliceOperands operands = slice.getSliceOperands();
    Value &result =
        results[cast<BlockArgument>(slice.getWhole()).getArgNumber() -
                loop.getRank()];
    result = tensor::InsertSliceOp::create(ctx, write.getLoc(), slice.getPart(),
                                           result, operands.offsets,
                                           operands.sizes, operands.strides);
    result.getDefiningOp()->setDiscardableAttrs(
        write.getDiscardableAttrDictionary());
  }
  ctx.eraseOp(terminator);
  for (auto [result, init] : llvm::zip_equal(results, loop.getOutputs()))
    if (isa<BlockArgument>(result))
      result = init;

  IndexBuilder builder(ctx, op, op);
  auto arguments =
      llvm::map_to_vector(loop.getMixedLowerBound(), [&](auto lower) {
        auto value = dyn_cast<Value>(lower);
        return value ? value : builder.buildValue(ctx.indices.getValue(lower));
      });
  llvm::append_range(arguments, loop.getOutputs());
  ctx.inlineBlockBefore(loop.getBody(), op, arguments);
  ctx.replaceOp(op, results);
  return success();
}
