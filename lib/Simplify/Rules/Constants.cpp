//===- Constants.cpp - Rules that make sizes and positions static ---------===//

#include "../Guards.h"
#include "../Padding.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"

using namespace mlir;
using namespace mlir::kerf;

/// Inside an affine loop, an op may need `value` to stay a valid symbol.
static bool mayBeAffineSymbol(Value value) {
  for (Operation *op = value.getDefiningOp(); op; op = op->getParentOp())
    if (isa<affine::AffineForOp, affine::AffineParallelOp>(op))
      return true;
  return llvm::any_of(value.getUsers(), [](Operation *user) {
    return isa_and_present<affine::AffineDialect>(user->getDialect()) &&
           !isa<affine::AffineApplyOp, affine::AffineMinOp,
                affine::AffineMaxOp>(user);
  });
}

LogicalResult rules::resolveDim(Operation *op, RuleContext &ctx) {
  Value tensor = getRankedSource(op->getOperand(0)), result = op->getResult(0);
  auto type = dyn_cast<RankedTensorType>(tensor.getType());
  int64_t dim =
      ctx.indices.getValue(op->getOperand(1)).getConstant().value_or(-1);
  if (!type || dim < 0 || dim >= type.getRank())
    return failure();
  SymInt size = ctx.indices.getDim(tensor, dim);

  // A size that nothing explains is asked for once.
  if (!size.isConstant() && tensor == op->getOperand(0) &&
      ctx.indices.getOrigin(size.getTerms().back().atom).value == tensor) {
    Attribute key = ctx.getIndexAttr(dim);
    Value known = ctx.indexOps.find(TypeID::get<tensor::DimOp>(), key, tensor,
                                    op, ctx.order);
    if (known)
      ctx.replaceOp(op, known);
    else
      ctx.indexOps.add(op, key, tensor);
    return success(bool(known));
  }
  IndexBuilder builder(ctx, op, op);
  bool isTopLevel = op->getParentOp()->hasTrait<OpTrait::AffineScope>();
  if (!builder.canBuild(size) ||
      (!size.isConstant() && !isTopLevel && mayBeAffineSymbol(result)))
    return failure();
  ctx.replaceOp(op, builder.buildValue(size));
  return success();
}

namespace {
/// The static entries of a slice for one dimension.
struct Entries {
  int64_t offset, size, stride;
  bool operator==(const Entries &other) const {
    return offset == other.offset && size == other.size &&
           stride == other.stride;
  }
  bool operator!=(const Entries &other) const { return !(*this == other); }
};
} // namespace

/// Makes static as much of `span` as verifies. Sizes go first, as they make
/// types static.
static Entries pickEntries(Entries entries, Span span, int64_t staticExtent,
                           bool mayRefineSize) {
  auto adopt = [&](int64_t Entries::*field, SymInt value) {
    Entries tried = entries;
    tried.*field = toStatic(value);
    if (value.isConstant() &&
        verifiesAsSlice(staticExtent, tried.offset, tried.size, tried.stride))
      entries = tried;
  };
  if (mayRefineSize)
    adopt(&Entries::size, span.size);
  adopt(&Entries::stride,
        entries.size == 1 && span.stride.isConstant() ? 1 : span.stride);
  adopt(&Entries::offset, span.offset);
  return entries;
}

static bool isPaired(SliceOp slice, RuleContext &ctx) {
  return bool(slice.isExtract() ? ctx.buffers.findPairedInsert(slice)
                                : ctx.buffers.findPairedExtract(slice));
}

LogicalResult rules::makeSliceStatic(Operation *op, RuleContext &ctx) {
  SliceOp slice = SliceOp::get(op);
  if (slice.getIndexOperands().empty() &&
      llvm::all_of_zip(slice.getStaticSizes(), slice.getStaticStrides(),
                       [](int64_t size, int64_t stride) {
                         return size != 1 || stride == 1;
                       }))
    return failure();
  const Box &box = ctx.getSite(op)->box;
  RankedTensorType whole = slice.getWholeType();

  for (bool mayRefineSize : {true, false}) {
    SmallVector<Entries, 4> picked;
    bool changed = false;
    for (auto [dim, span] : llvm::enumerate(box)) {
      Entries old{slice.getStaticOffsets()[dim], slice.getStaticSizes()[dim],
                  slice.getStaticStrides()[dim]};
      SymInt extent = ctx.indices.getDim(slice.getWhole(), dim);
      // A span as long as the dimension is only in bounds at offset 0.
      bool isFull = span.size == extent && span.stride == 1 &&
                    !span.offset.isConstant() && mayRepairWrite(op) &&
                    !(ctx.savesBytes() && isPaired(slice, ctx));
      // Bufferization would find a size of 0 even behind a cast.
      int64_t staticExtent = extent == 0 ? 0 : whole.getDimSize(dim);
      picked.push_back(pickEntries(old, isFull ? Span{0, extent, 1} : span,
                                   staticExtent, mayRefineSize));
      changed |= picked.back() != old;
    }
    if (!changed)
      break;
    FailureOr<RankedTensorType> type = getWithShape(
        slice.getPartType(),
        llvm::map_to_vector(slice.getKeptDims(),
                            [&](unsigned dim) { return picked[dim].size; }));
    // An insert is refined along with the extract that it writes back.
    SliceOp extract = slice.isExtract() || !ctx.savesBytes()
                          ? slice
                          : ctx.buffers.findPairedExtract(slice);
    if (failed(type) ||
        (extract && extract.getPartType() == slice.getPartType() &&
         failed(checkRefine(ctx, extract.getPart(), *type))))
      continue;

    SliceOperands operands = slice.getSliceOperands();
    for (auto [dim, entries] : llvm::enumerate(picked)) {
      if (ShapedType::isStatic(entries.offset))
        operands.offsets[dim] = ctx.getIndexAttr(entries.offset);
      if (ShapedType::isStatic(entries.stride))
        operands.strides[dim] = ctx.getIndexAttr(entries.stride);
    }
    ctx.modifyOpInPlace(op, [&] { slice.setSliceOperands(operands); });
    if (*type != slice.getPartType())
      refinePart(ctx, slice, *type);
    return success();
  }
  if (llvm::any_of(slice.getIndexOperands(), [&](Value operand) {
        return ctx.indices.getValue(operand).isConstant();
      }))
    return ctx.decline("the static form would not verify");
  return failure();
}

LogicalResult rules::makePadStatic(Operation *op, RuleContext &ctx) {
  auto pad = cast<tensor::PadOp>(op);
  std::optional<Padding> padding = Padding::get(pad, ctx.indices);
  if (!padding)
    return ctx.decline("the padding is negative");

  // The amounts are not negative, and add up to the growth.
  for (auto [low, high, span, size] : llvm::zip_equal(
           padding->low, padding->high, padding->interior, padding->shape)) {
    SymInt growth = size - span.size;
    if (toStatic(growth) < 0)
      continue;
    if (!low.isConstant() && (growth == 0 || toStatic(growth - high) >= 0))
      low = growth == 0 ? 0 : growth - high;
    if (!high.isConstant() && toStatic(growth - low) >= 0)
      high = growth - low;
  }
  SmallVector<int64_t, 4> low = toStaticShape(padding->low);
  SmallVector<int64_t, 4> high = toStaticShape(padding->high);
  SmallVector<int64_t, 4> shape = toStaticShape(padding->shape);
  if (ArrayRef(low) == pad.getStaticLow() &&
      ArrayRef(high) == pad.getStaticHigh() &&
      ArrayRef(shape) == pad.getResultType().getShape())
    return failure();
  FailureOr<RankedTensorType> type = getWithShape(pad.getResultType(), shape);
  if (failed(type) ||
      failed(inferPadResultType(pad.getSourceType(), low, high, shape)))
    return ctx.decline("the static form would not verify");
  if (llvm::is_contained(shape, 0))
    return ctx.decline("a static size of 0 would not bufferize");

  auto merge = [&](SmallVector<OpFoldResult> amounts, ArrayRef<int64_t> known) {
    for (auto [amount, number] : llvm::zip_equal(amounts, known))
      if (ShapedType::isStatic(number))
        amount = ctx.getIndexAttr(number);
    return amounts;
  };
  setPadding(ctx, pad, pad.getSource(), merge(pad.getMixedLowPad(), low),
             merge(pad.getMixedHighPad(), high));
  refineType(ctx, pad, *type);
  return success();
}

LogicalResult rules::makeConcatStatic(Operation *op, RuleContext &ctx) {
  auto concat = cast<tensor::ConcatOp>(op);
  unsigned along = concat.getDim();
  FailureOr<SmallVector<int64_t, 4>> shape =
      inferConcatShape(along, op->getOperandTypes(),
                       toStaticShape(ctx.indices.getShape(concat)));
  if (failed(shape))
    return ctx.decline("the sizes contradict each other");
  if (failed(checkRefine(ctx, concat,
                         concat.getType().cloneWithEncoding({}).clone(*shape))))
    return failure();

  bool changed = false;
  for (OpOperand &input : op->getOpOperands()) {
    RankedTensorType old = getTensorType(input.get());
    SmallVector<int64_t, 4> sizes = *shape;
    sizes[along] = old.getDimSize(along);
    FailureOr<RankedTensorType> type = getWithShape(old, sizes);
    if (failed(type) || *type == old)
      continue;
    Value refined = castTo(ctx, input.get(), *type, op->getLoc());
    ctx.modifyOpInPlace(op, [&] { input.set(refined); });
    changed = true;
  }
  FailureOr<RankedTensorType> type = getWithShape(concat.getType(), *shape);
  if (failed(type) || *type == concat.getType())
    return success(changed);
  refineType(ctx, concat, *type);
  return success();
}

LogicalResult rules::makeEmptyStatic(Operation *op, RuleContext &ctx) {
  RankedTensorType old = getTensorType(op->getResult(0));
  if (old.hasStaticShape())
    return failure();
  FailureOr<RankedTensorType> type =
      getWithShape(old, toStaticShape(ctx.indices.getShape(op->getResult(0))));
  if (failed(type) || *type == old ||
      failed(checkRefine(ctx, op->getResult(0), *type)))
    return failure();
  refineSizedOp(ctx, op, *type);
  return success();
}
