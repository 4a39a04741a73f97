//===- Casts.cpp - Rules that absorb tensor.cast --------------------------===//

#include "../../Support/Compat.h"
#include "../Producer.h"
#include "../Window.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"

using namespace mlir;
using namespace mlir::kerf;

static Attribute getEncoding(Type type) {
  auto ranked = dyn_cast<RankedTensorType>(type);
  return ranked ? ranked.getEncoding() : Attribute();
}

/// Whether `middle` says of the shape only what `first` or `last` says too.
static bool addsNothing(Type first, Type middle, Type last) {
  if (failed(verifyCompatibleShape(first, last)))
    return false;
  auto ranked = dyn_cast<RankedTensorType>(middle);
  if (!ranked)
    return true;
  auto knows = [](Type type, std::optional<unsigned> dim) {
    auto each = dyn_cast<RankedTensorType>(type);
    return each && (!dim || !each.isDynamicDim(*dim));
  };
  return (knows(first, {}) || knows(last, {})) &&
         llvm::all_of(llvm::seq<unsigned>(ranked.getRank()), [&](unsigned dim) {
           return !knows(middle, dim) || knows(first, dim) || knows(last, dim);
         });
}

///   %u = cast %t : tensor<8xf32> to tensor<?xf32>
///   %r = cast %u : tensor<?xf32> to tensor<8xf32>
/// =>
///   %t
LogicalResult rules::collapseCastChain(Operation *op, RuleContext &ctx) {
  Value source = op->getOperand(0), result = op->getResult(0);
  Type type = result.getType();
  if (auto inner = source.getDefiningOp<tensor::CastOp>();
      inner && source.getType() != type) {
    Type first = inner.getSource().getType(), middle = source.getType();
    if (getEncoding(middle) != getEncoding(first) &&
        getEncoding(middle) != getEncoding(type))
      return ctx.decline("the encoding is changed by the cast", inner);
    if (!addsNothing(first, middle, type))
      return ctx.decline("it would lose a size known to the cast", inner);
    source = inner.getSource();
  }
  if (source.getType() == type)
    return ctx.rewrite({edit::Bypass{result, source}},
                       [&] { ctx.replaceOp(op, source); });
  if (source == op->getOperand(0))
    return failure();
  return ctx.rewrite(
      {}, [&] { ctx.modifyOpInPlace(op, [&] { op->setOperand(0, source); }); });
}

/// The source of an insert is the one operand whose sizes the op spells out.
static LogicalResult absorbIntoSource(SliceOp insert, RuleContext &ctx) {
  Value part = getErasedSource(insert.getPart());
  if (!part)
    return failure();
  if (!canRefinePart(insert, getTensorType(part).getShape()))
    return ctx.decline("the slice would not verify with the static sizes");
  if (!mayRepairWrite(insert.getOperation()) &&
      !hasSizesOf(part, insert, ctx.indices))
    return ctx.decline("other sizes could make the insert race with a read");
  return ctx.rewrite(
      {edit::Bypass{insert.getPart(), part, &insert->getOpOperand(0)},
       edit::RefinePart{insert, getTensorType(part)}},
      [&] { refinePart(ctx, insert, getTensorType(part), part); });
}

///   %u = cast %t : tensor<8xf32> to tensor<?xf32>
///   %r = pad %u low[1] high[1] : tensor<?xf32>
/// =>
///   %r = cast (pad %t low[1] high[1] : tensor<10xf32>) to tensor<?xf32>
LogicalResult rules::absorbCast(Operation *op, RuleContext &ctx) {
  SliceOp slice = SliceOp::get(op);
  bool isInsert = slice && !slice.isExtract();
  if (llvm::none_of(op->getOperands(), getErasedSource) ||
      isa<tensor::ExpandShapeOp>(op))
    return failure();
  if (isInsert && succeeded(absorbIntoSource(slice, ctx)))
    return success();
  SmallVector<Value> operands(op->getOperands());
  SmallVector<Edit, 2> edits;
  for (OpOperand &operand : op->getOpOperands().drop_front(isInsert)) {
    if (Value source = getErasedSource(operand.get())) {
      operands[operand.getOperandNumber()] = source;
      edits.push_back(edit::Bypass{operand.get(), source, &operand});
    }
  }
  auto pad = dyn_cast<tensor::PadOp>(op);
  if (edits.empty() || (pad && !Padding::get(pad, ctx.indices)))
    return failure();
  auto types =
      inferRefinedResults(op, llvm::to_vector(ValueRange(operands).getTypes()));
  if (failed(types))
    return ctx.decline("the op might not verify with the static shapes");
  return ctx.rewrite(edits, [&] {
    ctx.modifyOpInPlace(op, [&] { op->setOperands(operands); });
    for (auto [result, type] : llvm::zip_equal(op->getResults(), *types))
      if (type != result.getType())
        refineType(ctx, result, cast<RankedTensorType>(type));
  });
}

/// Adds to `values` those that can take the `type` that `castOp` claims for
/// `value`: that itself, then the init of its op, and so on. The last comes
/// from an op with no init, or is the result of an insert whose destination is
/// cast.
static bool findRefinable(Value value, RankedTensorType type, Operation *castOp,
                          RuleContext &ctx, SmallVectorImpl<Value> &values) {
  constexpr size_t kMaxOps = 8;
  Operation *op = value.getDefiningOp();
  if (!op || !value.hasOneUse() || op->getNumResults() != 1 ||
      values.size() == kMaxOps || !ctx.isInScope(op) || isMasked(op) ||
      // The cast must fail; nothing is gained by moving that.
      failed(mergeShapes(toStaticShape(ctx.indices.getShape(value)),
                         type.getShape())))
    return false;
  values.push_back(value);
  if (isa<tensor::EmptyOp, tensor::SplatOp>(op))
    return true;
  // A fill of a new tensor is valid at any size. Bufferization may copy a slice
  // where it is taken, ahead of the cast's guard.
  bool isFresh = isa<linalg::FillOp>(op) &&
                 op->getOperand(1).getDefiningOp<tensor::EmptyOp>();
  bool mayTouch = isa<tensor::ExtractSliceOp>(op)
                      ? !ctx.speculator.runsWhenever(castOp, op)
                      : touchesElements(op) && !isFresh;
  if (mayTouch && failed(ctx.checkSafeAt(castOp, op)))
    return false;
  if (auto pad = dyn_cast<tensor::PadOp>(op))
    return Padding::get(pad, ctx.indices) &&
           succeeded(inferPadResultType(pad.getSourceType(), pad.getStaticLow(),
                                        pad.getStaticHigh(), type.getShape()));
  if (isa<tensor::ExtractSliceOp>(op))
    return canRefinePart(SliceOp::get(op), type.getShape());
  if (auto concat = dyn_cast<tensor::ConcatOp>(op))
    return compat::canBufferizeConcat(concat.getDim(), op->getOperandTypes(),
                                      type.getDimSize(concat.getDim()));
  if (!isa<linalg::LinalgOp, tensor::InsertSliceOp, tensor::InsertOp>(op))
    return false;

  OpOperand &init = *getTiedInit(value);
  SmallVector<Type> types(op->getOperandTypes());
  types[init.getOperandNumber()] = type;
  if (mayTrap(op) || failed(inferRefinedResults(op, types)))
    return false;
  return (!isa<linalg::LinalgOp>(op) && init.get().hasOneUse() &&
          !getErasedSource(init.get())) ||
         findRefinable(init.get(), type, castOp, ctx, values);
}

///   %s = extract_slice %t[0] [%n] : tensor<?xf32>
///   %r = cast %s : tensor<?xf32> to tensor<4xf32>
/// =>
///   %r = extract_slice %t[0] [4] : tensor<4xf32>
LogicalResult rules::foldCastIntoProducer(Operation *op, RuleContext &ctx) {
  Value source = op->getOperand(0), result = op->getResult(0);
  if (!isa<RankedTensorType>(source.getType()) ||
      !canStandFor(source, result.getType()))
    return failure();
  RankedTensorType old = getTensorType(source);
  FailureOr<RankedTensorType> type = getWithShape(
      old, *mergeShapes(old.getShape(), getTensorType(result).getShape()));
  if (failed(type) || *type == old || !source.getDefiningOp())
    return failure();
  // Where the cast fails, the producer becomes poison for all its users.
  if (!source.hasOneUse())
    return ctx.decline("the producer has other uses");
  SmallVector<Value> values;
  if (!findRefinable(source, *type, op, ctx, values))
    return failure();
  SmallVector<Edit> edits;
  for (Value value : values)
    edits.push_back(edit::Refine{value, *type});
  Operation *first = values.back().getDefiningOp();
  if (isa<tensor::ExtractSliceOp>(first))
    edits.push_back(edit::Respell{SliceOp::get(first)});

  return ctx.rewrite(edits, [&] {
    Value refined;
    if (OpOperand *init = getTiedInit(values.back())) {
      ctx.setInsertionPoint(first);
      refined = castTo(ctx, init->get(), *type, first->getLoc());
    }
    for (Value value : llvm::reverse(values)) {
      if (OpOperand *init = getTiedInit(value))
        ctx.modifyOpInPlace(init->getOwner(), [&] { init->set(refined); });
      refineResult(ctx, value.getDefiningOp(), *type);
      refined = value;
    }
    ctx.modifyOpInPlace(op, [&] { op->setOperand(0, source); });
  });
}
