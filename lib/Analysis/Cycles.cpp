//===- Cycles.cpp - Code in which a value may depend on itself ------------===//

#include "Cycles.h"

#include "mlir/IR/Builders.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/Dominance.h"
#include "mlir/IR/RegionKindInterface.h"
#include "llvm/ADT/MapVector.h"

using namespace mlir;
using namespace mlir::kerf;

static bool isInOrder(Block &block) {
  for (Operation &op : block)
    for (Operation *user : op.getUsers())
      if (Operation *peer = block.findAncestorOpInBlock(*user);
          peer && !op.isBeforeInBlock(peer))
        return false;
  return true;
}

static void findUnordered(Operation *op, BlockSet &found) {
  for (Region &region : op->getRegions()) {
    DominanceInfo dominance;
    for (Block &block : region) {
      if ((!block.isEntryBlock() && !dominance.isReachableFromEntry(&block)) ||
          (mayBeGraphRegion(region) && !isInOrder(block))) {
        found.insert(&block);
        continue;
      }
      for (Operation &inner : block)
        if (inner.getNumRegions() > 0 &&
            !inner.hasTrait<OpTrait::IsIsolatedFromAbove>())
          findUnordered(&inner, found);
    }
  }
}

BlockSet kerf::findUnorderedBlocks(Operation *scope) {
  BlockSet found;
  findUnordered(scope, found);
  return found;
}

SmallVector<Operation *> kerf::findInnerScopes(Operation *scope) {
  SmallVector<Operation *> inner;
  scope->walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (op == scope || op->getNumRegions() == 0 ||
        !op->hasTrait<OpTrait::IsIsolatedFromAbove>())
      return WalkResult::advance();
    inner.push_back(op);
    return WalkResult::skip();
  });
  return inner;
}

static bool isReasonedAbout(Operation *op) {
  static constexpr StringLiteral kDialects[] = {
      "affine", "arith",  "bufferization", "builtin", "complex",
      "index",  "linalg", "math",          "memref",  "scf",
      "shape",  "tensor", "vector"};
  return llvm::is_contained(kDialects, op->getName().getDialectNamespace());
}

// Takes away the ops that wait for no other. What stays is on or after a cycle.
static Operation *findCycleIn(const BlockSet &blocks) {
  llvm::MapVector<Operation *, unsigned> numAwaited;
  for (Block *block : blocks)
    block->walk([&](Operation *op) {
      if (isReasonedAbout(op))
        numAwaited[op] = 0;
    });
  // An op waits for its operands, and for the ops in its regions.
  auto visitWaiting = [&](Operation *op, auto visit) {
    for (Operation *user : op->getUsers())
      if (numAwaited.contains(user))
        visit(user);
    if (numAwaited.contains(op->getParentOp()))
      visit(op->getParentOp());
  };
  for (Operation *op : llvm::make_first_range(numAwaited))
    visitWaiting(op, [&](Operation *waiting) { ++numAwaited[waiting]; });
  SmallVector<Operation *> ready;
  for (auto [op, count] : numAwaited)
    if (count == 0)
      ready.push_back(op);
  for (size_t next = 0; next < ready.size(); ++next)
    visitWaiting(ready[next], [&](Operation *waiting) {
      if (--numAwaited[waiting] == 0)
        ready.push_back(waiting);
    });
  auto *stuck =
      llvm::find_if(numAwaited, [](auto entry) { return entry.second > 0; });
  return stuck == numAwaited.end() ? nullptr : stuck->first;
}

Operation *kerf::findCycle(Operation *root, bool onlyInGraphs) {
  BlockSet blocks = findUnorderedBlocks(root);
  if (onlyInGraphs)
    blocks.remove_if([](Block *block) { return !block->isEntryBlock(); });
  if (Operation *op = findCycleIn(blocks))
    return op;
  for (Operation *inner : findInnerScopes(root))
    if (Operation *op = findCycle(inner, onlyInGraphs))
      return op;
  return nullptr;
}

bool kerf::mayFollowCycle(Operation *op) {
  for (; op->getParentOp() && !op->hasTrait<OpTrait::IsIsolatedFromAbove>();
       op = op->getParentOp())
    if ((!op->getBlock()->isEntryBlock() ||
         mayBeGraphRegion(*op->getParentRegion())) &&
        findCycleIn(findUnorderedBlocks(op->getParentOp())))
      return true;
  return false;
}

Fence::Fence(const BlockSet &blocks) {
  for (Block *block : blocks) {
    SmallVector<OpOperand *> crossing;
    block->walk([&](Operation *op) {
      for (OpOperand &use : op->getOpOperands()) {
        Block *home = use.get().getParentBlock();
        if (isa<TensorType>(use.get().getType()) && home != block &&
            !block->findAncestorOpInBlock(*home->getParentOp()))
          crossing.push_back(&use);
      }
    });
    OpBuilder builder = OpBuilder::atBlockBegin(block);
    for (OpOperand *use : crossing) {
      Value tensor = use->get();
      Operation *post = UnrealizedConversionCastOp::create(
          builder, tensor.getLoc(), tensor.getType(), tensor);
      posts.insert(post);
      use->set(post->getResult(0));
    }
  }
}

Fence::~Fence() {
  for (Operation *post : posts) {
    post->replaceAllUsesWith(post->getOperands());
    post->erase();
  }
}
