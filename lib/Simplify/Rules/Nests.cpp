//===- Nests.cpp - Rules that merge nested writes -------------------------===//

#include "../Updates.h"

using namespace mlir;
using namespace mlir::kerf;

/// Makes the insert `outer` write what `inner` wrote into its source, over
/// `whole`.
static void absorb(RuleContext &ctx, const Access &outer, Lifted inner,
                   Value whole) {
  if (!SliceOp::get(inner.access.op))
    return ctx.replaceOp(outer.op, inner.apply(ctx, whole, outer.op));
  IndexBuilder builder(ctx, SliceOp::get(outer.op).getInsertionAnchor(),
                       {inner.access.op, outer.op});
  inner.window.tensor = whole;
  redirectWrite(ctx, outer, inner.access.getData(), inner.window, builder);
}

/// Whether the insert at `outer`, whose source `write` makes, changes nothing
/// that `write` did not write.
static bool isAllThatMatters(const Access &write, Site &outer,
                             RuleContext &ctx) {
  Value base = write.getTensor();
  if (base.getDefiningOp<tensor::EmptyOp>())
    return true;
  if (Uniform element = getUniformElement(base);
      element && element == ctx.contents.findUniformElement(
                                outer.getTensor(), outer.box, outer.facts))
    return true;
  // A valid write with all the sizes of its destination covers it.
  return llvm::all_of_zip(
      write.box, ctx.indices.getShape(base), *outer.getKeptDims(),
      [&](Span span, SymInt extent, unsigned dim) {
        return span.size == extent || span.size == outer.box[dim].size;
      });
}

///   %s = insert_slice %x into (tensor.empty)[1] [2]
///   %r = insert_slice %s into %t[8] [4]
/// =>
///   %r = insert_slice %x into %t[9] [2]
LogicalResult rules::insertOfWholeWrite(Operation *op, RuleContext &ctx) {
  SliceOp slice = SliceOp::get(op);
  Operation *inner = slice.getPart().getDefiningOp();
  std::optional<Access> write =
      getWrittenTensor(inner) ? Access::get(inner, ctx.indices) : std::nullopt;
  if (!write ||
      (!SliceOp::get(inner) && (slice.isParallel() || !inner->hasOneUse())))
    return failure();
  Site &site = *ctx.getSite(op);
  if (!isAllThatMatters(*write, site, ctx))
    return ctx.decline("elements of the destination survive the write", inner);
  std::optional<Lifted> lifted =
      Lifted::get(ctx, inner, site, slice.getInsertionAnchor());
  if (!lifted)
    return failure();
  return ctx.rewrite({edit::MergeWrites{inner, op}},
                     [&] { absorb(ctx, site, *lifted, site.getTensor()); });
}

/// Where the tensor is not the one that was sliced, or is a shared output, the
/// writes all move to the outer insert. Nothing else may see them then.
static LogicalResult flattenAtInsert(RuleContext &ctx, Site &site,
                                     const edit::SliceUpdate &update) {
  SliceOp outer = SliceOp::get(site.op);
  if (outer.isParallel() &&
      (update.writes.size() > 1 || !SliceOp::get(update.writes.front())))
    return failure();
  // A read from which the one write may be computed in place goes along.
  std::optional<Lifted> read;
  Value part = update.extract.getPart();
  if (update.writes.size() == 1 && part.hasNUses(2) &&
      update.extract.getWhole() == site.getTensor())
    for (Operation *user : part.getUsers())
      if (isa<tensor::ExtractSliceOp>(user))
        read = Lifted::get(
            ctx, user, *Access::get(part.getDefiningOp(), ctx.indices), user);

  SmallVector<Lifted, 1> writes;
  SmallVector<Edit, 1> edits;
  for (Operation *write : update.writes) {
    std::optional<Lifted> lifted =
        Lifted::get(ctx, write, site, outer.getInsertionAnchor());
    if (!lifted || !write->hasOneUse())
      return failure();
    writes.push_back(*lifted);
    edits.push_back(
        edit::MergeWrites{write, site.op, read ? read->access.op : nullptr});
  }
  return ctx.rewrite(edits, [&] {
    Value whole = site.getTensor();
    if (read)
      read->apply(ctx, whole, nullptr);
    for (const Lifted &write : llvm::drop_end(writes))
      whole = write.apply(ctx, whole, site.op);
    absorb(ctx, site, writes.back(), whole);
  });
}

///   %s = insert_slice %x into (extract_slice %t[8] [4])[1] [2]
///   %r = insert_slice %s into %t[8] [4]
/// =>
///   %r = insert_slice %x into %t[9] [2]
LogicalResult rules::flattenUpdate(Operation *op, RuleContext &ctx) {
  SliceOp insert = SliceOp::get(op);
  std::optional<edit::SliceUpdate> update = findUpdate(
      ctx, insert.getPart(), insert.getInsertionAnchor()->getBlock());
  if (!update || update->writes.empty() ||
      update->extract.getWholeType() != insert.getWholeType())
    return failure();
  Site &site = *ctx.getSite(op);
  Value source = update->extract.getWhole();
  if (!provesSame(ctx.indices.getBox(update->extract), site.box, site.facts) ||
      (source != site.getTensor() &&
       ctx.contents.skipDisjointWrites(source, site.box, site.facts) !=
           ctx.getOrigin(site)))
    return failure();
  if (!insert.isParallel() && source == site.getTensor() &&
      succeeded(updateWhole(ctx, *update, op)))
    return success();
  return flattenAtInsert(ctx, site, *update);
}
