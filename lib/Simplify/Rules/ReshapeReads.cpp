//===- ReshapeReads.cpp - The rule that reads through a reshape -----------===//
//
// A reshape relates each dimension of its flat side to a group of dimensions of
// its split side, in row-major order.
//
//===----------------------------------------------------------------------===//

#include "../Guards.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace mlir::kerf;

/// The flat span of `spans`, which lie in a group of dimensions with `sizes`.
/// None unless they are evenly spaced there.
static std::optional<Span> flatten(BoxRef spans, ArrayRef<SymInt> sizes) {
  Span flat{0, 1, 1};
  SymInt pitch = 1;
  for (auto [span, size] : llvm::reverse(llvm::zip_equal(spans, sizes))) {
    flat.offset = flat.offset + span.offset * pitch;
    if (flat.size == 1)
      flat.stride = span.size == 1 ? 1 : span.stride * pitch;
    else if (span.size != 1 && span.stride * pitch != flat.stride * flat.size)
      return std::nullopt;
    flat.size = flat.size * span.size;
    pitch = pitch * size;
  }
  return flat;
}

/// The inverse of `flatten`, for a span that is not empty.
static std::optional<Box> split(Span flat, ArrayRef<SymInt> sizes,
                                const Facts &facts) {
  Box spans(sizes.size());
  for (size_t dim = sizes.size(); dim-- > 0;) {
    SymInt size = sizes[dim];
    if (size == 1)
      continue;
    if (llvm::all_of(sizes.take_front(dim), [](SymInt s) { return s == 1; })) {
      spans[dim] = flat;
      return spans;
    }
    if (toStatic(size) < 1)
      return std::nullopt;
    // The span stays in one row, takes one element of each, or takes them
    // whole.
    Span inRow{floorMod(flat.offset, size), flat.size, flat.stride};
    Span rows{floorDiv(flat.offset, size), 1, 1};
    if (flat.size == 1 || isInBounds(inRow, size, facts) == Truth::Yes) {
      spans[dim] = inRow;
    } else if (SymInt step = divideExactly(flat.stride, size); step.isKnown()) {
      spans[dim] = {inRow.offset, 1, 1};
      rows = {rows.offset, flat.size, step};
    } else {
      spans[dim] = {0, size, 1};
      rows.size = divideExactly(flat.size, size);
      if (inRow.offset != 0 || flat.stride != 1 || !rows.size.isKnown())
        return std::nullopt;
    }
    flat = rows;
  }
  if (flat.size != 1)
    return std::nullopt;
  return spans;
}

/// The box in the source of `reshape` with the elements of `site`, in order.
template <typename OpTy>
static std::optional<Box> findSourceBox(OpTy reshape, Site &site,
                                        IndexAnalysis &indices) {
  constexpr bool kExpands = std::is_same_v<OpTy, tensor::ExpandShapeOp>;
  Shape splitShape = indices.getShape(kExpands ? Value(reshape.getResult())
                                               : Value(reshape.getSrc()));
  SmallVector<ReassociationIndices, 4> groups =
      reshape.getReassociationIndices();
  if (groups.empty())
    return isEmpty(site.box) == Truth::No
               ? std::optional(Box(reshape.getSrcType().getRank()))
               : std::nullopt;

  Box box;
  for (auto [flatDim, group] : llvm::enumerate(groups)) {
    ArrayRef<SymInt> sizes =
        ArrayRef(splitShape).slice(group.front(), group.size());
    BoxRef spans = kExpands
                       ? BoxRef(site.box).slice(group.front(), group.size())
                       : BoxRef(site.box[flatDim]);
    // An empty span could leave the bounds, unless only unit sizes change.
    bool isOneSpan =
        llvm::count(sizes, 1) + 1 >= static_cast<int64_t>(sizes.size()) &&
        (!kExpands ||
         llvm::all_of_zip(spans, sizes, [](Span span, SymInt size) {
           return size != 1 || span.size == 1;
         }));
    if (!isOneSpan && isEmpty(spans, site.facts) != Truth::No)
      return std::nullopt;
    if (kExpands) {
      std::optional<Span> flat = flatten(spans, sizes);
      if (!flat)
        return std::nullopt;
      box.push_back(*flat);
    } else if (std::optional<Box> parts =
                   split(spans.front(), sizes, site.facts)) {
      llvm::append_range(box, *parts);
    } else {
      return std::nullopt;
    }
  }
  return box;
}

/// reshape(extract(x)) for extract(reshape(x)), where the shapes are static.
static LogicalResult swapWithReshape(RuleContext &ctx, Site &site,
                                     Operation *reshape, Window window) {
  SliceOp slice = SliceOp::get(site.op);
  if (!slice || !slice.getPartType().hasStaticShape() ||
      !isOnlyUsedBy(reshape->getResult(0), site.op) ||
      window.isWhole({}, ctx.indices))
    return failure();
  RankedTensorType type = slice.getPartType();
  SmallVector<int64_t, 4> sizes =
      llvm::map_to_vector<4>(window.extentDims, [&](unsigned dim) {
        return toStatic(window.box[dim].size);
      });
  if (ShapedType::isDynamicShape(sizes) || type.getEncoding() ||
      static_cast<int64_t>(sizes.size()) == type.getRank())
    return failure();
  RankedTensorType partType = type.clone(sizes);
  auto groups = getReassociationIndicesForReshape(partType, type);
  bool collapses = partType.getRank() > type.getRank();
  IndexBuilder builder(ctx, site.op, {site.op, reshape});
  if (!groups || !builder.canBuild(window.box) ||
      getTensorType(window.tensor).getEncoding() ||
      failed(checkBypassView(ctx, site, reshape->getResult(0), window)))
    return failure();
  // Only a run of elements is sure to collapse in place. A copy touches them.
  if (collapses &&
      Layout::get(window.tensor, window.box, sizes, ctx.indices).isContiguous !=
          Truth::Yes) {
    if (ctx.savesBytes())
      return ctx.declineCopy(slice.getPart(), "the slice is not contiguous");
    if (failed(ctx.checkSafeAt(site.op, site.op)))
      return failure();
  }
  Value part = createExtract(ctx, window, partType, builder);
  part.getDefiningOp()->setDiscardableAttrs(
      site.op->getDiscardableAttrDictionary());
  if (collapses)
    ctx.replaceOpWithNewOp<tensor::CollapseShapeOp>(site.op, type, part,
                                                    *groups);
  else
    ctx.replaceOpWithNewOp<tensor::ExpandShapeOp>(site.op, type, part, *groups);
  return success();
}

LogicalResult rules::readOfReshape(Operation *op, RuleContext &ctx) {
  Site *site = op->getOperand(0).getDefiningOp() ? ctx.getSite(op) : nullptr;
  Operation *reshape = site ? ctx.getOrigin(*site).getDefiningOp() : nullptr;
  std::optional<Box> box;
  if (auto expand = dyn_cast_if_present<tensor::ExpandShapeOp>(reshape))
    box = findSourceBox(expand, *site, ctx.indices);
  else if (auto collapse =
               dyn_cast_if_present<tensor::CollapseShapeOp>(reshape))
    box = findSourceBox(collapse, *site, ctx.indices);
  else
    return failure();
  if (!box)
    return ctx.decline("it may not be a box of the source of the reshape",
                       reshape);

  Window window{reshape->getOperand(0), *box, {}};
  Shape sourceSizes, readSizes;
  for (auto [dim, span] : llvm::enumerate(*box)) {
    if (span.size == 1)
      continue;
    window.extentDims.push_back(dim);
    sourceSizes.push_back(span.size);
  }
  for (unsigned dim : site->getExtentDims())
    readSizes.push_back(site->box[dim].size);
  if (sourceSizes != readSizes)
    return swapWithReshape(ctx, *site, reshape, window);

  // A read with more unit dimensions than the source needs a reshape anyway.
  ArrayRef<int64_t> shape = site->getDataShape();
  if (!matchKeptDims(window.getStaticSizes(shape), shape) &&
      !isOnlyUsedBy(reshape->getResult(0), op))
    return failure();
  IndexBuilder builder(ctx, op, {op, reshape});
  if (!canRedirect(*site, window, builder) ||
      failed(checkBypassView(ctx, *site, reshape->getResult(0), window)))
    return failure();
  // A collapse that copies gives its readers a contiguous buffer.
  if (ctx.savesBytes() && isa<tensor::CollapseShapeOp>(reshape) &&
      !isOnlyUsedBy(reshape->getResult(0), op) && SliceOp::get(op) &&
      Layout::get(window.tensor, ctx.indices).isContiguous != Truth::Yes)
    return failure();

  redirectRead(ctx, *site, window, builder);
  return success();
}
