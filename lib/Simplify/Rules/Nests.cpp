//===- Nests.cpp - Rules that merge nested writes -------------------------===//

#include "../Guards.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace mlir::kerf;

namespace {
/// An access to the part of an outer insert, and where it lies in the whole.
struct Nested {
  Access access;
  Window window;
};
} // namespace

/// Where `op`, an access to the source of the insert at `outer`, lies in the
/// insert's destination. None unless it can be made there, before `anchor`.
static std::optional<Nested> lift(RuleContext &ctx, Operation *op, Site &outer,
                                  Operation *anchor) {
  std::optional<Access> access = Access::get(op, ctx.indices);
  if (!access || isa<tensor::ParallelInsertSliceOp>(op))
    return std::nullopt;
  // Bufferization would copy in place, even if the two boxes overlap.
  if (isa<tensor::ParallelInsertSliceOp>(outer.op) && access->isWrite &&
      getViewedTensor(access->getData()) == outer.getTensor())
    return std::nullopt;
  if (!mayRepairWrite(outer.op) &&
      (!hasDistinctPositions(access->box, {}) ||
       isInBounds(access->box, ctx.indices.getShape(access->getTensor())) !=
           Truth::Yes))
    return std::nullopt;
  Facts facts = outer.facts;
  access->assumeValid(ctx.indices, facts);
  std::optional<Window> window = Window::get(*access).leave(
      outer.getTensor(), outer.box, SliceOp::get(outer.op).getKeptDims(), facts,
      ctx.indices);
  IndexBuilder builder(ctx, anchor, {op, outer.op});
  if (!window || !canRedirect(*access, *window, builder))
    return std::nullopt;
  return Nested{*access, *window};
}

/// Whether `write` is an insert whose source is computed in its place.
static bool isInPlace(Operation *write, RuleContext &ctx) {
  SliceOp slice = SliceOp::get(write);
  return slice && ctx.buffers.findPairedExtract(slice);
}

/// Makes the insert `outer` write what `inner` wrote into its source.
static void absorb(RuleContext &ctx, Site &outer, const Nested &inner) {
  IndexBuilder builder(ctx, SliceOp::get(outer.op).getInsertionAnchor(),
                       {inner.access.op, outer.op});
  Access write = inner.access;
  if (SliceOp::get(write.op))
    return redirectWrite(ctx, outer, write.getData(), inner.window, builder);
  write.op = ctx.clone(*write.op);
  IndexBuilder early(ctx, write.op, {inner.access.op, outer.op});
  redirectWrite(ctx, write, write.getData(), inner.window, early);
  ctx.replaceOp(outer.op, write.op);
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
  return llvm::all_of_zip(write.box, ctx.indices.getShape(base),
                          SliceOp::get(outer.op).getKeptDims(),
                          [&](Span span, SymInt extent, unsigned dim) {
                            return span.size == extent ||
                                   span.size == outer.box[dim].size;
                          });
}

LogicalResult rules::insertOfWholeWrite(Operation *op, RuleContext &ctx) {
  SliceOp slice = SliceOp::get(op);
  Value part = slice.getPart();
  std::optional<Access> write = Access::get(part.getDefiningOp(), ctx.indices);
  if (!write || !write->isWrite ||
      (slice.isParallel() && !SliceOp::get(write->op)))
    return failure();
  Site &site = *ctx.getSite(op);
  if (!isAllThatMatters(*write, site, ctx))
    return ctx.decline("elements of the destination survive the write",
                       write->op);
  std::optional<Nested> inner =
      lift(ctx, write->op, site, slice.getInsertionAnchor());
  if (!inner || (!part.hasOneUse() && !SliceOp::get(write->op)) ||
      (ctx.savesBytes() && ctx.buffers.findPairedExtract(slice) &&
       (!part.hasOneUse() || isInPlace(write->op, ctx))) ||
      failed(checkReadLater(ctx, write->getData(), write->op, op)))
    return failure();
  absorb(ctx, site, *inner);
  return success();
}

namespace {
/// The writes from an extract to the insert that puts it back.
struct Update {
  SliceOp extract;
  /// First to last.
  SmallVector<Operation *> writes;
};
} // namespace

static std::optional<Update> findUpdate(RuleContext &ctx, Operation *insert) {
  Update update;
  Operation *op = insert->getOperand(0).getDefiningOp();
  for (; op && getRootKind(op) & (rules::Insert | rules::ElementWrite);
       op = op->getOperand(1).getDefiningOp()) {
    if (op->getBlock() != SliceOp::get(insert).getInsertionAnchor()->getBlock())
      return std::nullopt;
    update.writes.push_back(op);
  }
  update.extract = SliceOp::get(op);
  if (update.writes.empty() || !update.extract || !ctx.isInScope(op) ||
      update.extract.getWholeType() != SliceOp::get(insert).getWholeType())
    return std::nullopt;
  std::reverse(update.writes.begin(), update.writes.end());

  Site &site = *ctx.getSite(insert);
  Value source = update.extract.getWhole();
  if (!provesSame(ctx.indices.getBox(update.extract), site.box, site.facts) ||
      (source != site.getTensor() &&
       ctx.contents.skipDisjointWrites(source, site.box, site.facts) !=
           ctx.getOrigin(site)))
    return std::nullopt;
  return update;
}

static Site getSite(SliceOp slice, RuleContext &ctx) {
  Site site{*Access::get(slice.getOperation(), ctx.indices), {}, {}};
  site.assumeValid(ctx.indices, site.facts);
  return site;
}

/// Where the tensor is not the one that was sliced, or is a shared output, the
/// writes all move to the outer insert. Nothing else may see them then.
static LogicalResult flattenAtInsert(RuleContext &ctx, Site &site,
                                     const Update &update) {
  SliceOp outer = SliceOp::get(site.op);
  if (outer.isParallel() &&
      (update.writes.size() > 1 || !SliceOp::get(update.writes.front())))
    return failure();
  SmallVector<Nested, 2> nested;
  std::optional<Nested> read;
  Site slice = getSite(update.extract, ctx);
  for (Operation *write : update.writes) {
    std::optional<Nested> lifted =
        lift(ctx, write, site, outer.getInsertionAnchor());
    if (!lifted || !write->hasOneUse())
      return failure();
    if (ctx.savesBytes() && isInPlace(write, ctx)) {
      // Its extract must go along, or the two no longer pair up.
      SliceOp twin = ctx.buffers.findPairedExtract(SliceOp::get(write));
      if (update.writes.size() == 1 && update.extract.getPart().hasNUses(2) &&
          twin.getWhole() == update.extract.getPart() &&
          update.extract.getWhole() == site.getTensor())
        read = lift(ctx, twin.getOperation(), slice, twin.getOperation());
      if (!read)
        return ctx.declineCopy(write->getOperand(0),
                               "it is updated in place by the insert", write);
    }
    if (!read &&
        failed(checkReadLater(ctx, write->getOperand(0), write, site.op)))
      return failure();
    nested.push_back(*lifted);
  }
  if (read) {
    IndexBuilder builder(ctx, read->access.op, {read->access.op, slice.op});
    redirectRead(ctx, read->access, read->window, builder);
  }
  Value version = site.getTensor();
  for (Nested &each : nested) {
    each.window.tensor = version;
    if (&each == &nested.back())
      break;
    Operation *old = std::exchange(each.access.op, ctx.clone(*each.access.op));
    IndexBuilder builder(ctx, each.access.op, {old, site.op});
    redirectWrite(ctx, each.access, each.access.getData(), each.window,
                  builder);
    version = each.access.op->getResult(0);
  }
  absorb(ctx, site, nested.back());
  return success();
}

/// Each write stays where it is, and so do the reads between them.
static LogicalResult flattenInPlace(RuleContext &ctx, Site &site,
                                    const Update &update) {
  // The outer insert's own operands may be defined too late, or be poison.
  Site slice = getSite(update.extract, ctx);
  Value tensor = site.getTensor();
  if (!hasDistinctPositions(slice.box, slice.facts))
    return failure();

  // For each version of the part: its reads, then the write over it.
  std::vector<Nested> steps;
  SmallPtrSet<Operation *, 8> inside{site.op};
  Value part = update.extract.getPart();
  for (Operation *write : llvm::concat<Operation *const>(
           update.writes, ArrayRef<Operation *>(site.op))) {
    for (OpOperand &use : part.getUses()) {
      Operation *user = use.getOwner();
      if ((user == write && use.getOperandNumber() == (user != site.op)) ||
          isa<tensor::DimOp>(user))
        continue;
      std::optional<Nested> read = getRootKind(user) & rules::AnyRead
                                       ? lift(ctx, user, slice, user)
                                       : std::nullopt;
      // A read must not be left on a version that has been written over.
      bool isStale =
          ctx.order.isBefore(write, user) &&
          (write != site.op || ctx.buffers.isWritten(site.op->getResult(0)));
      if (read && !(ctx.savesBytes() && isStale))
        steps.push_back(*read);
      else if (part != update.extract.getPart() || ctx.savesBytes())
        return ctx.decline("the slice is also used by the op", user);
      inside.insert(user);
    }
    if (write == site.op)
      break;
    std::optional<Nested> lifted = lift(ctx, write, slice, write);
    if (!lifted)
      return failure();
    steps.push_back(*lifted);
    inside.insert(write);
    part = write->getResult(0);
  }

  if (ctx.savesBytes()) {
    Operation *first = update.writes.front();
    if (Operation *user =
            ctx.buffers.findUseFrom(tensor, first, [&](OpOperand &use) {
              return !inside.contains(use.getOwner()) &&
                     !ctx.order.isBefore(site.op, use.getOwner()) &&
                     !usesViewOf(use, update.extract.getPart());
            }))
      return ctx.declineCopy(tensor, "it is still needed", user);
    if (failed(checkReadLater(ctx, tensor, slice.op, first,
                              update.extract.getPart())))
      return failure();
  }

  for (Nested &step : steps) {
    step.window.tensor = tensor;
    Operation *old = step.access.op;
    if (step.access.isWrite) {
      ctx.setInsertionPoint(old);
      step.access.op = ctx.clone(*old);
    }
    IndexBuilder builder(ctx, step.access.op, {old, slice.op});
    if (!step.access.isWrite) {
      redirectRead(ctx, step.access, step.window, builder);
      continue;
    }
    redirectWrite(ctx, step.access, step.access.getData(), step.window,
                  builder);
    tensor = step.access.op->getResult(0);
  }
  ctx.replaceOp(site.op, tensor);
  return success();
}

LogicalResult rules::flattenUpdate(Operation *op, RuleContext &ctx) {
  std::optional<Update> update = findUpdate(ctx, op);
  if (!update)
    return failure();
  Site &site = *ctx.getSite(op);
  if (isa<tensor::InsertSliceOp>(op) &&
      update->extract.getWhole() == site.getTensor() &&
      succeeded(flattenInPlace(ctx, site, *update)))
    return success();
  return flattenAtInsert(ctx, site, *update);
}
