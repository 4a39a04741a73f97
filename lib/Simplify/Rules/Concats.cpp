//===- Concats.cpp - Rules for tensor.concat ------------------------------===//

#include "../Joiners.h"
#include "../Neighbours.h"

using namespace mlir;
using namespace mlir::kerf;

///   %r = concat (concat %a, %b), %nothing, %c
/// =>
///   %r = concat %a, %b, %c
LogicalResult rules::simplifyConcatOperands(Operation *op, RuleContext &ctx) {
  auto concat = cast<tensor::ConcatOp>(op);
  auto isAlike = [&](Operation *other) {
    auto each = dyn_cast_if_present<tensor::ConcatOp>(other);
    return each && each.getDim() == concat.getDim();
  };
  // The outermost of a nest takes in all the others at once. If each did so in
  // turn, a list that grows would take quadratic time.
  constexpr size_t kMaxInnerOperands = 16;
  bool isInner = llvm::any_of(op->getUsers(), isAlike);
  SmallVector<Value> inputs, waiting(llvm::reverse(concat.getInputs()));
  while (!waiting.empty()) {
    Value input = waiting.pop_back_val();
    Operation *inner = input.getDefiningOp();
    if (ctx.indices.getDim(input, concat.getDim()) == 0)
      continue;
    if (isAlike(inner) && input.hasOneUse() && !isRepeatedSince(input, op) &&
        !(isInner && (op->hasOneUse() ||
                      inputs.size() + waiting.size() + inner->getNumOperands() >
                          kMaxInnerOperands)) &&
        llvm::all_of(inner->getOperands(), [&](Value each) {
          return ctx.allows({edit::ReadLater{each, inner, op}});
        }))
      llvm::append_range(waiting, llvm::reverse(inner->getOperands()));
    else
      inputs.push_back(input);
  }
  if (inputs.empty())
    inputs.push_back(op->getOperand(0));
  if (!llvm::equal(inputs, op->getOperands())) {
    if (failed(inferConcatShape(concat.getDim(), ValueRange(inputs).getTypes(),
                                concat.getType().getShape())))
      return ctx.decline("the sizes contradict each other");
    return ctx.rewrite({}, [&] { setInputs(ctx, concat, inputs); });
  }
  if (inputs.size() > 1)
    return failure();
  if (!canStandFor(inputs.front(), concat.getType()))
    return ctx.decline("the operand has another encoding");
  return ctx.rewrite({edit::Forward{concat, inputs.front(), op}}, [&] {
    ctx.replaceOp(op,
                  castTo(ctx, inputs.front(), concat.getType(), op->getLoc()));
  });
}

namespace {
/// Operands of a concat that are neighbouring slices, or else one operand.
struct Run {
  SmallVector<Value, 1> inputs;
  /// The one slice that they make, and its shape.
  Window window = {};
  SmallVector<int64_t, 4> shape = {};
  SymInt length = 0;
};
} // namespace

/// Adds `next` to `run`, if it goes on where that stops.
static bool extend(Run &run, Value next, tensor::ConcatOp concat,
                   RuleContext &ctx) {
  Value first = run.inputs.front();
  if (!areSlicesOfOneTensor(first, next))
    return false;
  auto at = [&](Value slice) {
    return Window::get(*Access::get(slice.getDefiningOp(), ctx.indices));
  };
  if (run.inputs.size() == 1) {
    run.window = at(first);
    run.shape = llvm::to_vector(getTensorType(first).getShape());
  }
  unsigned along = concat.getDim();
  Box left = getWholeBox(ctx.indices.getShape(first)), right = left;
  left[along].size = run.inputs.size() == 1 ? left[along].size : run.length;
  right[along] = {left[along].size, ctx.indices.getDim(next, along)};
  std::optional<Copy> copy =
      joinCopies(run.window, at(next), Window::getBox(concat, left, run.shape),
                 Window::getBox(concat, right, getTensorType(next).getShape()));
  if (!copy)
    return false;
  SmallVector<int64_t, 4> shape = run.shape;
  shape[along] = toStaticShape(copy->to.box[along].size).front();
  bool wasDynamic = ShapedType::isDynamic(run.shape[along]) ||
                    getTensorType(next).isDynamicDim(along);
  Operation *head = first.getDefiningOp(), *tail = next.getDefiningOp();
  if ((wasDynamic && ShapedType::isStatic(shape[along])) ||
      !matchKeptDims(copy->from.getStaticSizes(shape), shape) ||
      !IndexBuilder(ctx, concat, {head, tail}).canBuild(copy->from.box) ||
      !ctx.allows({edit::ReadLater{copy->from.tensor, head, concat},
                   edit::ReadLater{copy->from.tensor, tail, concat}}))
    return false;
  run.inputs.push_back(next);
  run.window = copy->from;
  run.shape = shape;
  run.length = copy->to.box[along].size;
  return true;
}

///   %r = concat (extract_slice %t[0] [4]), (extract_slice %t[4] [4]), %c
/// =>
///   %r = concat (extract_slice %t[0] [8]), %c
LogicalResult rules::joinConcatOperands(Operation *op, RuleContext &ctx) {
  auto concat = cast<tensor::ConcatOp>(op);
  SmallVector<Run, 2> runs;
  for (Value input : concat.getInputs())
    if (runs.empty() || !extend(runs.back(), input, concat, ctx))
      runs.push_back({{input}});
  if (runs.size() == op->getNumOperands())
    return failure();
  return ctx.rewrite({}, [&] {
    setInputs(ctx, concat, llvm::map_to_vector(runs, [&](const Run &run) {
                Value first = run.inputs.front();
                if (run.inputs.size() == 1)
                  return first;
                IndexBuilder builder(
                    ctx, op,
                    {first.getDefiningOp(), run.inputs.back().getDefiningOp()});
                return createExtract(
                    ctx, run.window,
                    *getWithShape(getTensorType(first), run.shape), builder);
              }));
  });
}

///   %r = concat (linalg.fill %v : tensor<2xf32>), %x
/// =>
///   %r = pad %x low[2] high[0] with %v
LogicalResult rules::concatToPad(Operation *op, RuleContext &ctx) {
  auto concat = cast<tensor::ConcatOp>(op);
  RankedTensorType type = concat.getType();
  unsigned along = concat.getDim();
  Value source;
  Uniform element;
  Shape low(type.getRank()), high(type.getRank());
  for (Value input : concat.getInputs()) {
    Uniform own = getUniformElement(input);
    if (own && (!element || own == element)) {
      element = own;
      SymInt &amount = (source ? high : low)[along];
      amount = amount + ctx.indices.getDim(input, along);
    } else if (std::exchange(source, input)) {
      return failure();
    }
  }
  if (!source) {
    // All are uniform: `uniform-pad` takes it from here.
    source = op->getOperand(0);
    high[along] =
        std::exchange(low[along], 0) - ctx.indices.getDim(source, along);
  }
  FailureOr<RankedTensorType> padded = inferPadResultType(
      getTensorType(source), llvm::map_to_vector(low, toStatic),
      llvm::map_to_vector(high, toStatic), type.getShape());
  IndexBuilder builder(ctx, op, op);
  if (!element || op->getNumOperands() == 1 || hasStructuralEncoding(concat) ||
      !op->getDiscardableAttrDictionary().empty() || failed(padded) ||
      padded->getShape() != type.getShape() || !builder.canBuild(low) ||
      !builder.canBuild(high))
    return failure();
  return ctx.rewrite({}, [&] {
    auto build = [&](SymInt amount) { return builder.build(amount); };
    auto lows = llvm::map_to_vector(low, build),
         highs = llvm::map_to_vector(high, build);
    ctx.replaceOpWithNewOp<tensor::PadOp>(
        op, type, source, lows, highs,
        createElement(ctx, element, op->getLoc()));
  });
}
