//===- Casts.cpp - Rules that absorb tensor.cast --------------------------===//

#include "../Guards.h"
#include "../Padding.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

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

LogicalResult rules::collapseCastChain(Operation *op, RuleContext &ctx) {
  Value source = op->getOperand(0);
  Type type = op->getResult(0).getType();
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
  if (source.getType() == type) {
    if (failed(checkBypassAlias(ctx, op->getResult(0), source)))
      return failure();
    ctx.replaceOp(op, source);
    return success();
  }
  if (source == op->getOperand(0))
    return failure();
  ctx.modifyOpInPlace(op, [&] { op->setOperand(0, source); });
  return success();
}

//===----------------------------------------------------------------------===//
// Structured ops
//===----------------------------------------------------------------------===//

/// Whether `op` would verify with operands of `types`.
static bool acceptsTypes(linalg::LinalgOp op, ArrayRef<Type> types) {
  // These compare whole shapes, so a size is static in all operands or in none.
  bool needsEqualShapes = isa<linalg::MapOp, linalg::TransposeOp,
                              linalg::BroadcastOp, linalg::ReduceOp>(op);
  SmallVector<std::optional<int64_t>> loopSizes(op.getNumLoops());
  for (auto [map, type] : llvm::zip_equal(op.getIndexingMapsArray(), types)) {
    auto shaped = dyn_cast<ShapedType>(type);
    if (!shaped || isa<VectorType>(type))
      continue;
    for (auto [expr, size] : llvm::zip(map.getResults(), shaped.getShape())) {
      auto loop = dyn_cast<AffineDimExpr>(expr);
      if (!loop) {
        if (expr == 0 && size != 0)
          continue;
        return false;
      }
      if (ShapedType::isDynamic(size) && !needsEqualShapes)
        continue;
      if (std::exchange(loopSizes[loop.getPosition()], size).value_or(size) !=
          size)
        return false;
    }
  }
  return true;
}

/// Gives `op` new operands, and each result the type of its init.
static void setDpsOperands(RuleContext &ctx, Operation *op,
                           ArrayRef<Value> operands) {
  ctx.modifyOpInPlace(op, [&] { op->setOperands(operands); });
  auto dps = cast<DestinationStyleOpInterface>(op);
  for (auto [result, init] : llvm::zip(op->getResults(), dps.getDpsInits()))
    refineType(ctx, result, getTensorType(init));
}

static LogicalResult absorbIntoDps(Operation *op, RuleContext &ctx) {

  auto operands = llvm::map_to_vector(op->getOperands(), [](Value operand) {
    Value source = getErasedSource(operand);
    return source ? source : operand;
  });
  auto structured = dyn_cast<linalg::LinalgOp>(op);
  if (structured && (!structured.hasPureTensorSemantics() ||
                     !acceptsTypes(structured, llvm::to_vector(TypeRange(
                                                   ValueRange(operands))))))
    return ctx.decline("the static shapes might not verify");
  if (auto write = dyn_cast<vector::TransferWriteOp>(op);
      write &&
      failed(checkRefineDestination(ctx, write, getTensorType(operands[1]))))
    return failure();
  setDpsOperands(ctx, op, operands);
  return success();
}

//===----------------------------------------------------------------------===//
// Casts that erase sizes
//===----------------------------------------------------------------------===//

static LogicalResult absorbIntoSlice(SliceOp slice, RuleContext &ctx) {
  if (Value whole = getErasedSource(slice.getWhole())) {
    if (verifiesOnShape(slice, getTensorType(whole).getShape())) {
      ctx.modifyOpInPlace(slice.getOperation(),
                          [&] { slice.getWholeOperand().set(whole); });
      if (slice.getKind() == SliceOp::Kind::Insert)
        refineType(ctx, slice->getResult(0), getTensorType(whole));
      return success();
    }
    (void)ctx.decline("the slice would not verify on the static shape");
  }
  Value part = slice.isExtract() ? Value() : getErasedSource(slice.getPart());
  if (!part)
    return failure();
  if (!canRefinePart(slice, getTensorType(part).getShape()))
    return ctx.decline("the slice would not verify with the static sizes");
  if (!mayRepairWrite(slice.getOperation()) &&
      !hasSizesOf(part, slice, ctx.indices))
    return ctx.decline("other sizes could make the insert race with a read");
  refinePart(ctx, slice, getTensorType(part), part);
  return success();
}

static LogicalResult absorbIntoPad(tensor::PadOp pad, RuleContext &ctx) {
  Value source = getErasedSource(pad.getSource());
  if (hasNegativePadding(pad, ctx.indices))
    return failure();
  FailureOr<RankedTensorType> type = inferResultType(
      pad, getTensorType(source), pad.getStaticLow(), pad.getStaticHigh());
  if (failed(type))
    return ctx.decline("the static source contradicts the result type");
  ctx.modifyOpInPlace(pad, [&] { pad.getSourceMutable().set(source); });
  refineType(ctx, pad, *type);
  return success();
}

static LogicalResult absorbIntoConcat(tensor::ConcatOp concat,
                                      RuleContext &ctx) {

  auto inputs = llvm::map_to_vector(concat.getInputs(), [](Value input) {
    Value source = getErasedSource(input);
    return source ? source : input;
  });
  if (failed(inferConcatShape(concat.getDim(), TypeRange(ValueRange(inputs)),
                              concat.getResultType().getShape())))
    return ctx.decline("the static operands contradict each other");
  ctx.modifyOpInPlace(concat, [&] { concat->setOperands(inputs); });
  return success();
}

static LogicalResult absorbIntoCollapse(tensor::CollapseShapeOp collapse,
                                        RuleContext &ctx) {
  Value source = getErasedSource(collapse.getSrc());
  Shape sizes;
  for (const ReassociationIndices &group : collapse.getReassociationIndices()) {
    ArrayRef<int64_t> factors =
        getTensorType(source).getShape().slice(group.front(), group.size());
    bool isStatic = ShapedType::isStaticShape(factors);
    SymInt &size = sizes.emplace_back(isStatic ? 1 : SymInt::unknown());
    for (int64_t factor : factors)
      size = size * factor;
    if (isStatic && !size.isKnown())
      return failure();
  }
  FailureOr<RankedTensorType> type =
      getWithShape(collapse.getResultType(), toStaticShape(sizes));
  if (failed(type))
    return failure();
  ctx.modifyOpInPlace(collapse, [&] { collapse.getSrcMutable().set(source); });
  refineType(ctx, collapse, *type);
  return success();
}

/// May `use` of a cast become one of the cast's `source`?
static LogicalResult checkBypassCast(RuleContext &ctx, OpOperand &use,
                                     Value source) {
  BufferUse effect = BufferUse::get(use);
  if (!ctx.savesBytes() || effect.kind == BufferUse::Reads)
    return success();
  // A cast that outlives a write to its source is copied in full.
  auto keepsCast = [&](Operation *user) {
    return !(getRootKind(user) & ~(rules::For | rules::Forall)) &&
           ctx.order.isBefore(use.getOwner(), user);
  };
  if ((effect.kind == BufferUse::Writes ||
       ctx.buffers.isWritten(effect.alias)) &&
      llvm::any_of(use.get().getUsers(), keepsCast))
    return ctx.declineCopy(use.get(),
                           "the cast is still needed after the write");
  return checkBypassAlias(ctx, use.get(), source);
}

LogicalResult rules::absorbCast(Operation *op, RuleContext &ctx) {
  bool hasCast = false;
  for (OpOperand &operand : op->getOpOperands()) {
    Value source = getErasedSource(operand.get());
    hasCast |= bool(source);
    if (source && failed(checkBypassCast(ctx, operand, source)))
      return failure();
  }
  if (!hasCast)
    return failure();
  if (SliceOp slice = SliceOp::get(op))
    return absorbIntoSlice(slice, ctx);
  if (auto pad = dyn_cast<tensor::PadOp>(op))
    return absorbIntoPad(pad, ctx);
  if (auto concat = dyn_cast<tensor::ConcatOp>(op))
    return absorbIntoConcat(concat, ctx);
  if (auto collapse = dyn_cast<tensor::CollapseShapeOp>(op))
    return absorbIntoCollapse(collapse, ctx);
  if (isa<tensor::ExpandShapeOp>(op))
    return failure();
  if (isa<DestinationStyleOpInterface>(op))
    return absorbIntoDps(op, ctx);
  Value source = getErasedSource(op->getOperand(0));
  ctx.modifyOpInPlace(op, [&] { op->setOperand(0, source); });
  return success();
}

//===----------------------------------------------------------------------===//
// Casts that add sizes
//===----------------------------------------------------------------------===//

/// Whether the op that makes `value`, which has one use, can take the `type`
/// that `castOp` claims.
static bool canRefineProducer(Value value, RankedTensorType type,
                              Operation *castOp, RuleContext &ctx,
                              unsigned depthLeft) {
  Operation *op = value.getDefiningOp();
  if (!op || !value.hasOneUse() || op->getNumResults() != 1 || depthLeft == 0 ||
      !ctx.isInScope(op) || failed(checkRefine(ctx, value, type)))
    return false;
  // The cast must fail; nothing is gained by moving that.
  for (auto [size, wanted] :
       llvm::zip_equal(ctx.indices.getShape(value), type.getShape()))
    if (size.isConstant() && ShapedType::isStatic(wanted) && size != wanted)
      return false;

  if (isa<tensor::EmptyOp, tensor::SplatOp>(op))
    return true;
  // A fill of a new tensor is valid at any size.
  bool isFresh = isa<linalg::FillOp>(op) &&
                 op->getOperand(1).getDefiningOp<tensor::EmptyOp>();
  // Bufferization may copy a slice where it is taken, ahead of the cast's
  // guard.
  bool mayTouch = isa<tensor::ExtractSliceOp>(op)
                      ? !ctx.speculator.runsWhenever(castOp, op)
                      : touchesElements(op) && !isFresh;
  if (mayTouch && failed(ctx.checkSafeAt(castOp, op)))
    return false;
  if (isa<tensor::ConcatOp>(op))
    return true;
  if (auto pad = dyn_cast<tensor::PadOp>(op))
    return !hasNegativePadding(pad, ctx.indices) &&
           succeeded(inferPadResultType(pad.getSourceType(), pad.getStaticLow(),
                                        pad.getStaticHigh(), type.getShape()));
  SliceOp slice = SliceOp::get(op);
  if (slice && slice.isExtract())
    return canRefinePart(slice, type.getShape()) &&
           !(ctx.savesBytes() && ctx.buffers.findPairedInsert(slice));

  // An insert passes the cast on to its destination; a structured op does so
  // only if that leads to a taker.
  auto structured = dyn_cast<linalg::LinalgOp>(op);
  if (structured && !mayTrap(op) && !isMasked(op)) {
    SmallVector<Type> types(op->getOperandTypes());
    types.back() = type;
    if (!acceptsTypes(structured, types))
      return false;
  } else if (slice ? !verifiesOnShape(slice, type.getShape())
                   : !isa<tensor::InsertOp>(op)) {
    return false;
  }
  Value init = getBufferSource(value)->get();
  return (!structured && init.hasOneUse() && !getErasedSource(init)) ||
         canRefineProducer(init, type, castOp, ctx, depthLeft - 1);
}

static void refineProducer(Value value, RankedTensorType type,
                           RuleContext &ctx) {
  Operation *op = value.getDefiningOp();
  if (isa<tensor::ExtractSliceOp>(op))
    return refinePart(ctx, SliceOp::get(op), type);
  if (isa<tensor::EmptyOp, tensor::SplatOp>(op))
    return refineSizedOp(ctx, op, type);
  if (OpOperand *init = getBufferSource(value)) {
    Value refined = init->get();
    if (isa<linalg::LinalgOp>(op) || !refined.hasOneUse() ||
        getErasedSource(refined)) {
      refineProducer(refined, type, ctx);
    } else {
      ctx.setInsertionPoint(op);
      refined = castTo(ctx, refined, type, op->getLoc());
    }
    ctx.modifyOpInPlace(op, [&] { init->set(refined); });
  }
  refineType(ctx, value, type);
}

LogicalResult rules::foldCastIntoProducer(Operation *op, RuleContext &ctx) {
  Value source = op->getOperand(0);
  if (!isa<RankedTensorType>(source.getType()) ||
      !canStandFor(source, op->getResult(0).getType()))
    return failure();
  RankedTensorType old = getTensorType(source);
  FailureOr<RankedTensorType> type = getWithShape(
      old,
      *mergeShapes(old.getShape(), getTensorType(op->getResult(0)).getShape()));
  if (failed(type) || *type == old || !source.getDefiningOp())
    return failure();
  // Where the cast fails, the producer becomes poison for all its users.
  if (!source.hasOneUse())
    return ctx.decline("the producer has other uses");
  if (!canRefineProducer(source, *type, op, ctx, /*depthLeft=*/8))
    return failure();
  refineProducer(source, *type, ctx);
  ctx.modifyOpInPlace(op, [&] { op->setOperand(0, source); });
  return success();
}
