//===- UpstreamFaults.cpp - What bufferization gets wrong -----------------===//

#include "UpstreamFaults.h"

#include "../../Geometry/Coordinates.h"
#include "kerf/Analysis/Buffers.h"
#include "kerf/Analysis/SliceOp.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/Matchers.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

using namespace mlir;
using namespace mlir::kerf;

bool kerf::seemsToCover(vector::TransferWriteOp write, ShapedType type) {
  if (!type.hasStaticShape() ||
      (!write.getMask() && write.getPermutationMap().isIdentity()))
    return false;
  for (auto [size, lanes] :
       llvm::zip(type.getShape(), write.getVectorType().getShape()))
    if (size > lanes)
      return false;
  return true;
}

/// Looks at the first few users only.
static Operation *findUser(Value value, function_ref<bool(Operation *)> found) {
  unsigned usersLeft = 16;
  for (Operation *user : value.getUsers()) {
    if (found(user))
      return user;
    if (--usersLeft == 0)
      break;
  }
  return nullptr;
}

Operation *kerf::findFalseCover(Value tensor) {
  return findUser(tensor, [&](Operation *user) {
    auto write = dyn_cast<vector::TransferWriteOp>(user);
    return write && write.getBase() == tensor &&
           seemsToCover(write, write.getShapedType());
  });
}

bool kerf::isSwitchYield(Operation *op) {
  return isa<scf::YieldOp>(op) && isa<scf::IndexSwitchOp>(op->getParentOp());
}

Operation *kerf::findUnseenAlias(Value source) {
  if (Operation *write = findFalseCover(source))
    return write;
  if (Operation *yield = findUser(source, isSwitchYield))
    return yield->getParentOp();
  return getViewedTensor(source).getDefiningOp<scf::IndexSwitchOp>();
}

/// Whether bufferization goes wrong if `terminator` hands `source` on.
static bool losesTrack(Operation *terminator, Value source) {
  Operation *parent = terminator->getParentOp();
  // This one is refused, for a conflict that is none.
  if (source.getDefiningOp<bufferization::MaterializeInDestinationOp>())
    return isa<scf::IfOp>(parent);
  if (isa<scf::IndexSwitchOp>(parent))
    return true;
  if (matchPattern(source, m_Constant())) {
    auto function = dyn_cast<FunctionOpInterface>(parent);
    return function ? !function.isPublic()
                    : isa<scf::ForOp, scf::WhileOp>(parent);
  }
  return isa<scf::WhileOp>(parent) && isa<scf::YieldOp>(terminator) &&
         !parent->isAncestor(source.getParentRegion()->getParentOp());
}

Operation *kerf::findUnseenYield(Value value, Value source) {
  if (!isa<TensorType>(value.getType()))
    return nullptr;
  source = getViewedTensor(source);
  Region *region = value.getParentRegion();
  if (source == getViewedTensor(value) ||
      (!matchPattern(source, m_Constant()) &&
       !source.getDefiningOp<bufferization::MaterializeInDestinationOp>() &&
       !isa<scf::ForallOp>(source.getParentRegion()->getParentOp()) &&
       !region->getParentOfType<scf::WhileOp>() &&
       !region->getParentOfType<scf::IndexSwitchOp>()))
    return nullptr;
  unsigned usesLeft = 256;
  for (SmallVector<Value, 4> views{value}; !views.empty();)
    for (OpOperand &use : views.pop_back_val().getUses()) {
      Operation *user = use.getOwner();
      if (--usesLeft == 0 || readsOtherOutput(user, source) ||
          (user->hasTrait<OpTrait::IsTerminator>() && losesTrack(user, source)))
        return user;
      if (BufferUse effect = BufferUse::get(use);
          effect.kind == BufferUse::Views)
        views.push_back(effect.alias);
    }
  return nullptr;
}

static bool comesThrough(Value tensor, IndexAnalysis &indices,
                         function_ref<bool(BoxRef)> isSought) {
  for (Value viewed = getViewedTensor(tensor); tensor != viewed;
       tensor = getBufferSource(tensor)->get())
    if (SliceOp slice = SliceOp::get(tensor.getDefiningOp());
        slice && isSought(indices.getBox(slice)))
      return true;
  return false;
}

bool kerf::isReversedView(Value tensor, IndexAnalysis &indices) {
  return comesThrough(tensor, indices, runsBackwards);
}

bool kerf::isRepeatingView(Value tensor, IndexAnalysis &indices) {
  return comesThrough(tensor, indices, [](BoxRef box) {
    return llvm::any_of(
        box, [](Span span) { return span.stride == 0 && span.size != 1; });
  });
}

bool kerf::readsOtherOutput(Operation *op, Value source) {
  auto insert = dyn_cast<tensor::ParallelInsertSliceOp>(op);
  auto output = dyn_cast<BlockArgument>(getViewedTensor(source));
  return insert && output && output != insert.getDest() &&
         output.getOwner() == op->getParentOp()->getBlock();
}
