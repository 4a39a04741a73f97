//===- Judge.cpp - What the verdicts on all edits share -------------------===//

#include "Judge.h"

#include "../../Analysis/Uses.h"
#include "../Bytes.h"
#include "UpstreamFaults.h"
#include "mlir/Dialect/Bufferization/IR/BufferizableOpInterface.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

using namespace mlir;
using namespace mlir::kerf;

bool Judge::allows(ArrayRef<Edit> edits) {
  return llvm::all_of(edits, [&](const Edit &edit) {
    return std::visit([&](const auto &each) { return allows(each); }, edit);
  });
}

bool Judge::allows(const edit::AddOps &edit) {
  return options.weighsBytes || edit.count <= 0 || object("would add ops");
}

bool Judge::object(const Twine &reason, Operation *cause) {
  if (onObjection)
    onObjection(reason, cause);
  return false;
}

static std::string describeSize(Type type) {
  auto tensor = dyn_cast<RankedTensorType>(type);
  if (!tensor || !tensor.hasStaticShape() ||
      !tensor.getElementType().isIntOrFloat())
    return "a tensor";
  double amount = llvm::divideCeil(tensor.getElementTypeBitWidth(), 8);
  for (int64_t size : tensor.getShape())
    amount *= double(size);
  return formatBytes(amount);
}

bool Judge::objectToCopy(Value value, const Twine &reason, Operation *cause) {
  return onObjection &&
         object("would copy " + describeSize(value.getType()) + ": " + reason,
                cause);
}

bool Judge::avoidsFaults(Value source, Value value) {
  if (!options.isOneShot)
    return true;
  if (Operation *op = findUnseenAlias(source))
    return object(isa<scf::IndexSwitchOp>(op)
                      ? "bufferization loses track of the switch"
                      : "bufferization would drop what the write leaves",
                  op);
  if (!value || !isa<TensorType>(value.getType()))
    return true;
  if (isRepeatingView(source, indices) && buffers.isWritten(value))
    return object("bufferization would write to a repeated element");
  if (Operation *write = findFalseCover(value); write && !source.hasOneUse())
    return object("bufferization would drop what the write leaves", write);
  Operation *yield = findUnseenYield(value, source);
  return !yield ||
         object("bufferization would lose track of the source", yield);
}

bool kerf::usesViewOf(OpOperand &use, Value value) {
  Value view = use.get(), viewed = getViewedTensor(view);
  while (view != value && view != viewed)
    view = getBufferSource(view)->get();
  return view == value;
}

bool kerf::isYielded(Value value) {
  return anyLaterUse(value, [](OpOperand &use) {
    Operation *user = use.getOwner();
    return user->hasTrait<OpTrait::IsTerminator>() &&
           isa<RegionBranchOpInterface>(user->getParentOp());
  });
}

/// Whether the host's bufferization will let an op write to `tensor`, which is
/// no view. What an op gives that it does not convert is read-only.
bool Judge::isWritable(Value tensor) const {
  using namespace bufferization;
  Operation *op = tensor.getDefiningOp();
  if (!op) {
    auto argument = cast<BlockArgument>(tensor);
    auto function =
        dyn_cast<FunctionOpInterface>(argument.getOwner()->getParentOp());
    if (!function || !argument.getOwner()->isEntryBlock())
      return true;
    auto flag = function.getArgAttrOfType<BoolAttr>(
        argument.getArgNumber(), BufferizationDialect::kWritableAttrName);
    return (!flag || flag.getValue()) &&
           (!options.host || options.host->bufferizeFunctionBoundaries);
  }
  if (op->hasTrait<OpTrait::ConstantLike>() ||
      (options.host && !options.host->isOpAllowed(op)))
    return false;
  if (auto wrapped = dyn_cast<ToTensorOp>(op))
    return wrapped.getWritable();
  if (isa<DestinationStyleOpInterface, CallOpInterface>(op) ||
      isa_and_present<tensor::TensorDialect, scf::SCFDialect,
                      arith::ArithDialect, BufferizationDialect>(
          op->getDialect()))
    return true;
  return op->getName().hasInterface<BufferizableOpInterface>() &&
         !isa<SymbolUserOpInterface>(op);
}

bool Judge::canReuse(Value value, Operation *op,
                     function_ref<bool(OpOperand &)> isExempt) {
  return isWritable(getViewedTensor(value)) &&
         buffers.canReuse(value, op, isExempt);
}

/// Whether `value` is sure to be in the buffer of `ancestor`, of which it is an
/// update, even without `insert` to put it there.
bool Judge::staysInPlace(Value value, Value ancestor, Operation *insert) {
  if (!isUpdateOf(value, ancestor))
    return false;
  for (OpOperand *link; value != ancestor; value = link->get()) {
    link = getBufferSource(value);
    auto conflicts = [&](OpOperand &use) {
      return &use != link && use.getOwner() != insert &&
             !(use.get() == link->get() && isSameElementwise(use, *link));
    };
    if (BufferUse::get(*link).kind == BufferUse::Writes &&
        buffers.findUseFrom(link->get(), link->getOwner(), conflicts))
      return false;
  }
  return true;
}

/// The insert that writes an extract back, or the extract that an insert writes
/// back. Such a pair copies nothing.
SliceOp Judge::findTwin(SliceOp slice) {
  if (!slice || !options.weighsBytes)
    return {};
  if (slice.isExtract())
    return buffers.findPairedInsert(slice);
  if (SliceOp extract = buffers.findPairedExtract(slice))
    return extract;
  // Only a search from the extract goes through branches and while loops.
  return findSibling(slice, [&](SliceOp extract) {
    return buffers.findPairedInsert(extract).getOperation() ==
           slice.getOperation();
  });
}

/// The twin, or else the other of a written extract and a later insert of
/// anything at its box. One-shot analysis lets that write be done in place too.
SliceOp Judge::findMatch(SliceOp slice) {
  if (SliceOp twin = findTwin(slice))
    return twin;
  return findSibling(slice, [&](SliceOp other) {
    auto [extract, insert] =
        slice.isExtract() ? std::pair(slice, other) : std::pair(other, slice);
    return order.isBefore(extract.getOperation(), insert.getOperation()) &&
           buffers.isWritten(extract.getPart());
  });
}

/// A slice of the other kind at the same box of the same tensor, if the judge
/// is cautious. One of the two may have absorbed a cast.
SliceOp Judge::findSibling(SliceOp slice, function_ref<bool(SliceOp)> suits) {
  constexpr unsigned kMaxUses = 8;
  auto findAmongUses = [&](Value whole) -> SliceOp {
    if (whole.hasNUsesOrMore(kMaxUses))
      return {};
    for (OpOperand &use : whole.getUses())
      if (SliceOp other = SliceOp::get(use.getOwner());
          other && other.isExtract() != slice.isExtract() &&
          &use == &other.getWholeOperand() &&
          provesSame(indices.getBox(other), indices.getBox(slice)) &&
          suits(other))
        return other;
    return {};
  };
  if (!slice || !isCautious())
    return {};
  if (SliceOp sibling = findAmongUses(slice.getWhole()))
    return sibling;
  auto cast = slice.getWhole().getDefiningOp<tensor::CastOp>();
  return cast ? findAmongUses(cast.getSource()) : SliceOp();
}
