//===- Buffers.cpp - The reads and writes that would force a copy ---------===//

#include "kerf/Analysis/Buffers.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

using namespace mlir;
using namespace mlir::kerf;

/// How many uses a search looks at before it assumes the worst.
static constexpr unsigned kMaxUses = 256;
static constexpr unsigned kUsesWorthCaching = 24;
/// How far back a search goes. A version that old is not written again.
static constexpr unsigned kMaxOlderVersions = 32;

/// Calls `visit` on the uses of `value` and of its views, until it says false.
static void
visitUsesOfViews(Value value,
                 function_ref<bool(OpOperand &, BufferUse::Kind)> visit) {
  SmallVector<Value, 8> worklist{value};
  SmallPtrSet<Value, 4> choices;
  while (!worklist.empty()) {
    for (OpOperand &use : worklist.pop_back_val().getUses()) {
      BufferUse effect = BufferUse::get(use);
      if (!visit(use, effect.kind))
        return;
      if (effect.kind == BufferUse::Views &&
          (!isa<scf::YieldOp, arith::SelectOp>(use.getOwner()) ||
           choices.insert(effect.alias).second))
        worklist.push_back(effect.alias);
    }
  }
}

/// Whether `value` or a view of it is written; none if they have many uses.
static std::optional<bool> isWrittenNearby(Value value) {
  std::optional<bool> isWritten = false;
  unsigned usesLeft = kUsesWorthCaching;
  visitUsesOfViews(value, [&](OpOperand &, BufferUse::Kind kind) {
    if (kind == BufferUse::Writes)
      isWritten = true;
    else if (--usesLeft == 0)
      isWritten.reset();
    return isWritten == false;
  });
  return isWritten;
}

ArrayRef<OpOperand *> Buffers::getWriters(Value value) {
  if (auto found = cachedWriters.find(value); found != cachedWriters.end())
    return found->second;
  scratch.clear();
  unsigned numUses = 0;
  visitUsesOfViews(value, [&](OpOperand &use, BufferUse::Kind kind) {
    ++numUses;
    if (kind == BufferUse::Writes)
      scratch.push_back(&use);
    return true;
  });
  if (numUses > kUsesWorthCaching && getViewedTensor(value) == value) {
    cachedWriters[value] = scratch;
    opsInCache.insert(value.getDefiningOp());
    for (OpOperand *writer : scratch)
      opsInCache.insert(writer->getOwner());
  }
  return scratch;
}

void Buffers::notifyChanged(Operation *op) {
  if (cachedWriters.empty() ||
      (op->hasTrait<OpTrait::ReturnLike>() && !isa<scf::YieldOp>(op)))
    return;
  auto bringsWriter = [&](OpOperand &operand) {
    if (!isa<TensorType>(operand.get().getType()))
      return false;
    BufferUse effect = BufferUse::get(operand);
    if (effect.kind == BufferUse::Views)
      return std::exchange(changingView, {}) !=
                 std::pair(op, getViewedTensor(effect.alias)) &&
             isWrittenNearby(effect.alias) != false;
    return effect.kind == BufferUse::Writes &&
           cachedWriters.contains(getViewedTensor(operand.get()));
  };
  if (isa<RegionBranchOpInterface>(op) || op->getNumOperands() > kMaxUses ||
      opsInCache.contains(op) ||
      llvm::any_of(op->getOpOperands(), bringsWriter)) {
    cachedWriters.clear();
    opsInCache.clear();
  }
}

bool Buffers::isWritten(Value value) {
  std::optional<bool> isWritten = isWrittenNearby(value);
  return isWritten ? *isWritten : !getWriters(getViewedTensor(value)).empty();
}

void Buffers::notifyChanging(Operation *op) {
  if (!cachedWriters.empty() && op->getNumResults() == 1 &&
      getViewedTensor(op->getResult(0)) != op->getResult(0))
    changingView = {op, getViewedTensor(op->getResult(0))};
}

/// Appends the tensors whose buffer `value` may have taken over.
static void appendOlderVersions(Value value, SmallVectorImpl<Value> &list) {
  if (OpOperand *source = getBufferSource(value))
    return list.push_back(source->get());
  if (auto select = value.getDefiningOp<arith::SelectOp>())
    return list.append({select.getTrueValue(), select.getFalseValue()});
  if (auto branch = value.getDefiningOp<scf::IfOp>())
    for (scf::YieldOp yield : {branch.thenYield(), branch.elseYield()})
      list.push_back(yield.getOperand(cast<OpResult>(value).getResultNumber()));
}

Operation *Buffers::findOverwrite(Value value, Operation *from,
                                  function_ref<bool(OpOperand &)> matters,
                                  Value oldest) {
  if (oldest)
    oldest = getViewedTensor(oldest);
  SmallVector<Value, 4> older{value}, newer;
  SmallPtrSet<Value, 8> seen;
  unsigned usesLeft = kMaxUses, olderLeft = kMaxOlderVersions;
  while (!newer.empty() || (!older.empty() && olderLeft-- > 0)) {
    bool isOlder = newer.empty();
    Value version = getViewedTensor((isOlder ? older : newer).pop_back_val());
    if (isOlder && version != oldest)
      appendOlderVersions(version, older);
    if (!seen.insert(version).second)
      continue;
    for (OpOperand *write : Writers(getWriters(version).take_front(usesLeft))) {
      Operation *op = write->getOwner();
      if (--usesLeft == 0)
        return from;
      Value alias = BufferUse::get(*write).alias;
      if (alias && seen.contains(alias))
        continue;
      if (op != from && !order.isBefore(op, from)) {
        if (matters(*write))
          return op;
      } else if (alias) {
        newer.push_back(alias);
      }
    }
  }
  return nullptr;
}

bool Buffers::isLiveAt(Value value, Operation *op, Operation *from) {
  return anyLaterUse(value, [&](OpOperand &use) {
    Operation *user = from->getBlock()->findAncestorOpInBlock(*use.getOwner());
    return !order.isBefore(user ? user : use.getOwner(), op);
  });
}

Operation *Buffers::findUseFrom(Value value, Operation *begin,
                                function_ref<bool(OpOperand &)> matters) {
  Operation *found = nullptr;
  unsigned usesLeft = kMaxUses;
  visitUsesOfViews(
      getViewedTensor(value), [&](OpOperand &use, BufferUse::Kind kind) {
        if (--usesLeft == 0)
          found = begin;
        else if (kind != BufferUse::Ignores && kind != BufferUse::Views &&
                 !order.isBefore(use.getOwner(), begin) && matters(use))
          found = use.getOwner();
        return !found;
      });
  return found;
}

static bool isWritable(Value tensor) {
  if (auto argument = dyn_cast<BlockArgument>(tensor)) {
    Operation *parent = argument.getOwner()->getParentOp();
    auto function = dyn_cast<FunctionOpInterface>(parent);
    if (!function || !argument.getOwner()->isEntryBlock())
      return true;
    auto flag = function.getArgAttrOfType<BoolAttr>(
        argument.getArgNumber(),
        bufferization::BufferizationDialect::kWritableAttrName);
    return !flag || flag.getValue();
  }
  Operation *op = tensor.getDefiningOp();
  if (auto wrapped = dyn_cast<bufferization::ToTensorOp>(op))
    return wrapped.getWritable();
  return !op->hasTrait<OpTrait::ConstantLike>() &&
         !isa<scf::IfOp, arith::SelectOp, CallOpInterface,
              SymbolUserOpInterface>(op);
}

bool Buffers::canReuse(Value value, Operation *op,
                       function_ref<bool(OpOperand &)> isExempt) {
  Value viewed = getViewedTensor(value);
  return isWritable(viewed) && !isRepeatedSince(viewed, op) &&
         !findUseFrom(value, op,
                      [&](OpOperand &use) { return !isExempt(use); });
}

bool Buffers::arePaired(SliceOp extract, SliceOp insert) {
  return succeeded(verifyCompatibleShape(extract.getWholeType(),
                                         insert.getWholeType())) &&
         provesSame(indices.getBox(extract), indices.getBox(insert));
}

/// Whether the two may be versions of one tensor.
static bool mayShareBuffer(Value lhs, Value rhs) {
  auto getFirstVersion = [](Value value) {
    for (unsigned i = 0; i < kMaxUses; ++i) {
      OpOperand *source = getBufferSource(value);
      if (!source)
        return value;
      value = source->get();
    }
    return Value();
  };
  if (lhs == rhs)
    return true;
  Value first = getFirstVersion(lhs), second = getFirstVersion(rhs);
  return !first || !second || first == second;
}

SliceOp Buffers::findPairedExtract(SliceOp insert) {
  Value value = insert.getPart();
  for (unsigned i = 0; i < kMaxUses; ++i) {
    OpOperand *source = getBufferSource(value);
    if (!source)
      break;
    SliceOp slice = SliceOp::get(source->getOwner());
    if (slice && slice.isExtract() && arePaired(slice, insert) &&
        mayShareBuffer(slice.getWhole(), insert.getWhole()))
      return slice;
    value = source->get();
  }
  return {};
}

SliceOp Buffers::findPairedInsert(SliceOp extract) {
  SliceOp paired;
  anyLaterUse(extract.getPart(), [&](OpOperand &use) {
    SliceOp slice = SliceOp::get(use.getOwner());
    // Of several, take the last, whatever the order of the use lists.
    if (slice && !slice.isExtract() && use.getOperandNumber() == 0 &&
        (!paired || order.isBefore(paired.getOperation(), use.getOwner())) &&
        arePaired(extract, slice) &&
        mayShareBuffer(extract.getWhole(), slice.getWhole()))
      paired = slice;
    return false;
  });
  return paired;
}
