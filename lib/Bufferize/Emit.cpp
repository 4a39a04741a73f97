//===- Emit.cpp - Writes a plan into the IR -------------------------------===//

#include "../Analysis/Failures.h"
#include "../Buffers/Timeline.h"
#include "../Support/Compat.h"
#include "Pieces.h"
#include "Plan.h"
#include "Validity.h"
#include "kerf/Analysis/SliceOp.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/IRMapping.h"

using namespace mlir;
using namespace mlir::kerf;
using namespace mlir::bufferization;

static bool canRecomputeWithin(Value value, Operation *anchor, OpOrder &order,
                               int &opsLeft) {
  if (order.isAvailable(value, anchor))
    return true;
  Operation *op = value.getDefiningOp();
  --opsLeft;
  return op && opsLeft >= 0 && !isTensor(value.getType()) &&
         op->getNumRegions() == 0 && !mayFail(op) && isMemoryEffectFree(op) &&
         llvm::all_of(op->getOperands(), [&](Value each) {
           return canRecomputeWithin(each, anchor, order, opsLeft);
         });
}

bool kerf::canRecompute(Value value, Operation *anchor, OpOrder &order) {
  int opsLeft = 24;
  return canRecomputeWithin(value, anchor, order, opsLeft);
}

namespace {
class Emitter {
public:
  explicit Emitter(RewriterBase &rewriter) : rewriter(rewriter) {}

  void emit(Step &step);
  void edit(const LoopEdit &edit);

private:
  Value recompute(Value value, Operation *anchor);
  Value buildGuard(const Step &step);
  Value allocate(const Step &step);
  Value invert(const Step &step);

  RewriterBase &rewriter;
  /// The last step that was given a guard, unless an op has moved since.
  const Step *guarded = nullptr;
  Value lastGuard;
  OpOrder order;
};
} // namespace

static Value getValue(Name name) {
  return name.step ? name.step->result : name.value;
}

Value Emitter::recompute(Value value, Operation *anchor) {
  if (order.isAvailable(value, anchor))
    return value;
  Operation *op = value.getDefiningOp();
  IRMapping mapping;
  for (Value operand : op->getOperands())
    mapping.map(operand, recompute(operand, anchor));
  rewriter.clone(*op, mapping);
  return mapping.lookup(value);
}

/// Whether the views that `step` doubts are valid; null if it doubts none.
Value Emitter::buildGuard(const Step &step) {
  // An allocation and the copy into it share their guard.
  if (guarded && guarded->anchor == step.anchor &&
      guarded->doubtfulViews == step.doubtfulViews)
    return lastGuard;
  Value isValid;
  // The sizes of an invalid view are poison, which a select does not pass on.
  for (Operation *view : llvm::reverse(step.doubtfulViews)) {
    Value next = buildValidity(rewriter, view);
    isValid = isValid ? arith::SelectOp::create(rewriter, view->getLoc(),
                                                isValid, next, isValid)
                      : next;
  }
  guarded = &step;
  return lastGuard = isValid;
}

/// A size that a cast only hides is a constant.
static SmallVector<Value> getDynamicSizes(OpBuilder &builder, Location loc,
                                          Value tensor) {
  auto type = cast<RankedTensorType>(tensor.getType());
  auto hiding = tensor.getDefiningOp<tensor::CastOp>();
  if (hiding && hiding.getSource().getType().hasRank())
    tensor = hiding.getSource();
  SmallVector<Value> sizes;
  for (int64_t dim = 0; dim < type.getRank(); ++dim)
    if (type.isDynamicDim(dim))
      sizes.push_back(getValueOrCreateConstantIndexOp(
          builder, loc, tensor::getMixedSize(builder, loc, tensor, dim)));
  return sizes;
}

Value Emitter::allocate(const Step &step) {
  Location loc = step.anchor->getLoc();
  SmallVector<Value> sizes;
  if (!step.type.hasStaticShape()) {
    Value like = getValue(step.source);
    if (auto empty = like.getDefiningOp<tensor::EmptyOp>())
      for (Value size : empty.getDynamicSizes())
        // Where it cannot be recomputed, `empty` dominates the anchor.
        sizes.push_back(canRecompute(size, step.anchor, order)
                            ? recompute(size, step.anchor)
                            : size);
    else if (auto slice = like.getDefiningOp<tensor::ExtractSliceOp>())
      // Upstream may crash on the size of a subview that drops dimensions.
      sizes = slice.getSizes();
    else
      sizes = getDynamicSizes(rewriter, loc, like);
    if (Value isValid = buildGuard(step))
      for (Value &size : sizes)
        if (getConstantIntValue(size).value_or(-1) < 0)
          size = arith::SelectOp::create(
              rewriter, loc, isValid, size,
              compat::create<arith::ConstantIndexOp>(rewriter, loc, 0));
  }
  auto allocation = AllocTensorOp::create(
      rewriter, loc, cast<RankedTensorType>(step.type), sizes);
  allocation.setMemorySpaceAttr(step.memorySpace);
  return allocation;
}

Value Emitter::invert(const Step &step) {
  Location loc = step.op->getLoc();
  Value source = getValue(step.source);
  if (auto expand = dyn_cast<tensor::ExpandShapeOp>(step.op))
    return tensor::CollapseShapeOp::create(rewriter, loc, step.type, source,
                                           expand.getReassociationIndices());
  if (isa<tensor::CastOp>(step.op))
    return tensor::CastOp::create(rewriter, loc, step.type, source);
  return tensor::ExpandShapeOp::create(rewriter, loc, step.type, source,
                                       getCollapsedGroups(step.op));
}

void Emitter::emit(Step &step) {
  Operation *anchor = step.anchor;
  Location loc = anchor->getLoc();
  rewriter.setInsertionPoint(anchor);
  switch (step.kind) {
  case Step::Kind::Allocate:
    step.result = allocate(step);
    return;
  case Step::Kind::Slot: {
    SliceOperands box = SliceOp::get(step.op).getSliceOperands();
    for (OpFoldResult &entry :
         llvm::concat<OpFoldResult>(box.offsets, box.sizes, box.strides))
      if (auto value = dyn_cast<Value>(entry))
        entry = recompute(value, anchor);
    step.result = tensor::ExtractSliceOp::create(
        rewriter, step.op->getLoc(), cast<RankedTensorType>(step.type),
        getValue(step.source), box.offsets, box.sizes, box.strides);
    return;
  }
  case Step::Kind::Window:
    step.result = tensor::ExtractSliceOp::create(
        rewriter, loc, step.type, getValue(step.source), ValueRange(),
        ValueRange(), ValueRange(), step.offsets, step.type.getShape(),
        SmallVector<int64_t>(step.offsets.size(), 1));
    return;
  case Step::Kind::Inverse:
    step.result = invert(step);
    return;
  case Step::Kind::Adopt:
    step.result =
        ToTensorOp::create(rewriter, loc, step.type, getValue(step.source),
                           /*restrict=*/true, /*writable=*/true);
    return;
  case Step::Kind::Copy:
    if (Value isValid = buildGuard(step))
      rewriter.setInsertionPointToStart(
          scf::IfOp::create(rewriter, loc, isValid).thenBlock());
    MaterializeInDestinationOp::create(rewriter, loc, getValue(step.source),
                                       getValue(step.target));
    return;
  case Step::Kind::Move:
    for (OpOperand &operand : step.op->getOpOperands())
      if (!isTensor(operand.get().getType()))
        operand.set(recompute(operand.get(), anchor));
    order.forget(step.op);
    guarded = nullptr;
    rewriter.moveOpBefore(step.op, anchor);
    return;
  }
}

static Value pinType(OpBuilder &builder, Value tensor, BaseMemRefType type) {
  Value buffer = ToBufferOp::create(builder, tensor.getLoc(), type, tensor);
  return ToTensorOp::create(builder, tensor.getLoc(), tensor.getType(), buffer);
}

/// A plan may name a carried buffer by its `before` argument in the `after`
/// region too, which sees only what the condition forwards.
static void forwardMissingArguments(RewriterBase &rewriter, scf::WhileOp loop) {
  auto isInAfter = [&](OpOperand &use) {
    return loop.getAfter().isAncestor(use.getOwner()->getParentRegion());
  };
  for (BlockArgument argument : loop.getBeforeArguments()) {
    if (llvm::none_of(argument.getUses(), isInAfter))
      continue;
    rewriter.replaceUsesWithIf(
        argument,
        loop.getAfter().addArgument(argument.getType(), argument.getLoc()),
        isInAfter);
    loop.getConditionOp().getArgsMutable().append(argument);
  }
  if (loop.getAfter().getNumArguments() == loop.getNumResults())
    return;
  rewriter.setInsertionPoint(loop);
  auto wider = scf::WhileOp::create(rewriter, loop.getLoc(),
                                    loop.getAfter().getArgumentTypes(),
                                    loop.getInits(), loop->getAttrs());
  wider.getBefore().takeBody(loop.getBefore());
  wider.getAfter().takeBody(loop.getAfter());
  rewriter.replaceOp(loop, wider.getResults().take_front(loop.getNumResults()));
}

void Emitter::edit(const LoopEdit &edit) {
  auto loop = cast<LoopLikeOpInterface>(edit.loop);
  auto old = dyn_cast<scf::ForOp>(edit.loop);
  Block::BlockArgListType arguments = loop.getRegionIterArgs();
  MutableArrayRef<OpOperand> yields = *loop.getYieldedValuesMutable();
  OperandRange inits = loop.getInits();
  Operation *yield = yields.front().getOwner();
  BitVector isDropped(inits.size());
  for (unsigned position : edit.kept) {
    rewriter.replaceAllUsesWith(arguments[position], inits[position]);
    if (old)
      rewriter.replaceAllUsesWith(old.getResult(position), inits[position]);
    isDropped.set(position);
  }
  rewriter.setInsertionPoint(yield);
  SmallVector<Value> spares, returned;
  for (const LoopEdit::Swap &swap : edit.swaps) {
    spares.push_back(getValue(swap.spare));
    returned.push_back(pinType(rewriter, arguments[swap.position], swap.type));
  }
  if (!old)
    return forwardMissingArguments(rewriter, cast<scf::WhileOp>(edit.loop));

  SmallVector<Value> carried;
  for (int position = isDropped.find_first_unset(); position >= 0;
       position = isDropped.find_next_unset(position))
    carried.push_back(inits[position]);
  yield->eraseOperands(isDropped);
  yield->insertOperands(yield->getNumOperands(), returned);
  Block *body = old.getBody();
  DenseSet<Value> droppedArguments;
  for (unsigned position : edit.kept)
    droppedArguments.insert(arguments[position]);
  body->eraseArguments([&](BlockArgument argument) {
    return droppedArguments.contains(argument);
  });
  for (Value spare : spares) {
    rewriter.replaceAllUsesWith(
        spare, body->addArgument(spare.getType(), spare.getLoc()));
    rewriter.moveOpBefore(spare.getDefiningOp(), old);
    carried.push_back(spare);
  }
  rewriter.setInsertionPoint(old);
  auto updated =
      scf::ForOp::create(rewriter, old.getLoc(), old.getLowerBound(),
                         old.getUpperBound(), old.getStep(), carried);
  updated->setAttrs(old->getAttrDictionary());
  updated.getRegion().takeBody(old.getRegion());
  unsigned next = 0;
  for (OpResult result : old.getResults())
    if (!isDropped[result.getResultNumber()])
      rewriter.replaceAllUsesWith(result, updated.getResult(next++));
  rewriter.eraseOp(old);
}

void kerf::applyPlan(Plan &plan, RewriterBase &rewriter) {
  auto use = [](Name name) {
    if (name.step)
      name.step->isUsed = true;
  };
  for (auto [operand, name] : plan.operands)
    use(name);
  for (Step &step : llvm::reverse(plan.steps)) {
    step.isUsed |=
        step.kind == Step::Kind::Copy || step.kind == Step::Kind::Move;
    if (step.isUsed) {
      use(step.source);
      use(step.target);
    }
  }

  Emitter emitter(rewriter);
  for (Step &step : plan.steps)
    if (step.isUsed)
      emitter.emit(step);
  for (auto [operand, name] : plan.operands)
    if (operand->get() != getValue(name))
      operand->set(getValue(name));
  for (auto [operand, type] : plan.pins) {
    rewriter.setInsertionPoint(operand->getOwner());
    operand->set(pinType(rewriter, operand->get(), type));
  }
  for (Operation *write : plan.idleWrites) {
    if (write->getNumResults() > 0)
      rewriter.replaceAllUsesWith(write->getResult(0), write->getOperand(1));
    rewriter.eraseOp(write);
  }
  for (const LoopEdit &edit : plan.loops)
    emitter.edit(edit);
}
