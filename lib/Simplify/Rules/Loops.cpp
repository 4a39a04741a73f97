//===- Loops.cpp - Rules for what loops and branches pass on --------------===//

#include "../../Support/IterArg.h"
#include "../LoopEditing.h"
#include "../Window.h"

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

///   %r = scf.for iter_args(%a = %t) { use %a; scf.yield %a }
/// =>
///   scf.for { use %t }, and %t for %r
LogicalResult rules::dropUnchangedIterArgs(Operation *op, RuleContext &ctx) {
  auto loop = cast<LoopLikeOpInterface>(op);
  auto iterArgs = loop.getRegionIterArgs();
  OperandRange inits = op->getOperands().take_back(iterArgs.size());
  BitVector unchanged(iterArgs.size());
  for (auto [position, iterArg] : llvm::enumerate(iterArgs))
    unchanged[position] =
        isa<RankedTensorType>(iterArg.getType()) &&
        (isa<scf::ForOp>(op)
             ? loop.getYieldedValues()[position] == iterArg
             : llvm::none_of(iterArg.getUses(), isParallelDestination)) &&
        ctx.allows({edit::DropIterArg{inits[position], iterArg,
                                      op->getResult(position)}});
  if (unchanged.none() || !hasOnlyKnownWrites(op))
    return failure();
  return ctx.rewrite({}, [&] {
    for (unsigned position : unchanged.set_bits()) {
      ctx.replaceAllUsesWith(iterArgs[position], inits[position]);
      ctx.replaceAllUsesWith(op->getResult(position), inits[position]);
    }
    Operation *rest = recreateLoop(ctx, op, unchanged);
    if (rest->getNumResults() == 0 && isMemoryEffectFree(rest))
      ctx.eraseOp(rest);
  });
}

///   %r = scf.for iter_args(%a = cast %t to tensor<?xf32>) { ... }
/// =>
///   %r = cast (scf.for iter_args(%a = %t) { ... }) to tensor<?xf32>
LogicalResult rules::refineIterArgs(Operation *op, RuleContext &ctx) {
  auto loop = cast<LoopLikeOpInterface>(op);
  bool changed = false;
  for (OpOperand &init : loop.getInitsMutable()) {
    Value source = getErasedSource(init.get());
    if (!source || !hasOnlyKnownWrites(op))
      continue;
    BlockArgument iterArg = IterArg::get(init).argument;
    Value result = op->getResult(&init - loop.getInitsMutable().begin());
    RankedTensorType old = getTensorType(iterArg);
    SmallVector<int64_t, 4> shape(getTensorType(source).getShape());
    for (auto [dim, size] : llvm::enumerate(shape))
      if (ctx.indices.getDim(iterArg, dim) != size)
        size = old.getDimSize(dim);
    RankedTensorType type = getWithShape(old, shape).value_or(old);
    if (type == old)
      (void)ctx.decline("the size may change from one iteration to the next");
    if (type == old || llvm::any_of(iterArg.getUses(), [&](OpOperand &use) {
          return isParallelDestination(use) &&
                 !verifiesOnShape(SliceOp::get(use.getOwner()), shape);
        }))
      continue;
    auto recast = [&](OpOperand &operand, Value value) {
      ctx.setInsertionPoint(operand.getOwner());
      value = castTo(ctx, value, type, op->getLoc());
      ctx.modifyOpInPlace(operand.getOwner(), [&] { operand.set(value); });
    };
    changed |=
        succeeded(ctx.rewrite({edit::Bypass{init.get(), source, &init}}, [&] {
          recast(init, source);
          refineType(ctx, iterArg, type, isParallelDestination);
          refineType(ctx, result, type);
          if (OpOperand *next =
                  isa<scf::ForOp>(op) ? IterArg::get(iterArg).yielded : nullptr)
            recast(*next, next->get());
        }));
  }
  return success(changed);
}

///   %r = scf.if { scf.yield (cast %a) } else { scf.yield (cast %b) }
/// =>
///   %r = cast (scf.if { scf.yield %a } else { scf.yield %b })
LogicalResult rules::refineBranchTypes(Operation *op, RuleContext &ctx) {
  auto branch = cast<scf::IfOp>(op);
  bool changed = false;
  for (OpResult result : op->getResults()) {
    OpOperand &lhs = branch.thenYield()->getOpOperand(result.getResultNumber());
    OpOperand &rhs = branch.elseYield()->getOpOperand(result.getResultNumber());
    Value first = getErasedSource(lhs.get()),
          second = getErasedSource(rhs.get());
    if (!first || !second || first.getType() != second.getType())
      continue;
    changed |= succeeded(ctx.rewrite({}, [&] {
      ctx.modifyOpInPlace(lhs.getOwner(), [&] { lhs.set(first); });
      ctx.modifyOpInPlace(rhs.getOwner(), [&] { rhs.set(second); });
      refineType(ctx, result, getTensorType(first));
    }));
  }
  return success(changed);
}

///   scf.forall (%i) = (%c0) to (8) step (%c1)
/// =>
///   scf.forall (%i) in (8)
LogicalResult rules::makeForallStatic(Operation *op, RuleContext &ctx) {
  auto loop = cast<scf::ForallOp>(op);
  if ((loop.getDynamicLowerBound().empty() && loop.getDynamicStep().empty()) ||
      !loop.isNormalized())
    return failure();
  return ctx.rewrite({}, [&] {
    ctx.modifyOpInPlace(op, [&] {
      loop.setStaticLowerBound(SmallVector<int64_t>(loop.getRank(), 0));
      loop.setStaticStep(SmallVector<int64_t>(loop.getRank(), 1));
      loop.getDynamicLowerBoundMutable().clear();
      loop.getDynamicStepMutable().clear();
    });
  });
}

static bool hasOneIteration(scf::ForallOp loop, IndexAnalysis &indices) {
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

///   %r = scf.forall (%i) in (1) shared_outs(%o = %t) {
///     parallel_insert_slice %x into %o[%i] [4] }
/// =>
///   %r = insert_slice %x into %t[%c0] [4]
LogicalResult rules::inlineOneTripForall(Operation *op, RuleContext &ctx) {
  auto loop = cast<scf::ForallOp>(op);
  if (loop.getOutputs().empty() || !hasOneIteration(loop, ctx.indices) ||
      !hasOnlyKnownWrites(op))
    return failure();
  if (loop.getMapping() && !loop.getMapping()->empty())
    return ctx.decline("the loop is mapped to processors");
  return ctx.rewrite({edit::InlineForall{op}}, [&] {
    IndexBuilder builder(ctx, op, op);
    auto arguments =
        llvm::map_to_vector(loop.getMixedLowerBound(), [&](auto lower) {
          auto value = dyn_cast<Value>(lower);
          return value ? value
                       : builder.buildValue(ctx.indices.getValue(lower));
        });
    llvm::append_range(arguments, loop.getOutputs());
    SmallVector<Value> results(loop.getOutputs());
    ctx.setInsertionPoint(loop.getTerminator());
    for (Operation &write : loop.getTerminator().getYieldingOps()) {
      SliceOp slice = SliceOp::get(&write);
      auto [offsets, sizes, strides] = slice.getSliceOperands();
      Value &result =
          results[cast<BlockArgument>(slice.getWhole()).getArgNumber() -
                  loop.getRank()];
      result =
          tensor::InsertSliceOp::create(ctx, write.getLoc(), slice.getPart(),
                                        result, offsets, sizes, strides);
      result.getDefiningOp()->setDiscardableAttrs(
          write.getDiscardableAttrDictionary());
    }
    ctx.eraseOp(loop.getTerminator());
    ctx.inlineBlockBefore(loop.getBody(), op, arguments);
    ctx.replaceOp(op, results);
  });
}
