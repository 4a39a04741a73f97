//===- Aliases.cpp - Verdicts on edits that add or drop a view ------------===//

#include "Judge.h"

#include "../../Analysis/Uses.h"
#include "../../Geometry/Coordinates.h"
#include "UpstreamFaults.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace mlir::kerf;

/// Whether a rule can make `user` take the source of a cast.
static bool absorbsCasts(Operation *user) {
  return getReadTensor(user) || getWrittenTensor(user) ||
         isa<linalg::LinalgOp, tensor::CastOp, tensor::DimOp, tensor::PadOp,
             tensor::ConcatOp, tensor::CollapseShapeOp, tensor::ExpandShapeOp>(
             user);
}

/// Whether `op` is an insert whose source is a view of its destination.
static bool insertsIntoItself(Operation *op) {
  SliceOp insert = SliceOp::get(op);
  return insert && !insert.isExtract() &&
         getViewedTensor(insert.getPart()) ==
             getViewedTensor(insert.getWhole());
}

/// Whether `use` makes its tensor one of the choices of a branch or a select.
static bool isChoice(OpOperand &use) {
  Operation *user = use.getOwner();
  return isa<arith::SelectOp>(user) ||
         (isa<scf::YieldOp>(user) &&
          !isa<LoopLikeOpInterface>(user->getParentOp()));
}

/// A slice is copied for each result that it is returned as.
static bool isReturnedTwice(Value value) {
  unsigned count = 0;
  return anyLaterUse(value, [&](OpOperand &use) {
    return isa<func::ReturnOp>(use.getOwner()) && ++count > 1;
  });
}

/// Whether every pair of an extract and an insert that copies nothing is still
/// seen as one, or goes away whole.
bool Judge::keepsPairs(const edit::Bypass &edit) {
  SliceOp slice = SliceOp::get(edit.value.getDefiningOp());
  SliceOp twin = options.isOneShot ? findTwin(slice) : SliceOp();
  if (!twin)
    return true;
  if (slice.isExtract())
    return (!twin.isParallel() && twin.getWhole() == edit.source &&
            staysInPlace(twin.getPart(), edit.value, twin.getOperation())) ||
           objectToCopy(edit.value, "it is updated in place by the insert",
                        twin.getOperation());
  // An insert in place costs nothing, and lets later writes follow the update
  // of its source. Without it they would conflict with that update.
  SliceOp next =
      slice->hasOneUse() ? SliceOp::get(*slice->user_begin()) : SliceOp();
  return slice.getPart().hasOneUse() || slice.getPart() == twin.getPart() ||
         (next && !next.isExtract() &&
          provesSame(indices.getBox(next), indices.getBox(slice))) ||
         objectToCopy(slice.getPart(),
                      "it is updated in place, and still used");
}

/// If `source` is still needed, one copy into `value` serves all the writes to
/// `value`. Whether there is no such copy to lose.
bool Judge::keepsSharedCopy(Value value, Value source) {
  Operation *op = value.getDefiningOp(), *last = *value.user_begin();
  if ((value.hasOneUse() && last->getNumResults() <= 1 &&
       !isRepeatedSince(value, last)) ||
      !buffers.isWritten(value) ||
      (source.hasOneUse() && getBufferSource(source)))
    return true;
  // Only ops of one block have an order that the use list does not sway.
  last = op;
  for (Operation *user : value.getUsers())
    if (Operation *outer = op->getBlock()->findAncestorOpInBlock(*user);
        outer && order.isBefore(last, outer))
      last = outer;
  auto isExempt = [&](OpOperand &use) {
    Operation *user = use.getOwner();
    return use.get() != source || user == op ||
           (user == last ? last->getNumResults() <= 1
                         : !order.isBefore(last, user));
  };
  return canReuse(source, last, isExempt) ||
         objectToCopy(value, "it is written, and its source is still needed");
}

bool Judge::allows(const edit::Bypass &edit) {
  constexpr unsigned kMaxUsers = 16;
  Value value = edit.value, source = edit.source;
  Operation *op = value.getDefiningOp();
  if (Operation *yield =
          options.isOneShot ? findUnseenYield(value, source) : nullptr)
    return object("bufferization would lose track of the source", yield);
  // The slice may be the one place where the analysis still makes a copy.
  if (options.isOneShot && isa_and_present<tensor::ExtractSliceOp>(op) &&
      llvm::any_of(value.getUsers(), isSwitchYield))
    return object("bufferization loses track of the switch");
  if (auto write = dyn_cast_if_present<vector::TransferWriteOp>(
          edit.only ? edit.only->getOwner() : nullptr);
      options.isOneShot && write && seemsToCover(write, getTensorType(source)))
    return object("bufferization would drop what the write leaves");
  if (!weighsOneShot() || value.use_empty())
    return true;
  if (isCautious() && op && insertsIntoItself(op) &&
      (anyLaterUse(value, isChoice) || isReturnedTwice(value)))
    return object("might move the copy that is made for the write", op);
  if (source.getDefiningOp<bufferization::MaterializeInDestinationOp>() &&
      anyLaterUse(value, isChoice))
    return object("bufferization would have no place for a copy", op);
  // A copy that is made for one write is simply made for the next.
  Operation *next = *value.user_begin();
  bool passesCopyOn =
      value.hasOneUse() && getWrittenTensor(op) &&
      getWrittenTensor(next) == &*value.use_begin() &&
      !isRepeatedSince(value, next) &&
      getViewedTensor(next->getOperand(0)) != getViewedTensor(source);
  if (!(passesCopyOn || isUncontested(source, value)) || !keepsPairs(edit) ||
      !staysInBranch(value, source))
    return false;

  if (edit.only) {
    BufferUse effect = BufferUse::get(*edit.only);
    if (effect.kind == BufferUse::Reads)
      return true;
    // A cast that outlives a write to its source is copied in full.
    auto keepsCast = [&](Operation *user) {
      return !absorbsCasts(user) && order.isBefore(edit.only->getOwner(), user);
    };
    if ((effect.kind == BufferUse::Writes || buffers.isWritten(effect.alias)) &&
        llvm::any_of(value.getUsers(), keepsCast))
      return objectToCopy(value, "the cast is still needed after the write");
  }
  if (value.hasNUsesOrMore(kMaxUsers) || source.hasNUsesOrMore(4 * kMaxUsers))
    return true;
  return (isa<tensor::CastOp>(op) || source.hasOneUse() ||
          staysIntact(value, source, std::nullopt, op, source)) &&
         keepsSharedCopy(value, source);
}

/// Whether bufferization would take a subview or a collapse of `value`. No
/// static offset verifies in a dimension of static size 0, and a collapse of
/// one gets the wrong type.
static bool needsNonzeroSizes(Value value) {
  auto isJoiner = llvm::IsaPred<tensor::PadOp, tensor::ConcatOp>;
  return (isa<OpResult>(value) && isJoiner(value.getDefiningOp())) ||
         anyLaterUse(value, [&](OpOperand &use) {
           SliceOp user = SliceOp::get(use.getOwner());
           return user ? &use == &user.getWholeOperand()
                       : isJoiner(use.getOwner()) ||
                             isa<tensor::CollapseShapeOp>(use.getOwner());
         });
}

bool Judge::allows(const edit::Refine &edit) {
  Value value = edit.value;
  if (edit.type == value.getType())
    return true;
  if (llvm::count(edit.type.getShape(), 0) >
          llvm::count(getTensorType(value).getShape(), 0) &&
      needsNonzeroSizes(value))
    return object("a static size of 0 would not bufferize");
  if (!weighsOneShot())
    return true;
  if (!isUncontested(value))
    return false;

  // Bufferization lets an update be read after its insert, but not a cast of
  // it.
  SliceOp slice = SliceOp::get(value.getDefiningOp());
  SliceOp insert = slice && slice.isExtract() ? findTwin(slice) : SliceOp();
  if (!insert)
    return true;
  return !anyLaterUse(value,
                      [&](OpOperand &use) {
                        Operation *user = use.getOwner();
                        return !absorbsCasts(user) &&
                               !isa<scf::ForOp, scf::ForallOp>(user) &&
                               (order.isBefore(insert.getOperation(), user) ||
                                (isCautious() && isa<scf::YieldOp>(user)));
                      }) ||
         objectToCopy(value, "a cast of it would hide its update by the insert",
                      insert.getOperation());
}

/// An insert is refined along with the extract that it writes back, or not.
bool Judge::allows(const edit::RefinePart &edit) {
  if (edit.type == edit.slice.getPartType())
    return true;
  SliceOp extract = edit.slice.isExtract() ? edit.slice : findMatch(edit.slice);
  if (extract)
    return extract.getPartType() != edit.slice.getPartType() ||
           allows(edit::Refine{extract.getPart(), edit.type});
  if (insertsIntoItself(edit.slice.getOperation()))
    return isUncontested(edit.slice.getWhole());
  Value part = edit.slice.getPart();
  if (Operation *branch = findMixedBranch(part))
    return object("might move a copy out of the branch", branch);
  // The cast would be a view that outlives the insert which puts it back.
  SliceOp origin = SliceOp::get(part.getDefiningOp());
  SliceOp insert = isCautious() && origin && origin.isExtract()
                       ? findTwin(origin)
                       : SliceOp();
  return !insert ||
         objectToCopy(part, "a cast of it would hide its update by the insert",
                      insert.getOperation());
}

bool Judge::allows(const edit::Respell &edit) {
  SliceOp twin = findMatch(edit.slice);
  if (!twin || twin.getPartType() == edit.part)
    return true;
  // The insert will read past the view that gives its source the old type.
  Value part = twin.getPart();
  if (!twin.isExtract() && getViewedTensor(part) != part &&
      getBufferSource(part)->get().getType() == edit.part)
    return true;
  return objectToCopy(edit.slice.getPart(),
                      "it is updated in place, together with the slice",
                      twin.getOperation());
}

bool Judge::allows(const edit::Regenerate &edit) {
  if (!options.weighsBytes || !isa<TensorType>(edit.view.getType()))
    return true;
  Operation *op = edit.view.getDefiningOp();
  SliceOp slice = SliceOp::get(op);
  if (edit.isConstant)
    return !findTwin(slice) ||
           objectToCopy(edit.view, "it is updated in place");
  // The new buffer must take the place of one that is at least as large.
  Operation *origin = edit.origin.getDefiningOp();
  OpOperand *init = getBufferSource(edit.origin);
  bool freesBuffer = isOnlyUsedBy(edit.origin, op) &&
                     !origin->hasTrait<OpTrait::ConstantLike>() &&
                     (!init || (isa<linalg::FillOp>(origin) &&
                                init->get().getDefiningOp<tensor::EmptyOp>() &&
                                isOnlyUsedBy(init->get(), origin)));
  return (freesBuffer &&
          (!slice || hasDistinctPositions(indices.getBox(slice)))) ||
         object("would allocate a tensor where a view is enough");
}

/// A new slice is a new place for a copy, if the op writes to the tensor that
/// it also reads.
bool Judge::allows(const edit::Narrow &edit) {
  OpOperand *init =
      isCautious() ? getBufferSource(edit.op->getResult(0)) : nullptr;
  auto isRead = [&](OpOperand &other) {
    return &other != init && isa<TensorType>(other.get().getType()) &&
           getViewedTensor(other.get()) == getViewedTensor(init->get());
  };
  return !init || llvm::none_of(edit.op->getOpOperands(), isRead) ||
         isUncontested(init->get());
}
