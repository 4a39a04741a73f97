//===- UpstreamFaults.cpp - What bufferization gets wrong -----------------===//

#include "UpstreamFaults.h"

#include "../../Geometry/Coordinates.h"
#include "kerf/Analysis/Buffers.h"
#include "kerf/Analysis/SliceOp.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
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

Operation *kerf::findUnseenAlias(Value source) {
  unsigned usersLeft = 16;
  for (Operation *user : source.getUsers()) {
    auto write = dyn_cast<vector::TransferWriteOp>(user);
    if (write && write.getBase() == source &&
        seemsToCover(write, write.getShapedType()))
      return write;
    if (isa<scf::YieldOp>(user) && isa<scf::IndexSwitchOp>(user->getParentOp()))
      return user->getParentOp();
    if (--usersLeft == 0)
      break;
  }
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
       !region->getParentOfType<scf::WhileOp>() &&
       !region->getParentOfType<scf::IndexSwitchOp>()))
    return nullptr;
  unsigned usesLeft = 256;
  for (SmallVector<Value, 4> views{value}; !views.empty();)
    for (OpOperand &use : views.pop_back_val().getUses()) {
      Operation *user = use.getOwner();
      if (--usesLeft == 0 ||
          (user->hasTrait<OpTrait::IsTerminator>() && losesTrack(user, source)))
        return user;
      if (BufferUse effect = BufferUse::get(use);
          effect.kind == BufferUse::Views)
        views.push_back(effect.alias);
    }
  return nullptr;
}

bool kerf::isReversedView(Value tensor, IndexAnalysis &indices) {
  for (Value viewed = getViewedTensor(tensor); tensor != viewed;
       tensor = getBufferSource(tensor)->get())
    if (SliceOp slice = SliceOp::get(tensor.getDefiningOp());
        slice && runsBackwards(indices.getBox(slice)))
      return true;
  return false;
}
