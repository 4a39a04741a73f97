//===- WriteRun.cpp - Writes whose results are only read in part ----------===//

#include "WriteRun.h"

using namespace mlir;
using namespace mlir::kerf;

/// Whether `op` makes an access, cheaply where that can be.
static bool isAccess(Operation *op, RuleContext &ctx) {
  return SliceOp::get(op) || isa<tensor::ExtractOp, tensor::InsertOp>(op) ||
         Access::get(op, ctx.indices);
}

bool kerf::isSequentialWrite(Operation *op, RuleContext &ctx) {
  return getWrittenTensor(op) && op->getNumResults() == 1 && isAccess(op, ctx);
}

VersionUsers VersionUsers::get(Value version, RuleContext &ctx) {
  VersionUsers users;
  for (OpOperand &use : version.getUses()) {
    Operation *op = use.getOwner();
    if (!users.next && &use == getWrittenTensor(op) &&
        isSequentialWrite(op, ctx))
      users.next = op;
    else if (&use == getReadTensor(op) && isAccess(op, ctx))
      users.reads.push_back(op);
    else if (!isa<tensor::DimOp>(op) && !isUnreadInit(use))
      return {{}, nullptr, true};
  }
  return users;
}

void kerf::visitRun(
    Operation *last, const VersionUsers &lastUsers, RuleContext &ctx,
    function_ref<void(const Access &, ArrayRef<Access>)> visit) {
  auto getAccess = [&](Operation *op) { return *Access::get(op, ctx.indices); };
  VersionUsers users = lastUsers;
  for (Operation *write = last; write;) {
    Operation *previous = getWrittenTensor(write)->get().getDefiningOp();
    VersionUsers earlier = isSequentialWrite(previous, ctx)
                               ? VersionUsers::get(previous->getResult(0), ctx)
                               : VersionUsers();
    visit(getAccess(write), llvm::map_to_vector<1>(users.reads, getAccess));
    users = earlier;
    write = users.isInner() && ctx.isInScope(previous) ? previous : nullptr;
  }
}
