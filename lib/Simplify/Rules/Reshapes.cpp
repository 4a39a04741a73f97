//===- Reshapes.cpp - Rules that read through a reshape -------------------===//

#include "../Window.h"

using namespace mlir;
using namespace mlir::kerf;

/// The box in the source of `reshape` with the elements of `site`, in order.
static std::optional<Box> findSourceBox(Operation *reshape, Site &site,
                                        IndexAnalysis &indices) {
  auto expand = dyn_cast<tensor::ExpandShapeOp>(reshape);
  Value source = reshape->getOperand(0);
  Shape splitShape = indices.getShape(expand ? reshape->getResult(0) : source);
  auto groups =
      expand ? expand.getReassociationIndices()
             : cast<tensor::CollapseShapeOp>(reshape).getReassociationIndices();
  if (groups.empty() && isEmpty(site.box) != Truth::No)
    return std::nullopt;

  Box box(groups.empty() ? getTensorType(source).getRank() : 0);
  for (auto [flatDim, group] : llvm::enumerate(groups)) {
    ArrayRef<SymInt> sizes =
        ArrayRef(splitShape).slice(group.front(), group.size());
    BoxRef spans = expand ? BoxRef(site.box).slice(group.front(), group.size())
                          : BoxRef(site.box[flatDim]);
    // An empty span could leave the bounds, unless only unit sizes change.
    bool isOneSpan =
        size_t(llvm::count(sizes, 1)) + 1 >= sizes.size() &&
        (!expand || llvm::all_of_zip(spans, sizes, [](Span span, SymInt size) {
          return size != 1 || span.size == 1;
        }));
    std::optional<Box> parts;
    if (!expand)
      parts = split(spans.front(), sizes, site.facts);
    else if (std::optional<Span> flat = flatten(spans, sizes))
      parts = Box{*flat};
    if (!parts || (!isOneSpan && isEmpty(spans, site.facts) != Truth::No))
      return std::nullopt;
    llvm::append_range(box, *parts);
  }
  return box;
}

/// Where the slice has another shape in the source, that is sliced first and
/// reshaped after.
static LogicalResult swapWithReshape(RuleContext &ctx, Site &site,
                                     const Window &window,
                                     ArrayRef<int64_t> sizes) {
  auto type = dyn_cast<RankedTensorType>(site.getData().getType());
  if (!SliceOp::get(site.op) || !type.hasStaticShape() ||
      ShapedType::isDynamicShape(sizes) || type.getEncoding() ||
      getTensorType(window.tensor).getEncoding() ||
      sizes.size() == type.getShape().size() ||
      !isOnlyUsedBy(site.origin, site.op) || window.isWhole({}, ctx.indices))
    return failure();
  auto groups = getReassociationIndicesForReshape(type.clone(sizes), type);
  bool collapses = sizes.size() > type.getShape().size();
  IndexBuilder builder(ctx, site.op, {site.op, site.origin.getDefiningOp()});
  SmallVector<Edit, 2> edits{edit::ReadThrough{&site, site.origin, window.box}};
  if (collapses)
    edits.push_back(edit::Collapse{window.tensor, window.box, sizes});
  // A collapse that copies touches the elements.
  if (!groups || !builder.canBuild(window.box) ||
      (collapses && failed(ctx.checkSafeAt(site.op, site.op))))
    return failure();
  return ctx.rewrite(edits, [&] {
    Value part = createExtract(ctx, window, type.clone(sizes), builder);
    part.getDefiningOp()->setDiscardableAttrs(
        site.op->getDiscardableAttrDictionary());
    if (collapses)
      ctx.replaceOpWithNewOp<tensor::CollapseShapeOp>(site.op, type, part,
                                                      *groups);
    else
      ctx.replaceOpWithNewOp<tensor::ExpandShapeOp>(site.op, type, part,
                                                    *groups);
  });
}

///   %s = expand_shape %t : tensor<32xf32> into tensor<4x8xf32>
///   %r = extract_slice %s[1, 2] [1, 4]
/// =>
///   %r = extract_slice %t[10] [4]
LogicalResult rules::readOfReshape(Operation *op, RuleContext &ctx) {
  Site &site = *ctx.getSite(op);
  Operation *reshape = site.origin.getDefiningOp();
  std::optional<Box> box = findSourceBox(reshape, site, ctx.indices);
  if (!box)
    return ctx.decline("it may not be a box of the source of the reshape",
                       reshape);
  Window window = Window::getBox(reshape->getOperand(0), *box,
                                 toStaticShape(getSizes(*box)));
  Shape extents = window.getExtents();
  if (extents != Window::get(site).getExtents())
    return swapWithReshape(ctx, site, window, toStaticShape(extents));

  // A read with more unit dimensions than the source needs a reshape anyway.
  ArrayRef<int64_t> shape = site.getDataShape();
  IndexBuilder builder(ctx, op, {op, reshape});
  if ((!matchKeptDims(window.getStaticSizes(shape), shape) &&
       !isOnlyUsedBy(site.origin, op)) ||
      !canRedirect(site, window, builder))
    return failure();
  return ctx.rewrite({edit::ReadThrough{&site, site.origin, window.box}},
                     [&] { redirectRead(ctx, site, window, builder); });
}

///   %s = expand_shape %t : tensor<32xf32> into tensor<4x8xf32>
///   %r = collapse_shape %s : tensor<4x8xf32> into tensor<32xf32>
/// =>
///   %t
LogicalResult rules::undoReshapes(Operation *op, RuleContext &ctx) {
  constexpr unsigned kMaxReshapes = 4;
  Value result = op->getResult(0), source = op->getOperand(0);
  for (unsigned count = 1; count < kMaxReshapes; ++count) {
    Operation *inner = source.getDefiningOp();
    if (!inner || getRootKind(inner) != Reshape)
      break;
    source = inner->getOperand(0);
    if (source.getType() == result.getType() &&
        ctx.indices.getShape(source) == ctx.indices.getShape(result))
      return ctx.rewrite({edit::Bypass{result, source}},
                         [&] { ctx.replaceOp(op, source); });
  }
  return failure();
}
