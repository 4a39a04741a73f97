//===- Homes.cpp - New homes, and copies between homes --------------------===//

#include "../Analysis/Failures.h"
#include "Planner.h"
#include "Validity.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace mlir::kerf;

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
  if (!tensor || (touchesElements(anchor) &&
                  llvm::is_contained(anchor->getOperands(), tensor)))
    return views;
  for (Operation *view = skipControlFlow(tensor).getDefiningOp();
       view && effects.isView(view) && views.size() < kMaxViews &&
       !speculator.isSafeAt(view, anchor);
       view = skipControlFlow(view->getOperand(0)).getDefiningOp())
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
      cast && !cast.getType().hasRank() &&
      cast.getSource().getType().hasRank()) {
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
  plan.copies.emplace_back(note).anchor = anchor;
  return to;
}

Home Planner::copyToNewBuffer(Value tensor, Operation *anchor, Cause cause,
                              Operation *write, Operation *read) {
  Home home = homes.lookup(tensor);
  return copy(home, allocate(tensor, home, anchor), anchor,
              {cause, tensor.getType(), write, read});
}
