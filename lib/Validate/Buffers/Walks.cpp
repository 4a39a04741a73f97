//===- Walks.cpp - Whether two operands go over a buffer in step ----------===//
//
// Elements are numbered in row-major order of the view that both operands are
// in. They are in step if they start at one number, and each loop adds the
// same.
//
//===----------------------------------------------------------------------===//

#include "Validate/Buffers/Walks.h"

#include "Support/Compat.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"

namespace mlir::kerf::validate {

namespace {
/// The number of the first element, and what a step along each axis adds.
struct Numbering {
  Value first;
  SmallVector<Value> steps;
};

/// Builds a condition under which two walks are in step.
class StepCondition {
public:
  StepCondition(Lifter &lifter, const BufferView *common)
      : builder(lifter.builder), views(lifter.views), common(common),
        holds(compat::create<arith::ConstantIntOp>(builder, builder.getLoc(), 1,
                                                   1)) {}

  Value build(const Walk &read, const Walk &written);

private:
  Value get(OpFoldResult index) {
    return getValueOrCreateConstantIndexOp(builder, builder.getLoc(), index);
  }
  Value get(int64_t number) { return get(builder.getIndexAttr(number)); }
  Value multiply(Value a, Value b) {
    return arith::MulIOp::create(builder, a, b);
  }
  Value equal(Value a, Value b) {
    return arith::CmpIOp::create(builder, arith::CmpIPredicate::eq, a, b);
  }
  void require(Value condition) {
    holds = arith::AndIOp::create(builder, holds, condition);
  }
  SmallVector<Value> getSizes(const BufferView *view);
  SmallVector<Value> split(Value step, ArrayRef<Value> sizes);
  Value merge(const BufferView *source, ArrayRef<Value> steps,
              ArrayRef<int64_t> group);
  Numbering slice(const BufferView *view, const Numbering &outer);
  Numbering number(const BufferView *view);

  ImplicitLocOpBuilder &builder;
  BufferViews &views;
  const BufferView *common;
  Value holds;
};
} // namespace

SmallVector<Value> StepCondition::getSizes(const BufferView *view) {
  return getValueOrCreateConstantIndexOp(
      builder, builder.getLoc(),
      tensor::getMixedSizes(builder, builder.getLoc(), views.getBlank(view)));
}

/// The steps of axes of `sizes` that together make one axis of `step`.
SmallVector<Value> StepCondition::split(Value step, ArrayRef<Value> sizes) {
  SmallVector<Value> steps(sizes.size());
  for (size_t axis = sizes.size(); axis-- > 0;) {
    steps[axis] = step;
    step = multiply(step, sizes[axis]);
  }
  return steps;
}

/// The step of the one axis that the axes `group` of `source` make.
Value StepCondition::merge(const BufferView *source, ArrayRef<Value> steps,
                           ArrayRef<int64_t> group) {
  SmallVector<Value> sizes = getSizes(source);
  Value step, next;
  for (int64_t axis : llvm::reverse(group)) {
    if (source->type.getDimSize(axis) == 1)
      continue;
    if (step)
      require(equal(steps[axis], next));
    else
      step = steps[axis];
    next = multiply(steps[axis], sizes[axis]);
  }
  return step ? step : get(0);
}

Numbering StepCondition::slice(const BufferView *view, const Numbering &outer) {
  Numbering inner{outer.first, {}};
  ArrayRef<int64_t> rest = view->type.getShape();
  for (auto [offset, size, stride, step] :
       llvm::zip_equal(view->getOffsets(), view->getSizes(), view->getStrides(),
                       outer.steps)) {
    inner.first = arith::AddIOp::create(builder, inner.first,
                                        multiply(get(offset), step));
    bool isUnit = isa<Attribute>(size) && isOneInteger(size);
    if (rest.empty() || (isUnit && rest.front() != 1))
      continue;
    rest = rest.drop_front();
    inner.steps.push_back(multiply(get(stride), step));
  }
  return inner;
}

Numbering StepCondition::number(const BufferView *view) {
  if (view->place == common->place)
    return {get(0), split(get(1), getSizes(view))};
  Numbering outer = number(view->parent), inner{outer.first, {}};
  switch (view->kind) {
  case BufferView::Kind::Whole:
  case BufferView::Kind::Cast:
    return outer;
  case BufferView::Kind::Slice:
    return slice(view, outer);
  case BufferView::Kind::Expand: {
    SmallVector<Value> sizes = getSizes(view);
    SmallVector<ReassociationIndices> groups = view->getGroups();
    for (auto [group, step] : llvm::zip_equal(groups, outer.steps))
      inner.steps.append(
          split(step, ArrayRef(sizes).slice(group.front(), group.size())));
    inner.steps.resize(sizes.size(), get(0));
    return inner;
  }
  case BufferView::Kind::Collapse:
    for (const ReassociationIndices &group : view->getGroups())
      inner.steps.push_back(merge(view->parent, outer.steps, group));
    return inner;
  case BufferView::Kind::Reshape:
    inner.steps =
        split(merge(view->parent, outer.steps,
                    llvm::to_vector(llvm::seq<int64_t>(outer.steps.size()))),
              getSizes(view));
    return inner;
  case BufferView::Kind::Transpose:
    inner.steps = applyPermutation(
        outer.steps, cast<DenseI64ArrayAttr>(view->attribute).asArrayRef());
    return inner;
  }
  llvm_unreachable("every kind is handled");
}

Value StepCondition::build(const Walk &read, const Walk &written) {
  Numbering from = number(read.view), to = number(written.view);
  require(equal(from.first, to.first));
  for (auto [expr, step, size] : llvm::zip_equal(
           written.map.getResults(), to.steps, getSizes(written.view))) {
    std::optional<unsigned> axis = read.map.getResultPosition(expr);
    require(
        arith::OrIOp::create(builder, equal(size, get(1)),
                             equal(step, axis ? from.steps[*axis] : get(0))));
  }
  return holds;
}

/// The map of `walk`, with 0 for each axis of size 1.
static SmallVector<AffineExpr> getMovingAxes(const Walk &walk) {
  SmallVector<AffineExpr> axes(walk.map.getResults());
  for (auto [expr, size] : llvm::zip_equal(axes, walk.view->type.getShape()))
    if (size == 1)
      expr = getAffineConstantExpr(0, expr.getContext());
  return axes;
}

Value readInStep(Lifter &lifter, const Walk &read, const Walk &written) {
  if (read.view->place == written.view->place &&
      getMovingAxes(read) == getMovingAxes(written))
    return lifter.memory.read(read.view);
  Value spoiled = lifter.memory.readBeside(read.view, written.view);
  if (read.view->buffer != written.view->buffer ||
      !mayOverlap(read.view, written.view) ||
      !read.map.isProjectedPermutation(/*allowZeroInResults=*/true))
    return spoiled;
  Value inStep = StepCondition(lifter, getCommonView(read.view, written.view))
                     .build(read, written);
  return arith::SelectOp::create(lifter.builder, inStep,
                                 lifter.memory.read(read.view), spoiled);
}

} // namespace mlir::kerf::validate
