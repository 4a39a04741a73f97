//===- Concats.cpp - Rules for tensor.concat ------------------------------===//

#include "../Guards.h"
#include "../Neighbours.h"
#include "../Padding.h"

using namespace mlir;
using namespace mlir::kerf;

static LogicalResult setInputs(RuleContext &ctx, tensor::ConcatOp concat,
                               ValueRange inputs) {
  if (failed(inferConcatShape(concat.getDim(), inputs.getTypes(),
                              concat.getType().getShape())))
    return ctx.decline("the sizes contradict each other");
  ctx.modifyOpInPlace(concat, [&] { concat->setOperands(inputs); });
  return success();
}

/// Whether the one use of `concat` is by a concat along the same dimension.
static bool isNested(tensor::ConcatOp concat) {
  auto outer = concat->hasOneUse()
                   ? dyn_cast<tensor::ConcatOp>(*concat->user_begin())
                   : nullptr;
  return outer && outer.getDim() == concat.getDim() &&
         !isRepeatedSince(concat, outer);
}

LogicalResult rules::simplifyConcatOperands(Operation *op, RuleContext &ctx) {
  auto concat = cast<tensor::ConcatOp>(op);
  // The outermost of a nest takes in all the others at once.
  bool isOutermost = !isNested(concat);
  SmallVector<Value> inputs, waiting(llvm::reverse(concat.getInputs()));
  while (!waiting.empty()) {
    Value input = waiting.pop_back_val();
    auto inner = input.getDefiningOp<tensor::ConcatOp>();
    if (ctx.indices.getDim(input, concat.getDim()) == 0)
      continue;
    if (isOutermost && inner && isNested(inner) &&
        llvm::all_of(inner.getInputs(), [&](Value each) {
          return succeeded(checkReadLater(ctx, each, inner, op));
        }))
      llvm::append_range(waiting, llvm::reverse(inner.getInputs()));
    else
      inputs.push_back(input);
  }
  if (inputs.empty())
    inputs.push_back(op->getOperand(0));
  if (!llvm::equal(inputs, op->getOperands()))
    return setInputs(ctx, concat, inputs);

  if (inputs.size() > 1)
    return failure();
  if (!canStandFor(inputs.front(), concat.getType()))
    return ctx.decline("the operand has another encoding");
  if (failed(
          checkForward(ctx, concat, inputs.front(), op, /*freesBuffer=*/true)))
    return failure();
  ctx.replaceOp(op,
                castTo(ctx, inputs.front(), concat.getType(), op->getLoc()));
  return success();
}

/// Creates the one slice that `lhs` and `rhs` make when joined along `dim`.
static Value createJoined(RuleContext &ctx, tensor::ConcatOp concat, Value lhs,
                          Value rhs) {
  if (!areSlicesOfOneTensor(lhs, rhs))
    return {};
  unsigned along = concat.getDim();
  Operation *first = lhs.getDefiningOp(), *second = rhs.getDefiningOp();
  Box firstPlace = getWholeBox(ctx.indices.getShape(lhs));
  Box secondPlace = firstPlace;
  secondPlace[along] = {firstPlace[along].size, ctx.indices.getDim(rhs, along)};
  std::optional<std::pair<Window, Window>> joined = joinCopies(
      Window::get(*Access::get(first, ctx.indices)),
      Window::get(*Access::get(second, ctx.indices)),
      Window::getBox(concat, firstPlace, getTensorType(lhs).getShape()),
      Window::getBox(concat, secondPlace, getTensorType(rhs).getShape()));
  if (!joined)
    return {};
  auto &[from, to] = *joined;
  SmallVector<int64_t, 4> shape(getTensorType(lhs).getShape());
  shape[along] = toStaticShape(to.box[along].size).front();
  IndexBuilder builder(ctx, concat, {first, second});
  if (!builder.canBuild(from.box) ||
      !matchKeptDims(from.getStaticSizes(shape), shape) ||
      (ShapedType::isStatic(shape[along]) &&
       (getTensorType(lhs).isDynamicDim(along) ||
        getTensorType(rhs).isDynamicDim(along))) ||
      failed(checkReadLater(ctx, from.tensor, first, concat)) ||
      failed(checkReadLater(ctx, from.tensor, second, concat)))
    return {};
  return createExtract(ctx, from, *getWithShape(getTensorType(lhs), shape),
                       builder);
}

LogicalResult rules::joinConcatOperands(Operation *op, RuleContext &ctx) {
  auto concat = cast<tensor::ConcatOp>(op);
  SmallVector<Value> inputs;
  for (Value input : concat.getInputs()) {
    if (Value joined = inputs.empty()
                           ? Value()
                           : createJoined(ctx, concat, inputs.back(), input))
      inputs.back() = joined;
    else
      inputs.push_back(input);
  }
  if (inputs.size() == op->getNumOperands())
    return failure();
  ctx.modifyOpInPlace(op, [&] { op->setOperands(inputs); });
  return success();
}

LogicalResult rules::concatToPad(Operation *op, RuleContext &ctx) {
  auto concat = cast<tensor::ConcatOp>(op);
  unsigned along = concat.getDim();
  Value source;
  Uniform element;
  std::array<SymInt, 2> amounts;
  for (Value input : concat.getInputs()) {
    Uniform own = getUniformElement(input);
    if (own && (!element || own == element)) {
      element = own;
      SymInt &amount = amounts[bool(source)];
      amount = amount + ctx.indices.getDim(input, along);
    } else if (std::exchange(source, input)) {
      return failure();
    }
  }
  if (!source) {
    // All are uniform: `uniform-pad` takes it from here.
    source = op->getOperand(0);
    amounts = {0, amounts[0] - ctx.indices.getDim(source, along)};
  }
  if (!element || op->getNumOperands() == 1 || hasStructuralEncoding(concat))
    return failure();

  RankedTensorType type = concat.getType();
  SmallVector<int64_t, 4> low(type.getRank()), high(type.getRank());
  low[along] = toStatic(amounts[0]);
  high[along] = toStatic(amounts[1]);
  FailureOr<RankedTensorType> padded =
      inferPadResultType(getTensorType(source), low, high, type.getShape());
  IndexBuilder builder(ctx, op, op);
  if (failed(padded) || padded->getShape() != type.getShape() ||
      !builder.canBuild(amounts))
    return failure();
  auto place = [&](SymInt amount) {
    SmallVector<OpFoldResult> list(type.getRank(), ctx.getIndexAttr(0));
    list[along] = builder.build(amount);
    return list;
  };
  SmallVector<OpFoldResult> lows = place(amounts[0]), highs = place(amounts[1]);
  ctx.replaceOpWithNewOp<tensor::PadOp>(
      op, type, source, lows, highs, createElement(ctx, element, op->getLoc()));
  return success();
}
