//===- Writes.cpp - Verdicts on edits that move a write -------------------===//

#include "Judge.h"

#include "../../Analysis/Uses.h"
#include "../../Geometry/Coordinates.h"
#include "kerf/Interfaces/BoxAccessOpInterface.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Transforms/RegionUtils.h"

using namespace mlir;
using namespace mlir::kerf;

/// One-shot analysis takes about the fourth power of the length of a chain of
/// inserts. Up to this length, that is less than the rest of bufferization.
static constexpr size_t kMaxChainLength = 16;

bool Judge::allows(const edit::ChainInserts &edit) {
  // To one-shot analysis, the inserts would write to the other choice too.
  if (isCautious() && anyLaterUse(edit.result, [](OpOperand &use) {
        return isa<arith::SelectOp>(use.getOwner());
      }))
    return objectToCopy(edit.result, "a select may choose it");
  return !options.isOneShot || edit.length <= kMaxChainLength ||
         object(Twine(edit.length) +
                " inserts in a chain are over the budget "
                "of " +
                Twine(kMaxChainLength) +
                " for one-shot analysis; bufferizer=kerf has none");
}

/// Whether the elements of `slice` are still wanted once the writes are merged.
static bool isUsedBeside(Value slice, const edit::MergeWrites &edit) {
  return llvm::any_of(slice.getUsers(), [&](Operation *user) {
    return user != edit.inner && user != edit.outer && user != edit.read &&
           !isa<tensor::DimOp>(user);
  });
}

bool Judge::allows(const edit::MergeWrites &edit) {
  Value data = cast<BoxAccessOpInterface>(edit.inner).getWrittenData()->get();
  // A copy of the slice would become one of the whole, which a loop may not
  // yield.
  Value slice = getWrittenTensor(edit.inner)->get();
  if (edit.outer->getNumResults() > 0 && isCautious() &&
      (getBufferSource(slice) ||
       slice == getWrittenTensor(edit.outer)->get()) &&
      isYielded(edit.outer->getResult(0)) && !isUncontested(slice))
    return false;
  if (weighsOneShot() && edit.read &&
      buffers.isLiveAt(edit.read->getResult(0), edit.outer, edit.read))
    return objectToCopy(getWrittenTensor(edit.outer)->get(),
                        "its old elements are still needed", edit.read);
  if (isCautious() && isUsedBeside(slice, edit)) {
    SliceOp extract = findTwin(SliceOp::get(edit.outer));
    if (extract && extract.getPart() != slice)
      return objectToCopy(slice, "it is updated in place, and still used");
    if (extract && !isUncontested(slice))
      return false;
  }
  SliceOp twin = findTwin(SliceOp::get(edit.inner));
  if (twin && twin.getOperation() == edit.read)
    return true;
  if ((twin || !edit.inner->hasOneUse()) && findTwin(SliceOp::get(edit.outer)))
    return objectToCopy(data, "it is updated in place by the insert",
                        edit.inner);
  return allows(edit::ReadLater{data, edit.inner, edit.outer});
}

bool Judge::allows(const edit::UpdateWhole &edit) {
  if (!options.weighsBytes)
    return true;
  SmallVector<Operation *> writes;
  for (const edit::SliceUpdate &update : edit.updates)
    llvm::append_range(writes, update.writes);
  llvm::sort(writes, [&](Operation *lhs, Operation *rhs) {
    return order.isBefore(lhs, rhs);
  });
  Value whole = edit.updates.front().extract.getWhole();
  Operation *joiner = edit.joiners.back();

  auto usesSlice = [&](OpOperand &use) {
    return llvm::any_of(edit.updates, [&](const edit::SliceUpdate &update) {
      return usesViewOf(use, update.extract.getPart());
    });
  };
  // Another user gets a view of the version before it, and must be done with
  // that before the next write.
  auto outlivesVersion = [&](OpOperand &use) {
    Operation *user =
        joiner->getBlock()->findAncestorOpInBlock(*use.getOwner());
    BufferUse effect = BufferUse::get(use);
    if (!user ||
        (effect.kind == BufferUse::Writes && !llvm::is_contained(writes, user)))
      return true;
    if (effect.kind != BufferUse::Views)
      return false;
    auto *next = llvm::partition_point(
        writes, [&](Operation *write) { return order.isBefore(write, user); });
    return next != writes.end() && !findTwin(SliceOp::get(use.getOwner())) &&
           buffers.isLiveAt(effect.alias, *next, user) &&
           !llvm::is_contained(effect.alias.getUsers(), *next);
  };
  for (const edit::SliceUpdate &update : edit.updates) {
    Value part = update.extract.getPart();
    for (Operation *next : llvm::concat<Operation *const>(
             update.writes, ArrayRef<Operation *>(joiner))) {
      for (OpOperand &use : part.getUses()) {
        Operation *user = use.getOwner();
        if (isa<tensor::DimOp>(user) || llvm::is_contained(edit.joiners, user))
          continue;
        bool isStale =
            order.isBefore(next, user) &&
            (next != joiner || buffers.isWritten(joiner->getResult(0)));
        if (isStale || outlivesVersion(use))
          return objectToCopy(part, "it is still needed", user);
      }
      part = next->getResult(0);
    }
    if (!allows(edit::ReadLater{whole, update.extract.getOperation(),
                                writes.front()},
                usesSlice))
      return false;
  }

  // A concat needed neither to write to the tensor, nor to be its last user.
  bool wasWritten = !isa<tensor::ConcatOp>(joiner);
  auto isExempt = [&](OpOperand &use) {
    return llvm::is_contained(edit.joiners, use.getOwner()) ||
           (wasWritten && order.isBefore(joiner, use.getOwner())) ||
           usesSlice(use);
  };
  if (Operation *user =
          buffers.findUseFrom(whole, writes.front(),
                              [&](OpOperand &use) { return !isExempt(use); }))
    return objectToCopy(whole, "it is still needed", user);
  return wasWritten ||
         (canReuse(whole, writes.front(), isExempt) &&
          !isYielded(joiner->getResult(0)) &&
          allowsLayout(joiner->getResult(0), Layout::get(whole, indices))) ||
         objectToCopy(whole, "it cannot take the place of the concat");
}

bool Judge::allows(const edit::Retarget &edit) {
  SliceOp insert = edit.insert;
  Operation *until = insert ? insert.getOperation() : edit.start;
  if (insert && runsBackwards(indices.getBox(insert)))
    return object("the lowering may miswrite a reversed view");
  if (!options.weighsBytes)
    return true;
  auto isExempt = [&](OpOperand &use) {
    return &use == &insert.getWholeOperand() || &use == edit.init ||
           (edit.tile && use.get() == edit.tile);
  };
  if (insert && findTwin(insert))
    return false;
  if (Operation *branch = insert ? findMixedBranch(insert.getWhole()) : nullptr)
    return object("might move a copy out of the branch", branch);
  if (insert && !canReuse(insert.getWhole(), edit.start, isExempt))
    return objectToCopy(insert.getPart(), "the destination is still needed");

  // The producers may have to wait for the insert, and so read their inputs
  // late.
  auto matters = [&](OpOperand &write) {
    return !llvm::is_contained(edit.producers, write.getOwner()) &&
           !order.isBefore(until, write.getOwner());
  };
  for (Operation *op : edit.producers) {
    SetVector<Value> inputs;
    for (OpOperand &operand : op->getOpOperands())
      if (&operand != getBufferSource(op->getResult(0)))
        inputs.insert(operand.get());
    getUsedValuesDefinedAbove(op->getRegions(), inputs);
    for (Value input : inputs)
      if (isa<TensorType>(input.getType()) && input != edit.tile)
        if (Operation *writer = buffers.findOverwrite(input, op, matters))
          return objectToCopy(input, "its buffer is reused", writer);
  }
  return true;
}

bool Judge::allows(const edit::ReuseInput &edit) {
  Value slice = edit.init->get();
  SliceOp insert = findTwin(SliceOp::get(slice.getDefiningOp()));
  Operation *op = edit.init->getOwner();
  auto isExempt = [&](OpOperand &use) {
    return &use == edit.init || &use == edit.input ||
           (insert && &use == &insert.getWholeOperand());
  };
  return canReuse(slice, op, isExempt) ||
         objectToCopy(edit.input->get(), "its buffer is still needed");
}

bool Judge::allows(const edit::ShareBuffer &edit) {
  for (auto [pad, writer] : llvm::zip_equal(edit.pads, edit.writers)) {
    Value padded = pad->getResult(0);
    Layout strided{/*isSlice=*/true, /*isAtStart=*/false, Truth::No};
    if (buffers.isWritten(padded) || isYielded(padded) ||
        buffers.isLiveAt(padded, writer, pad))
      return objectToCopy(padded, "it is still needed after the write", writer);
    if (!allowsLayout(padded, strided))
      return false;
  }
  return true;
}
