//===- UpstreamFaults.cpp - What bufferization gets wrong -----------------===//

#include "UpstreamFaults.h"

#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/Matchers.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

using namespace mlir;
using namespace mlir::kerf;

LogicalResult kerf::checkAliasesAreSeen(RuleContext &ctx, Value source) {
  if (auto choice = getViewedTensor(source).getDefiningOp<scf::IndexSwitchOp>())
    return ctx.decline("bufferization loses track of the switch", choice);
  return success();
}

/// Whether bufferization may write into `source` if `terminator` hands it on.
static bool losesTrack(Operation *terminator, Value source) {
  Operation *parent = terminator->getParentOp();
  if (matchPattern(source, m_Constant())) {
    auto function = dyn_cast<FunctionOpInterface>(parent);
    return function ? !function.isPublic()
                    : isa<scf::ForOp, scf::WhileOp, scf::IndexSwitchOp>(parent);
  }
  return isa<scf::WhileOp>(parent) && isa<scf::YieldOp>(terminator) &&
         !parent->isAncestor(source.getParentRegion()->getParentOp());
}

LogicalResult kerf::checkYield(RuleContext &ctx, Value value, Value source) {
  if (!isa<TensorType>(value.getType()))
    return success();
  source = getViewedTensor(source);
  if (source == getViewedTensor(value) ||
      (!matchPattern(source, m_Constant()) &&
       !value.getParentRegion()->getParentOfType<scf::WhileOp>()))
    return success();
  unsigned usesLeft = 256;
  for (SmallVector<Value, 4> views{value}; !views.empty();)
    for (OpOperand &use : views.pop_back_val().getUses()) {
      Operation *user = use.getOwner();
      if (--usesLeft == 0 ||
          (user->hasTrait<OpTrait::IsTerminator>() && losesTrack(user, source)))
        return ctx.decline("bufferization would lose track of the source",
                           user);
      if (BufferUse effect = BufferUse::get(use);
          effect.kind == BufferUse::Views)
        views.push_back(effect.alias);
    }
  return success();
}

LogicalResult kerf::checkRefineDestination(RuleContext &ctx,
                                           vector::TransferWriteOp write,
                                           RankedTensorType type) {
  if (!type.hasStaticShape() ||
      (!write.getMask() && write.getPermutationMap().isIdentity()))
    return success();
  for (auto [size, lanes] :
       llvm::zip(type.getShape(), write.getVectorType().getShape()))
    if (size > lanes)
      return success();
  return ctx.decline("bufferization would drop what the write leaves");
}
