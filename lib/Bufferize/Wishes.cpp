//===- Wishes.cpp - Where a tensor is bound for ---------------------------===//

#include "Wishes.h"

#include "../Support/IterArg.h"
#include "Pieces.h"
#include "kerf/Analysis/SliceOp.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace mlir::kerf;

bool kerf::isCopyingWrite(Operation *op) {
  return isa<tensor::InsertSliceOp, tensor::ParallelInsertSliceOp,
             bufferization::MaterializeInDestinationOp>(op);
}

Wishes::Wishes(Operation *scope, const Timeline &timeline, Effects &effects)
    : timeline(timeline), effects(effects) {
  visit(scope);
}

void Wishes::visit(Operation *op) {
  for (Region &region : op->getRegions()) {
    for (Block &block : region) {
      for (Operation &inner : llvm::reverse(block)) {
        if (timeline.getInterval(&inner).end == 0)
          continue;
        for (Value result : inner.getResults())
          if (isa<RankedTensorType>(result.getType()))
            find(result);
        visit(&inner);
      }
    }
  }
}

/// Whether the slice `op` does no more than drop unit dimensions.
static bool selectsAll(Operation *op) {
  std::optional<StaticBox> box = getStaticInterior(op);
  return box &&
         SliceOp::get(op).getWholeType().getShape() == ArrayRef(box->sizes);
}

/// The result that `use` becomes if its op updates it in place.
static Value getUpdatedResult(OpOperand &use) {
  Operation *op = use.getOwner();
  if (isa<scf::ForOp>(op))
    return IterArg::get(use).result;
  auto update = dyn_cast<DestinationStyleOpInterface>(op);
  return update && update.isDpsInit(&use) ? update.getTiedOpResult(&use)
                                          : Value();
}

Wish Wishes::follow(OpOperand &use, bool isLast) {
  Operation *user = use.getOwner();
  if (!effects.isKnown(user))
    return {};
  if ((isCopyingWrite(user) && use.getOperandNumber() == 0) ||
      isa<scf::YieldOp>(user))
    return {&use, nullptr};
  if (effects.isView(user) && (!SliceOp::get(user) || selectsAll(user)))
    return {get(user->getResult(0)) ? &use : nullptr,
            get(user->getResult(0)).fussyUser};
  Value updated = isLast ? getUpdatedResult(use) : Value();
  return updated && effects.get(use).reads ? get(updated) : Wish();
}

void Wishes::find(Value tensor) {
  constexpr unsigned kMaxUses = 32;
  Wish wish;
  Operation *fussyUser = nullptr;
  bool isLast = true;
  // The last insert wins, since it tends to be into the largest tensor.
  for (const Timeline::Use &use :
       llvm::reverse(timeline.getUses(tensor).take_back(kMaxUses))) {
    Operation *user = use.operand->getOwner();
    Block *block = isa<tensor::ParallelInsertSliceOp>(user)
                       ? user->getParentOp()->getBlock()
                       : user->getBlock();
    if (!wish && block == tensor.getParentBlock())
      wish = follow(*use.operand, isLast);
    if (isa<tensor::CollapseShapeOp, func::ReturnOp, func::CallOp,
            bufferization::ToBufferOp>(user) &&
        wish.link != use.operand)
      fussyUser = user;
    isLast &= !effects.get(*use.operand).reads;
  }
  if (fussyUser)
    wish.fussyUser = fussyUser;
  if (wish || wish.fussyUser)
    wishes[tensor] = wish;
}
