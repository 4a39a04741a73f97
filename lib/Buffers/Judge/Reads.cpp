//===- Reads.cpp - Verdicts on edits that move a read ---------------------===//

#include "Judge.h"

#include "../../Analysis/Uses.h"
#include "UpstreamFaults.h"
#include "mlir/Dialect/Bufferization/IR/BufferizableOpInterface.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

using namespace mlir;
using namespace mlir::kerf;

static Value getDestination(Operation *op) {
  return isa<tensor::InsertSliceOp, tensor::ParallelInsertSliceOp>(op)
             ? op->getOperand(1)
             : Value();
}

bool Judge::allows(const edit::ReadLater &edit,
                   function_ref<bool(OpOperand &)> isExempt) {
  if (!isa<TensorType>(edit.tensor.getType()))
    return true;
  if (!avoidsFaults(edit.tensor))
    return false;
  if (options.isOneShot && readsOtherOutput(edit.until, edit.tensor))
    return object("bufferization would lose track of the source", edit.until);
  if (!options.weighsBytes)
    return true;
  Operation *end = edit.from->getBlock()->findAncestorOpInBlock(*edit.until);
  Operation *writer = buffers.findOverwrite(
      edit.tensor, edit.from,
      [&](OpOperand &write) {
        return !order.isBefore(end ? end : edit.until, write.getOwner()) &&
               !(isExempt && isExempt(write));
      },
      isa<tensor::ExtractSliceOp>(edit.from) ? edit.tensor
                                             : getDestination(edit.from));
  return !writer || objectToCopy(edit.tensor, "its buffer is reused", writer);
}

/// Whether no op writes to `box` of `source` after `from`, while `value`, which
/// is to be a view of it, is still needed. To one-shot analysis a write touches
/// every box.
bool Judge::staysIntact(Value value, Value source, std::optional<BoxRef> box,
                        Operation *from, Value oldest) {
  auto missesBox = [&](OpOperand &write) {
    std::optional<Access> access = Access::get(write.getOwner(), indices);
    return access && isUpdateOf(write.get(), source) &&
           access->box.size() == box->size() &&
           isDisjoint(access->box, *box) == Truth::Yes;
  };
  Operation *writer = buffers.findOverwrite(
      source, from,
      [&](OpOperand &write) {
        return !usesViewOf(write, value) &&
               (options.isOneShot || !box || !missesBox(write)) &&
               buffers.isLiveAt(value, write.getOwner(), from);
      },
      oldest);
  return !writer || objectToCopy(source, "its buffer is reused", writer);
}

/// Whether the users of `value` can take it in `layout` without a new copy.
bool Judge::allowsLayout(Value value, const Layout &layout) {
  bool boundariesCopy =
      !options.host || (options.host->bufferizeFunctionBoundaries &&
                        !options.host->inferFunctionResultLayout);
  auto isReshaped = [](OpOperand &use) {
    return isa<tensor::CollapseShapeOp, tensor::ReshapeOp>(use.getOwner());
  };
  return !layout.addsCopyTo(value, indices) ||
         (!boundariesCopy && !anyLaterUse(value, isReshaped)) ||
         objectToCopy(value, "a user needs it in a buffer of its own");
}

/// Whether the write `copier` is dead once `read`, whose update `insert` writes
/// back, no longer reads it.
bool Judge::diesWithRead(Operation *copier, SliceOp read, SliceOp insert) {
  constexpr unsigned kMaxWrites = 32;
  Value version = read.getWhole();
  if (insert.getWhole() != version || !version.hasNUses(2) ||
      isUnreadInit(*read.getPart().use_begin()) || !getDestination(copier) ||
      copier->getBlock() != insert->getBlock() ||
      !provesSame(indices.getBox(SliceOp::get(copier)), indices.getBox(read)))
    return false;
  for (unsigned i = 0; i < kMaxWrites && version.getDefiningOp() != copier;
       ++i) {
    version = getDestination(version.getDefiningOp());
    if (!version || !version.hasOneUse())
      return false;
  }
  return version.getDefiningOp() == copier;
}

/// Whether `source` is an argument of a private function that returns `value`.
/// Callers would find that result sharing the buffer of their operand.
static bool returnsArgument(Value value, Value source) {
  auto argument = dyn_cast<BlockArgument>(getViewedTensor(source));
  auto function = dyn_cast_if_present<FunctionOpInterface>(
      argument ? argument.getOwner()->getParentOp() : nullptr);
  return function && function.isPrivate() &&
         anyLaterUse(value, [&](OpOperand &use) {
           return use.getOwner()->hasTrait<OpTrait::ReturnLike>() &&
                  use.getOwner()->getParentOp() == function;
         });
}

static bool isFixedDestination(OpOperand &use) {
  auto write =
      dyn_cast<bufferization::MaterializeInDestinationOp>(use.getOwner());
  return write && &use == &write.getDestMutable();
}

/// `freesBuffer` says that an allocation and a copy as large as the value go
/// with the edit, which pays for one new copy of it.
bool Judge::allowsView(const edit::Forward &edit, bool freesBuffer) {
  auto [value, source, copier, box] = edit;
  Operation *op = value.getDefiningOp();
  if (!staysIntact(value, source, box, copier, getDestination(copier)))
    return false;
  if (!staysInBranch(value, source))
    return false;
  if (Value destination = getDestination(copier);
      destination && getViewedTensor(destination) == getViewedTensor(source) &&
      !(isUncontested(source) && isUncontested(value)))
    return false;
  // The data lies where the read finds it now, and one-shot analysis would not
  // see that for a new slice of the source.
  if (isCautious() && box && op != copier &&
      !isOnlyUsedBy(copier->getResult(0), op) && findTwin(SliceOp::get(copier)))
    return objectToCopy(source, "it is updated in place by the insert", copier);
  if (returnsArgument(value, source))
    return objectToCopy(value, "a caller may write to what is returned");

  SliceOp read = isa<tensor::ExtractSliceOp>(op) ? SliceOp::get(op) : SliceOp();
  if (SliceOp insert = findTwin(read);
      insert && !diesWithRead(copier, read, insert))
    return objectToCopy(value, "it is updated in place by the insert",
                        insert.getOperation());
  if (buffers.isWritten(value)) {
    if (isCautious() && anyLaterUse(value, isFixedDestination))
      return object("a write that cannot be given a copy follows");
    bool isReusable = canReuse(source, op, [&](OpOperand &use) {
      return use.getOwner() == edit.copier;
    });
    // A write in a loop would be paid for in every iteration.
    bool isPaidFor =
        freesBuffer && value.hasOneUse() &&
        !isRepeatedSince(value, *value.user_begin()) &&
        BufferUse::get(*value.use_begin()).kind == BufferUse::Writes;
    if (!isReusable && !isPaidFor)
      return objectToCopy(value,
                          "it is written, and its source is still needed");
    freesBuffer &= isReusable;
  }
  Layout layout =
      box ? Layout::get(source, *box, getTensorType(value).getShape(), indices)
          : Layout::get(source, indices);
  // Branches that yield different layouts all pay for a copy.
  if (layout.isSlice && !Layout::get(value, indices).isSlice &&
      isYielded(value))
    return objectToCopy(value, "a user needs it in a buffer of its own");
  return (freesBuffer && value.hasOneUse()) || allowsLayout(value, layout);
}

/// The result of an insert that covers its destination becomes its source.
bool Judge::allowsDropDestination(const edit::Forward &edit) {
  constexpr unsigned kMaxUses = 16;
  Operation *insert = edit.copier;
  Value destination = getDestination(insert);
  bool isUpdate = isUpdateOf(edit.source, destination);
  if (!isUpdate && !avoidsFaults(edit.source, edit.value))
    return false;
  if (!options.weighsBytes)
    return !isUpdate || avoidsFaults(destination, edit.value);
  if (staysInPlace(edit.source, destination, insert))
    return edit.source != destination ||
           allows(edit::Bypass{edit.value, destination});
  if (isYielded(edit.value))
    return object("the insert keeps what is yielded in its destination");
  // Once the insert is gone, each slice may get a copy of its own.
  if (isCautious() && !destination.hasNUsesOrMore(kMaxUses) &&
      llvm::count_if(destination.getUsers(),
                     llvm::IsaPred<tensor::ExtractSliceOp>) > 1 &&
      !isUncontested(destination))
    return false;
  if (!isUpdate && getViewedTensor(destination) != destination &&
      !isUncontested(destination))
    return false;
  if (getViewedTensor(edit.source) == getViewedTensor(destination) &&
      !isUncontested(destination))
    return false;
  return isUpdate ||
         allowsView(edit, destination.getDefiningOp<tensor::EmptyOp>() &&
                              isOnlyUsedBy(destination, insert));
}

bool Judge::allows(const edit::Forward &edit) {
  Operation *op = edit.value.getDefiningOp();
  if (isReversedView(edit.source, indices))
    return object("the lowering may misread a reversed view");
  if (op == edit.copier && getDestination(op))
    return allowsDropDestination(edit);
  if (!isa<TensorType>(edit.value.getType()) ||
      (edit.box && !isa<tensor::ExtractSliceOp>(op) && op != edit.copier))
    return allows(edit::ReadLater{edit.source, edit.copier, op});
  if (!avoidsFaults(edit.source, edit.value))
    return false;
  bool freesBuffer =
      isa<tensor::PadOp, tensor::ConcatOp>(edit.copier) &&
      (op == edit.copier || isOnlyUsedBy(edit.copier->getResult(0), op));
  return !options.weighsBytes || allowsView(edit, freesBuffer);
}

bool Judge::allows(const edit::ReadThrough &edit) {
  const Access &read = *edit.read;
  Operation *viewer = edit.view.getDefiningOp();
  Value source = viewer->getOperand(0), value = read.getData();
  // If either is written, one-shot bufferization copies a slice where it is
  // taken, even if only a later guard keeps it in bounds.
  if (options.isOneShot && SliceOp::get(viewer) && !edit.view.hasOneUse() &&
      isa<TensorType>(value.getType()) &&
      (buffers.isWritten(edit.view) || buffers.isWritten(value)) &&
      !speculator.runsWhenever(read.op, viewer) &&
      !speculator.isSafeAt(viewer, viewer))
    return object("bufferization would copy, ahead of its guard, the slice",
                  viewer);
  if (!options.weighsBytes)
    return true;
  // The read then meets the insert that puts it back where it came from.
  if (std::optional<Access> write =
          value.hasOneUse() ? Access::get(*value.user_begin(), indices)
                            : std::nullopt;
      write && write->isWrite && write->getTensor() == source &&
      provesSame(write->box, edit.box))
    return true;
  // The writes that the read looks past go to the buffer of the view.
  if (read.getTensor() != edit.view)
    return objectToCopy(edit.view, "it is written",
                        read.getTensor().getDefiningOp());
  SliceOp slice = SliceOp::get(read.op);
  if (!slice)
    return allows(edit::ReadLater{source, viewer, read.op});

  bool isOnlyUse = isOnlyUsedBy(edit.view, read.op);
  if (isa<tensor::CollapseShapeOp>(viewer) && !isOnlyUse &&
      Layout::get(source, indices).isContiguous != Truth::Yes)
    return objectToCopy(value, "the collapse gives it a contiguous buffer");
  if (!allowsLayout(
          value, Layout::get(source, edit.box, read.getDataShape(), indices)))
    return false;
  if (buffers.isWritten(value)) {
    if (SliceOp insert = findMatch(slice))
      return objectToCopy(value, "it is updated in place by the insert",
                          insert.getOperation());
    // That op is refused where another would be given a copy.
    if (anyLaterUse(value,
                    [](OpOperand &use) {
                      return isa<bufferization::MaterializeInDestinationOp>(
                          use.getOwner());
                    }) &&
        !isUncontested(value))
      return false;
    // One copy of the view may serve several writes.
    if (!isOnlyUse && !canReuse(source, read.op, [&](OpOperand &use) {
          return usesViewOf(use, value);
        }))
      return objectToCopy(value,
                          "it is written, and its source is still needed");
  }
  return staysIntact(value, source, edit.box, viewer, source);
}

bool Judge::allows(const edit::UseOlder &edit) {
  Value tensor = edit.use->get();
  bool isRead = BufferUse::get(*edit.use).kind != BufferUse::Writes;
  if (!isRead && !avoidsFaults(edit.version))
    return false;
  return !options.weighsBytes ||
         (isRead && !options.isOneShot &&
          !buffers.isWritten(edit.use->getOwner()->getResult(0))) ||
         objectToCopy(tensor, "the older version is overwritten by the write",
                      tensor.getDefiningOp());
}

/// This pays if the write can then be done in place, and if what is read is
/// neither spoiled by a later write nor spoils the version for others.
bool Judge::allows(const edit::ReadNewer &edit) {
  Value value = edit.read->getResult(0), tensor = edit.overwrite->get();
  auto isSameRead = [&](OpOperand &use) {
    Operation *user = use.getOwner();
    return &use == edit.overwrite || user == edit.read ||
           usesViewOf(use, value);
  };
  if (!avoidsFaults(edit.version) ||
      !canReuse(tensor, edit.overwrite->getOwner(), isSameRead))
    return object("the write cannot be done in place anyway",
                  edit.overwrite->getOwner());
  if (!isa<tensor::ExtractSliceOp>(edit.read) ||
      isa<BlockArgument>(edit.version))
    return true;
  if (buffers.isWritten(value) || isYielded(value))
    return objectToCopy(value, "it is written, and its source is still needed");
  return staysIntact(value, edit.version, std::nullopt,
                     edit.version.getDefiningOp(), edit.version);
}

bool Judge::allows(const edit::Collapse &edit) {
  return !options.weighsBytes ||
         Layout::get(edit.tensor, edit.box, edit.shape, indices).isContiguous ==
             Truth::Yes ||
         object("would copy the slice, which is not contiguous");
}
