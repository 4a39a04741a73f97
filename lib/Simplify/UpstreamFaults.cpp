//===- UpstreamFaults.cpp - What bufferization gets wrong -----------------===//

#include "UpstreamFaults.h"

#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/Matchers.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

using namespace mlir;
using namespace mlir::kerf;

/// Whether bufferization may wrongly take `write` to hide all of a `type`.
static bool seemsToCover(vector::TransferWriteOp write, ShapedType type) {
  if (!type.hasStaticShape() ||
      (!write.getMask() && write.getPermutationMap().isIdentity()))
    return false;
  for (auto [size, lanes] :
       llvm::zip(type.getShape(), write.getVectorType().getShape()))
    if (size > lanes)
      return false;
  return true;
}

/// The op at which bufferization goes wrong if `source` gets more readers.
static Operation *findUnseenAlias(Value source) {
  unsigned usersLeft = 16;
  for (Operation *user : source.getUsers()) {
    auto write = dyn_cast<vector::TransferWriteOp>(user);
    if (write && write.getBase() == source &&
        seemsToCover(write, write.getShapedType()))
      return write;
    if (--usersLeft == 0)
      break;
  }
  return getViewedTensor(source).getDefiningOp<scf::IndexSwitchOp>();
}

LogicalResult kerf::checkAliasesAreSeen(RuleContext &ctx, Value source) {
  Operation *op = findUnseenAlias(source);
  if (!op)
    return success();
  return ctx.decline(isa<scf::IndexSwitchOp>(op)
                         ? "bufferization loses track of the switch"
                         : "bufferization would drop what the write leaves",
                     op);
}

/// Whether bufferization may write into `source` if `terminator` hands it on.
static bool losesTrack(Operation *terminator, Value source) {
  Operation *parent = terminator->getParentOp();
  if (matchPattern(source, m_Constant())) {
    auto function = dyn_cast<FunctionOpInterface>(parent);
    return function ? !function.isPublic()
                    : isa<scf::ForOp, scf::WhileOp, scf::IndexSwitchOp>(parent);
  }
  return isa<scf::WhileOp, scf::IndexSwitchOp>(parent) &&
         isa<scf::YieldOp>(terminator) &&
         !parent->isAncestor(source.getParentRegion()->getParentOp());
}

/// The op at which it goes wrong if `value` becomes a view of `source`.
static Operation *findUnseenYield(Value value, Value source) {
  if (!isa<TensorType>(value.getType()))
    return nullptr;
  source = getViewedTensor(source);
  Region *region = value.getParentRegion();
  if (source == getViewedTensor(value) ||
      (!matchPattern(source, m_Constant()) &&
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

LogicalResult kerf::checkYield(RuleContext &ctx, Value value, Value source) {
  if (Operation *op = findUnseenYield(value, source))
    return ctx.decline("bufferization would lose track of the source", op);
  return success();
}

bool kerf::misleadsBufferization(Value value, Value source) {
  return findUnseenAlias(source) || findUnseenYield(value, source);
}

LogicalResult kerf::checkRefineDestination(RuleContext &ctx,
                                           vector::TransferWriteOp write,
                                           RankedTensorType type) {
  if (seemsToCover(write, type))
    return ctx.decline("bufferization would drop what the write leaves");
  return success();
}
