//===- Hoisting.cpp - Allocations that a loop cannot just reuse -----------===//

#include "Hoisting.h"

#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/PatternMatch.h"

using namespace mlir;
using namespace mlir::kerf;

static SmallVector<Value> swapPairs(ValueRange values) {
  SmallVector<Value> swapped;
  for (size_t i = 0; i < values.size(); ++i)
    swapped.push_back(values[i ^ 1]);
  return swapped;
}

static Operation *carrySwapped(RewriterBase &rewriter, scf::WhileOp loop,
                               ValueRange pairs) {
  auto addTo = [&](Block *block, bool swaps) {
    SmallVector<Value> added;
    for (Value buffer : pairs)
      added.push_back(block->addArgument(buffer.getType(), buffer.getLoc()));
    Operation *end = block->getTerminator();
    end->insertOperands(end->getNumOperands(),
                        swaps ? swapPairs(added) : added);
  };
  addTo(loop.getBeforeBody(), /*swaps=*/false);
  addTo(loop.getAfterBody(), /*swaps=*/true);
  SmallVector<Value> inits(loop.getInits());
  llvm::append_range(inits, pairs);
  auto wider = scf::WhileOp::create(rewriter, loop.getLoc(),
                                    loop.getAfter().getArgumentTypes(), inits);
  wider.getBefore().takeBody(loop.getBefore());
  wider.getAfter().takeBody(loop.getAfter());
  rewriter.replaceOp(loop, wider.getResults().drop_back(pairs.size()));
  return wider;
}

void kerf::takeTurns(Operation *loop, ArrayRef<memref::AllocOp> allocs) {
  IRRewriter rewriter(loop);
  SmallVector<Value> pairs;
  for (memref::AllocOp alloc : allocs)
    pairs.append({rewriter.clone(*alloc)->getResult(0),
                  rewriter.clone(*alloc)->getResult(0)});
  DictionaryAttr attributes = loop->getDiscardableAttrDictionary();
  if (auto open = dyn_cast<scf::WhileOp>(loop))
    loop = carrySwapped(rewriter, open, pairs);
  else
    loop = *cast<LoopLikeOpInterface>(loop).replaceWithAdditionalYields(
        rewriter, pairs, /*replaceInitOperandUsesInLoop=*/false,
        [](OpBuilder &, Location, ArrayRef<BlockArgument> added) {
          return swapPairs(added);
        });
  loop->setDiscardableAttrs(attributes);
  for (auto [number, alloc] : llvm::enumerate(allocs)) {
    Region *region = alloc->getParentRegion();
    while (region->getParentOp() != loop)
      region = region->getParentRegion();
    rewriter.replaceOp(
        alloc, region->getArguments().take_back(pairs.size())[2 * number]);
  }
}

LogicalResult kerf::promoteScalar(memref::AllocOp alloc) {
  MemRefType type = alloc.getType();
  auto users = llvm::to_vector(alloc->getUsers());
  if (!type.hasStaticShape() || type.getNumElements() != 1 ||
      !llvm::all_of(users, [&](Operation *user) {
        return user->getBlock() == alloc->getBlock() &&
               isa<memref::LoadOp, memref::StoreOp, memref::DeallocOp>(user) &&
               (!isa<memref::StoreOp>(user) || user->getOperand(0) != alloc);
      }))
    return failure();
  llvm::sort(users, std::mem_fn(&Operation::isBeforeInBlock));
  if (!users.empty() && !isa<memref::StoreOp>(users.front()))
    return failure();
  Value stored;
  for (Operation *user : users) {
    if (isa<memref::StoreOp>(user))
      stored = user->getOperand(0);
    else if (isa<memref::LoadOp>(user))
      user->getResult(0).replaceAllUsesWith(stored);
    user->erase();
  }
  alloc->erase();
  return success();
}
