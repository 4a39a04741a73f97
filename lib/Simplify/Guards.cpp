//===- Guards.cpp - When a rewrite would add a copy -----------------------===//

#include "Guards.h"

#include "Producer.h"

#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace mlir::kerf;

bool kerf::isOnlyUsedBy(Value value, Operation *user) {
  return llvm::all_of(value.getUsers(),
                      [&](Operation *each) { return each == user; }) &&
         !isRepeatedSince(value, user);
}

bool kerf::isYielded(Value value) {
  return anyLaterUse(value, [](OpOperand &use) {
    Operation *user = use.getOwner();
    return user->hasTrait<OpTrait::IsTerminator>() &&
           isa<RegionBranchOpInterface>(user->getParentOp());
  });
}

/// The tensor that `op` writes over, if it is a write.
static Value getOverwrittenTensor(Operation *op) {
  SliceOp slice = SliceOp::get(op);
  return slice && !slice.isExtract() ? slice.getWhole() : Value();
}

LogicalResult kerf::checkReadLater(RuleContext &ctx, Value source,
                                   Operation *from, Operation *until,
                                   Value exempt) {
  if (!isa<TensorType>(source.getType()))
    return success();
  if (failed(checkAliasesAreSeen(ctx, source)))
    return failure();
  if (!ctx.savesBytes())
    return success();
  Operation *end = from->getBlock()->findAncestorOpInBlock(*until);
  Operation *writer = ctx.buffers.findOverwrite(
      source, from,
      [&](OpOperand &write) {
        return !ctx.order.isBefore(end ? end : until, write.getOwner()) &&
               !(exempt && usesViewOf(write, exempt));
      },
      isa<tensor::ExtractSliceOp>(from) ? source : getOverwrittenTensor(from));
  if (!writer)
    return success();
  return ctx.declineCopy(source, "its buffer is reused", writer);
}

bool kerf::usesViewOf(OpOperand &use, Value value) {
  Value view = use.get(), viewed = getViewedTensor(view);
  while (view != value && view != viewed)
    view = getBufferSource(view)->get();
  return view == value;
}

/// Declines if the buffer of `source` is written after `from`, while `value`,
/// which is to be a view of it, is still needed.
static LogicalResult checkStaysIntact(RuleContext &ctx, Value value,
                                      Value source, Operation *from,
                                      Value oldest) {
  Operation *writer = ctx.buffers.findOverwrite(
      source, from,
      [&](OpOperand &write) {
        return !usesViewOf(write, value) &&
               ctx.buffers.isLiveAt(value, write.getOwner(), from);
      },
      oldest);
  if (!writer)
    return success();
  return ctx.declineCopy(source, "its buffer is reused", writer);
}

/// Whether the write `copier` is dead once `read`, whose update `insert` writes
/// back, no longer reads it.
static bool diesWithRead(RuleContext &ctx, Operation *copier, SliceOp read,
                         SliceOp insert) {
  Value version = read.getWhole();
  if (insert.getWhole() != version || !version.hasNUses(2) ||
      isUnreadInit(*read.getPart().use_begin()) ||
      !getOverwrittenTensor(copier) ||
      copier->getBlock() != insert->getBlock() ||
      !provesSame(ctx.indices.getBox(SliceOp::get(copier)),
                  ctx.indices.getBox(read)))
    return false;
  for (unsigned i = 0; i < 32 && version.getDefiningOp() != copier; ++i) {
    version = getOverwrittenTensor(version.getDefiningOp());
    if (!version || !version.hasOneUse())
      return false;
  }
  return version.getDefiningOp() == copier;
}

LogicalResult kerf::checkForward(RuleContext &ctx, Value value,
                                 const Window &source, Operation *copier,
                                 bool freesBuffer) {
  if (failed(checkAliasesAreSeen(ctx, source.tensor)) ||
      failed(checkYield(ctx, value, source.tensor)))
    return failure();
  if (!ctx.savesBytes())
    return success();
  Operation *op = value.getDefiningOp();
  if (!isa<TensorType>(value.getType()) || isa<tensor::ExtractOp>(op))
    return checkReadLater(ctx, source.tensor, copier, op);
  if (failed(checkStaysIntact(ctx, value, source.tensor, copier,
                              getOverwrittenTensor(copier))))
    return failure();

  SliceOp read = SliceOp::get(op);
  if (SliceOp insert = read && read.isExtract()
                           ? ctx.buffers.findPairedInsert(read)
                           : SliceOp();
      insert && !diesWithRead(ctx, copier, read, insert))
    return ctx.declineCopy(value, "it is updated in place by the insert",
                           insert.getOperation());
  if (ctx.buffers.isWritten(value)) {
    bool isReusable =
        ctx.buffers.canReuse(source.tensor, op, [&](OpOperand &use) {
          return use.getOwner() == copier;
        });
    // A write in a loop would be paid for on every trip.
    bool isPaidFor =
        freesBuffer && value.hasOneUse() &&
        !isRepeatedSince(value, *value.user_begin()) &&
        BufferUse::get(*value.use_begin()).kind == BufferUse::Writes;
    if (!isReusable && !isPaidFor)
      return ctx.declineCopy(value,
                             "it is written, and its source is still needed");
    freesBuffer &= isReusable;
  }
  Layout layout =
      source.isWhole({}, ctx.indices)
          ? Layout::get(source.tensor, ctx.indices)
          : Layout::get(source.tensor, source.box,
                        getTensorType(value).getShape(), ctx.indices);
  // Branches that yield different layouts all pay for a copy.
  if ((layout.isSlice && !Layout::get(value, ctx.indices).isSlice &&
       isYielded(value)) ||
      (!(freesBuffer && value.hasOneUse()) &&
       layout.addsCopyTo(value, ctx.indices)))
    return ctx.declineCopy(value, "a user needs it in a buffer of its own");
  return success();
}

LogicalResult kerf::checkForward(RuleContext &ctx, Value value, Value source,
                                 Operation *copier, bool freesBuffer) {
  if (!ctx.savesBytes())
    return success(succeeded(checkAliasesAreSeen(ctx, source)) &&
                   succeeded(checkYield(ctx, value, source)));
  Window whole{source, getWholeBox(ctx.indices.getShape(source)), {}};
  return checkForward(ctx, value, whole, copier, freesBuffer);
}

LogicalResult kerf::checkBypassAlias(RuleContext &ctx, Value value,
                                     Value source) {
  constexpr unsigned kMaxUsers = 16;
  if (failed(checkYield(ctx, value, source)))
    return failure();
  if (!ctx.savesBytes() || value.use_empty() ||
      value.hasNUsesOrMore(kMaxUsers) || source.hasNUsesOrMore(4 * kMaxUsers))
    return success();
  Operation *op = value.getDefiningOp(), *last = *value.user_begin();
  if (!isa<tensor::CastOp>(op) && !source.hasOneUse() &&
      failed(checkStaysIntact(ctx, value, source, op, source)))
    return failure();

  // If the source is still needed, one copy here serves all the writes.
  if ((value.hasOneUse() && last->getNumResults() <= 1 &&
       !isRepeatedSince(value, last)) ||
      !ctx.buffers.isWritten(value) ||
      (source.hasOneUse() && getBufferSource(source)))
    return success();
  // Only ops of one block have an order that the use list does not sway.
  last = op;
  for (Operation *user : value.getUsers())
    if (Operation *outer = op->getBlock()->findAncestorOpInBlock(*user);
        outer && ctx.order.isBefore(last, outer))
      last = outer;
  if (ctx.buffers.canReuse(source, last, [&](OpOperand &use) {
        Operation *user = use.getOwner();
        return use.get() != source || user == op ||
               (user == last ? last->getNumResults() <= 1
                             : !ctx.order.isBefore(last, user));
      }))
    return success();
  return ctx.declineCopy(value,
                         "it is written, and its source is still needed");
}

bool kerf::staysInPlace(RuleContext &ctx, Value value, Value ancestor,
                        Operation *insert) {
  if (!isUpdateOf(value, ancestor))
    return false;
  for (OpOperand *link; value != ancestor; value = link->get()) {
    link = getBufferSource(value);
    auto conflicts = [&](OpOperand &use) {
      return &use != link && use.getOwner() != insert &&
             !(use.get() == link->get() && isSameElementwise(use, *link));
    };
    if (BufferUse::get(*link).kind == BufferUse::Writes &&
        ctx.buffers.findUseFrom(link->get(), link->getOwner(), conflicts))
      return false;
  }
  return true;
}

LogicalResult kerf::checkRefine(RuleContext &ctx, Value value,
                                RankedTensorType type) {
  if (type == value.getType())
    return success();
  // Bufferization lets an update be read after its insert, but not a cast of
  // it.
  SliceOp slice = SliceOp::get(value.getDefiningOp());
  if (SliceOp insert = ctx.savesBytes() && slice && slice.isExtract()
                           ? ctx.buffers.findPairedInsert(slice)
                           : SliceOp();
      insert && anyLaterUse(value, [&](OpOperand &use) {
        return !getRootKind(use.getOwner()) &&
               ctx.order.isBefore(insert.getOperation(), use.getOwner());
      }))
    return ctx.declineCopy(value, "a cast of it would outlive the insert",
                           insert.getOperation());
  if (llvm::count(type.getShape(), 0) ==
      llvm::count(getTensorType(value).getShape(), 0))
    return success();
  // Bufferization takes subviews of these, and no static offset verifies in a
  // dimension of static size 0. It also gives a collapse of one the wrong type.
  auto isJoiner = llvm::IsaPred<tensor::PadOp, tensor::ConcatOp>;
  if (!(isa<OpResult>(value) && isJoiner(value.getDefiningOp())) &&
      !anyLaterUse(value, [&](OpOperand &use) {
        SliceOp user = SliceOp::get(use.getOwner());
        return user ? &use == &user.getWholeOperand()
                    : isJoiner(use.getOwner()) ||
                          isa<tensor::CollapseShapeOp>(use.getOwner());
      }))
    return success();
  return ctx.decline("a static size of 0 would not bufferize");
}

LogicalResult kerf::checkBypassView(RuleContext &ctx, const Access &read,
                                    Value view, const Window &window) {
  if (!ctx.savesBytes())
    return success();
  // The writes that the read looks past go to the buffer of the view.
  if (read.getTensor() != view)
    return ctx.declineCopy(view, "it is written",
                           read.getTensor().getDefiningOp());
  Operation *viewer = view.getDefiningOp();
  Value source = viewer->getOperand(0);
  SliceOp slice = SliceOp::get(read.op);
  if (!slice)
    return checkReadLater(ctx, source, viewer, read.op);
  Value value = slice.getPart();
  if (Layout::get(source, window.box, read.getDataShape(), ctx.indices)
          .addsCopyTo(value, ctx.indices))
    return ctx.declineCopy(value, "a user needs it in a buffer of its own");
  if (ctx.buffers.isWritten(value)) {
    if (SliceOp insert = ctx.buffers.findPairedInsert(slice))
      return ctx.declineCopy(value, "it is updated in place by the insert",
                             insert.getOperation());
    // One copy of the view may serve several writes.
    if (!isOnlyUsedBy(view, read.op) &&
        !ctx.buffers.canReuse(source, read.op, [&](OpOperand &use) {
          return usesViewOf(use, value);
        }))
      return ctx.declineCopy(value,
                             "it is written, and its source is still needed");
  }
  return checkStaysIntact(ctx, value, source, viewer, source);
}
