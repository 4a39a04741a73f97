//===- BufferMutations.cpp - Make one of a bufferizer's mistakes ----------===//

#include "Mutations.h"

#include "Support/Compat.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "mlir/Interfaces/ViewLikeInterface.h"

using namespace mlir;

using Random = std::mt19937_64;

static bool eraseCopy(Operation *op, Random &) {
  if (!isa<memref::CopyOp>(op))
    return false;
  op->erase();
  return true;
}

static void eraseFrees(Value buffer) {
  for (Operation *user : llvm::to_vector(buffer.getUsers()))
    if (isa<memref::DeallocOp>(user))
      user->erase();
}

/// Has an earlier memref of the same type serve for an allocation.
static bool mergeBuffers(Operation *op, Random &random) {
  auto alloc = dyn_cast<memref::AllocOp>(op);
  if (!alloc || alloc->use_empty())
    return false;
  SmallVector<Value> others = kerf::mutate::findSubstitutes(
      alloc, op, op->getParentOfType<FunctionOpInterface>());
  if (others.empty())
    return false;
  eraseFrees(alloc);
  alloc.replaceAllUsesWith(others[random() % others.size()]);
  alloc.erase();
  return true;
}

/// Gives the views of `view` the layouts that follow from its own.
static void updateLayouts(Value view) {
  for (Operation *user : view.getUsers()) {
    auto subview = dyn_cast<memref::SubViewOp>(user);
    if (!subview)
      continue;
    subview.getResult().setType(memref::SubViewOp::inferRankReducedResultType(
        subview.getType().getShape(), subview.getSourceType(),
        subview.getMixedOffsets(), subview.getMixedSizes(),
        subview.getMixedStrides()));
    updateLayouts(subview);
  }
}

/// Moves a subview by one along an axis, or a range of an arena by 8 bytes.
static bool moveView(Operation *op, Random &random) {
  OpBuilder builder(op);
  int64_t step = random() % 2 ? 1 : -1;
  auto shift = [&](Value offset, int64_t distance) -> Value {
    return arith::AddIOp::create(builder, op->getLoc(), offset,
                                 kerf::compat::create<arith::ConstantIndexOp>(
                                     builder, op->getLoc(), distance));
  };
  if (auto range = dyn_cast<memref::ViewOp>(op)) {
    range.getByteShiftMutable().set(shift(range.getByteShift(), 8 * step));
    return true;
  }
  auto subview = dyn_cast<memref::SubViewOp>(op);
  if (!subview || subview.getStaticOffsets().empty() || op->use_empty())
    return false;
  SmallVector<int64_t> offsets(subview.getStaticOffsets());
  size_t axis = random() % offsets.size();
  if (subview.isDynamicOffset(axis)) {
    OpOperand &offset = op->getOpOperand(subview.getIndexOfDynamicOffset(axis));
    offset.set(shift(offset.get(), step));
    return true;
  }
  offsets[axis] += offsets[axis] == 0 ? 1 : step;
  subview.setStaticOffsets(offsets);
  updateLayouts(subview.getSource());
  return true;
}

/// The ops of `block` that use `buffer` or a view of it, at any depth.
static void findUsers(Value buffer, Block &block,
                      SetVector<Operation *> &users) {
  for (Operation *user : buffer.getUsers()) {
    if (Operation *outer = block.findAncestorOpInBlock(*user))
      users.insert(outer);
    if (isa<ViewLikeOpInterface>(user))
      findUsers(user->getResult(0), block, users);
  }
}

/// Frees an allocation just before or after one of its uses.
static bool freeEarly(Operation *op, Random &random) {
  auto alloc = dyn_cast<memref::AllocOp>(op);
  if (!alloc)
    return false;
  SetVector<Operation *> users;
  findUsers(alloc, *op->getBlock(), users);
  users.remove_if(llvm::IsaPred<memref::DeallocOp>);
  if (users.empty())
    return false;
  eraseFrees(alloc);
  Operation *user = users[random() % users.size()];
  OpBuilder builder(random() % 2 && user->getNextNode() ? user->getNextNode()
                                                        : user);
  memref::DeallocOp::create(builder, op->getLoc(), alloc);
  return true;
}

bool mlir::kerf::mutate::mutateBuffers(Operation *function, Random &random) {
  static constexpr std::array mutations = {eraseCopy, mergeBuffers, moveView,
                                           freeEarly};
  return mutateAnyOp(function, mutations[random() % mutations.size()], random);
}
