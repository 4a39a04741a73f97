//===- StaticSizes.cpp - Rules that make sizes and positions static -------===//

#include "../../Support/Compat.h"
#include "../Joiners.h"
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

///   %s = extract_slice %t[0] [%n]
///   %d = dim %s, 0
/// =>
///   %n
LogicalResult rules::resolveDim(Operation *op, RuleContext &ctx) {
  Value tensor = getRankedSource(op->getOperand(0));
  auto type = dyn_cast<RankedTensorType>(tensor.getType());
  int64_t dim = toStatic(ctx.indices.getValue(op->getOperand(1)));
  if (!type || dim < 0 || dim >= type.getRank())
    return failure();
  SymInt size = ctx.indices.getDim(tensor, dim);

  // A size that nothing explains is asked for once.
  if (!size.isConstant() && tensor == op->getOperand(0) &&
      ctx.indices.getOrigin(size.getTerms().back().atom).value == tensor) {
    Attribute key = ctx.getIndexAttr(dim);
    if (Value known = ctx.indexOps.find(TypeID::get<tensor::DimOp>(), key,
                                        tensor, op, ctx.order))
      return ctx.rewrite({}, [&] { ctx.replaceOp(op, known); });
    ctx.indexOps.add(op, key, tensor);
    return failure();
  }
  IndexBuilder builder(ctx, op, op);
  bool isTopLevel = op->getParentOp()->hasTrait<OpTrait::AffineScope>();
  if (!builder.canBuild(size) || (!size.isConstant() && !isTopLevel &&
                                  mayBeAffineSymbol(op->getResult(0))))
    return failure();
  return ctx.rewrite({}, [&] { ctx.replaceOp(op, builder.buildValue(size)); });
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

static LogicalResult makeEntriesStatic(SliceOp slice, bool mayRefineSize,
                                       RuleContext &ctx) {
  Operation *op = slice.getOperation();
  SmallVector<Entries, 4> picked;
  bool changed = false;
  for (auto [dim, span] : llvm::enumerate(ctx.getSite(op)->box)) {
    Entries old{slice.getStaticOffsets()[dim], slice.getStaticSizes()[dim],
                slice.getStaticStrides()[dim]};
    SymInt extent = ctx.indices.getDim(slice.getWhole(), dim);
    // A span as long as the dimension is only in bounds at offset 0.
    bool isFull = span.size == extent && span.stride == 1 &&
                  !span.offset.isConstant() && mayRepairWrite(op) &&
                  ctx.allows({edit::Respell{slice}});
    // Bufferization would find a size of 0 even behind a cast.
    int64_t staticExtent =
        extent == 0 ? 0 : slice.getWholeType().getDimSize(dim);
    picked.push_back(pickEntries(old, isFull ? Span{0, extent, 1} : span,
                                 staticExtent, mayRefineSize));
    changed |= picked.back() != old;
  }
  if (!changed)
    return failure();
  FailureOr<RankedTensorType> type =
      getWithShape(slice.getPartType(),
                   llvm::map_to_vector(slice.getKeptDims(), [&](unsigned dim) {
                     return picked[dim].size;
                   }));
  if (failed(type))
    return failure();
  return ctx.rewrite({edit::RefinePart{slice, *type}}, [&] {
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
  });
}

///   %r = extract_slice %t[%c2] [%c4] : tensor<?xf32>
/// =>
///   %r = cast (extract_slice %t[2] [4] : tensor<4xf32>) to tensor<?xf32>
LogicalResult rules::makeSliceStatic(Operation *op, RuleContext &ctx) {
  SliceOp slice = SliceOp::get(op);
  if (slice.getIndexOperands().empty() &&
      llvm::all_of_zip(slice.getStaticSizes(), slice.getStaticStrides(),
                       [](int64_t size, int64_t stride) {
                         return size != 1 || stride == 1;
                       }))
    return failure();
  if (succeeded(makeEntriesStatic(slice, /*mayRefineSize=*/true, ctx)))
    return success();
  if (llvm::none_of(slice.getIndexOperands(), [&](Value operand) {
        return ctx.indices.getValue(operand).isConstant();
      }))
    return failure();
  if (succeeded(makeEntriesStatic(slice, /*mayRefineSize=*/false, ctx)))
    return success();
  return ctx.decline("the static form would not verify, or would add a copy");
}

///   %r = pad %x low[%c1] high[%c1] : tensor<4xf32> to tensor<?xf32>
/// =>
///   %r = cast (pad %x low[1] high[1] : tensor<6xf32>) to tensor<?xf32>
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
  SmallVector<int64_t, 4> shape = toStaticShape(padding->shape);
  if (ArrayRef(toStaticShape(padding->low)) == pad.getStaticLow() &&
      ArrayRef(toStaticShape(padding->high)) == pad.getStaticHigh() &&
      ArrayRef(shape) == pad.getType().getShape())
    return failure();
  FailureOr<RankedTensorType> type = inferResultType(
      pad, pad.getSourceType(), padding->low, padding->high, shape);
  IndexBuilder builder(ctx, op, op);
  if (failed(type) || llvm::is_contained(shape, 0) ||
      !builder.canBuild(padding->low) || !builder.canBuild(padding->high))
    return ctx.decline("the static form would not verify, or not bufferize");
  return ctx.rewrite({edit::Refine{pad, *type}}, [&] {
    setPadding(ctx, pad, pad.getSource(), padding->low, padding->high, builder);
    refineType(ctx, pad, *type);
  });
}

///   %r = concat dim(0) %a, %b : (tensor<2x8xf32>, tensor<2x?xf32>)
/// =>
///   %r = concat dim(0) %a, (cast %b to tensor<2x8xf32>) : tensor<4x8xf32>
LogicalResult rules::makeConcatStatic(Operation *op, RuleContext &ctx) {
  auto concat = cast<tensor::ConcatOp>(op);
  unsigned along = concat.getDim();
  FailureOr<SmallVector<int64_t, 4>> shape =
      inferConcatShape(along, op->getOperandTypes(),
                       toStaticShape(ctx.indices.getShape(concat)));
  if (failed(shape))
    return ctx.decline("the sizes contradict each other");
  if (!compat::canBufferizeConcat(along, op->getOperandTypes(),
                                  (*shape)[along]))
    (*shape)[along] = concat.getType().getDimSize(along);
  auto refine = [&](Value value, bool isInput) {
    RankedTensorType old = getTensorType(value);
    SmallVector<int64_t, 4> sizes = *shape;
    sizes[along] = isInput ? old.getDimSize(along) : sizes[along];
    return getWithShape(old, sizes).value_or(old);
  };
  RankedTensorType type = refine(concat, /*isInput=*/false);
  if (type == concat.getType() &&
      llvm::all_of(concat.getInputs(), [&](Value input) {
        return refine(input, /*isInput=*/true) == input.getType();
      }))
    return failure();
  return ctx.rewrite({edit::Refine{concat, type}}, [&] {
    setInputs(ctx, concat,
              llvm::map_to_vector(concat.getInputs(), [&](Value input) {
                return castTo(ctx, input, refine(input, /*isInput=*/true),
                              op->getLoc());
              }));
    refineType(ctx, concat, type);
  });
}

///   %r = tensor.empty(%c4) : tensor<?xf32>
/// =>
///   %r = cast (tensor.empty : tensor<4xf32>) to tensor<?xf32>
LogicalResult rules::makeEmptyStatic(Operation *op, RuleContext &ctx) {
  Value result = op->getResult(0);
  RankedTensorType old = getTensorType(result);
  if (old.hasStaticShape())
    return failure();
  FailureOr<RankedTensorType> type =
      getWithShape(old, toStaticShape(ctx.indices.getShape(result)));
  if (failed(type) || *type == old)
    return failure();
  return ctx.rewrite({edit::Refine{result, *type}},
                     [&] { refineResult(ctx, op, *type); });
}
