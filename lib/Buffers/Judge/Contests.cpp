//===- Contests.cpp - Where one-shot analysis is unpredictable ------------===//
//
// One-shot analysis is greedy. Where a write and another use contest one
// buffer, a view more or less changes which op it copies at, and how often. So
// edits that gain little are not made near such a write.
//
//===----------------------------------------------------------------------===//

#include "Judge.h"

#include "../../Analysis/Uses.h"
#include "kerf/Analysis/Contents.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace mlir::kerf;

static bool isBranchYield(Operation *op) {
  return isa<scf::YieldOp>(op) &&
         isa<scf::IfOp, scf::IndexSwitchOp, scf::ExecuteRegionOp>(
             op->getParentOp());
}

/// Whether `write` may have to copy its operand for the sake of `use`.
bool Judge::contests(OpOperand &use, OpOperand &write) {
  Operation *user = use.getOwner(), *writer = write.getOwner();
  if (isBranchYield(user))
    return true;
  if (&use == &write || order.isBefore(user, writer) ||
      (use.get() == write.get() && isSameElementwise(use, write)))
    return false;
  SliceOp insert = SliceOp::get(user);
  SliceOp twin = insert && &use == &insert.getWholeOperand() ? findTwin(insert)
                                                             : SliceOp();
  return !(twin && usesViewOf(write, twin.getPart())) &&
         !(user != writer && insideMutuallyExclusiveRegions(user, writer));
}

/// A write to `version` or to a view of it that may not be done in place.
/// `merged`, a view or an update of it, is taken to be that version too, and
/// the op `ignored` to be gone. Adds the results of the writes to `newer`.
Operation *Judge::findContestedWrite(Value version, Value merged,
                                     Operation *ignored,
                                     SmallVectorImpl<Value> &newer) {
  constexpr unsigned kMaxUses = 64;
  SmallVector<Value, 4> views{version};
  if (merged && getViewedTensor(merged) != version)
    views.push_back(merged);
  // Each write to one of these simply starts from a tensor of its own.
  if (version.getDefiningOp<tensor::EmptyOp>() ||
      (!merged && getUniformElement(version) &&
       (version.hasNUsesOrMore(kMaxUses) ||
        llvm::all_of(version.getUsers(), llvm::IsaPred<linalg::LinalgOp>))))
    return nullptr;
  if (llvm::none_of(views, [&](Value each) { return buffers.isWritten(each); }))
    return nullptr;

  SmallVector<OpOperand *, 8> uses, writes;
  for (unsigned usesLeft = kMaxUses; !views.empty();) {
    for (OpOperand &use : views.pop_back_val().getUses()) {
      BufferUse effect = BufferUse::get(use);
      if (--usesLeft == 0)
        return use.getOwner();
      if (effect.kind == BufferUse::Views &&
          getBufferSource(effect.alias) == &use) {
        views.push_back(effect.alias);
        continue;
      }
      if (effect.kind == BufferUse::Ignores || use.getOwner() == ignored)
        continue;
      uses.push_back(&use);
      if (effect.kind == BufferUse::Writes)
        writes.push_back(&use);
      if (effect.alias)
        newer.push_back(effect.alias);
    }
  }
  for (OpOperand *write : writes)
    if (!isWritable(version) || isRepeatedSince(version, write->getOwner()) ||
        llvm::any_of(uses,
                     [&](OpOperand *use) { return contests(*use, *write); }))
      return write->getOwner();
  return nullptr;
}

static Value getFirstVersion(Value value) {
  constexpr unsigned kMaxLinks = 32;
  for (unsigned i = 0; i < kMaxLinks && getBufferSource(value); ++i)
    value = getBufferSource(value)->get();
  return value;
}

/// Whether the other region of the `scf.if` yields a tensor that `region` uses
/// but does not yield, and `value` is a version of either choice. To one-shot
/// analysis the two are aliases, so a write to one contests the other.
bool Judge::mixesChoices(Region &region, Value value) {
  constexpr unsigned kMaxResults = 8;
  auto branch = dyn_cast<scf::IfOp>(region.getParentOp());
  if (!branch || branch.getNumResults() == 0)
    return false;
  Operation *own = branch.thenYield(), *other = branch.elseYield();
  if (own->getParentRegion() != &region)
    std::swap(own, other);
  auto isInRegion = [&](OpOperand &use) {
    return region.isAncestor(use.getOwner()->getParentRegion());
  };
  Value first = getFirstVersion(value);
  for (auto [here, there] : llvm::zip(
           own->getOperands().take_front(kMaxResults), other->getOperands())) {
    Value mine = getFirstVersion(here), theirs = getFirstVersion(there);
    if (mine != theirs && (first == mine || first == theirs) &&
        (buffers.findUseFrom(there, branch, isInRegion) ||
         buffers.findUseFrom(theirs, branch, isInRegion)))
      return true;
  }
  return false;
}

/// Such a branch, around `value` or around one of its few users.
Operation *Judge::findMixedBranch(Value value) {
  constexpr unsigned kMaxUsers = 8;
  if (!isCautious())
    return nullptr;
  if (mixesChoices(*value.getParentRegion(), value))
    return value.getParentRegion()->getParentOp();
  if (!value.hasNUsesOrMore(kMaxUsers))
    for (Operation *user : value.getUsers())
      if (mixesChoices(*user->getParentRegion(), value))
        return user->getParentOp();
  return nullptr;
}

/// Looks at the version that `value` views, and at a few before and after it.
bool Judge::isUncontested(Value value, Value merged) {
  constexpr unsigned kMaxOlder = 3, kMaxNewer = 4;
  if (!isCautious())
    return true;
  if (Operation *branch = findMixedBranch(merged ? merged : value))
    return object("might move a copy out of the branch", branch);
  Value version = getViewedTensor(value);
  SmallVector<Value> newer, unused;
  Operation *ignored = merged ? merged.getDefiningOp() : nullptr;
  Operation *write = findContestedWrite(version, merged, ignored, newer);
  for (unsigned i = 0; !write && i < kMaxOlder && getBufferSource(version);
       ++i) {
    version = getViewedTensor(getBufferSource(version)->get());
    write = findContestedWrite(version, {}, ignored, unused);
  }
  for (unsigned i = 0; !write && i < kMaxNewer && i < newer.size(); ++i)
    write = findContestedWrite(newer[i], {}, nullptr, newer);
  return !write ||
         object("might move or repeat the copy that is made for the write",
                write);
}

/// One-shot analysis takes the result of a branch for an alias of all that its
/// regions yield. Whether no tensor from outside joins those, if `value`
/// becomes a view of `source`.
bool Judge::staysInBranch(Value value, Value source) {
  Region *region = value.getParentRegion();
  source = getViewedTensor(source);
  if (!isCautious() || region->isAncestor(source.getParentRegion()) ||
      getViewedTensor(value) == source ||
      !isa<scf::IfOp, scf::IndexSwitchOp>(region->getParentOp()))
    return true;
  return !anyLaterUse(value, [&](OpOperand &use) {
    return use.getOwner()->hasTrait<OpTrait::IsTerminator>() &&
           use.getOwner()->getParentRegion() == region &&
           usesViewOf(use, value);
  }) || objectToCopy(source, "a branch would yield it");
}
