//===- Scopes.cpp - The order in which functions are planned --------------===//

#include "Scopes.h"

#include "../Buffers/Timeline.h"

using namespace mlir;
using namespace mlir::kerf;

ScopeOrder kerf::orderScopes(Operation *root, Effects &effects) {
  bool followsCalls = effects.getOptions().bufferizeFunctionBoundaries;
  SmallVector<Operation *> found;
  root->walk<WalkOrder::PreOrder>([&](Operation *op) {
    // Upstream leaves the functions of an inner module to a run on that module.
    if (followsCalls && op != root && op->getParentOp() == root &&
        op->hasTrait<OpTrait::SymbolTable>())
      return WalkResult::skip();
    if (op != root && isScope(op))
      found.push_back(op);
    return WalkResult::advance();
  });

  // Each entry says whether the callees of its op have been seen to.
  SmallVector<std::pair<Operation *, bool>> stack = {{root, true}};
  for (Operation *scope : llvm::reverse(found))
    stack.emplace_back(scope, false);
  ScopeOrder order;
  DenseMap<Operation *, bool> isOrdered;
  while (!stack.empty()) {
    auto [op, isReady] = stack.pop_back_val();
    if (isReady) {
      order.scopes.push_back(op);
      isOrdered[op] = true;
      continue;
    }
    if (op->getRegion(0).empty())
      continue;
    auto function = dyn_cast<func::FuncOp>(op);
    if (auto [entry, isNew] = isOrdered.try_emplace(op, false); !isNew) {
      if (!entry->second)
        order.recursive.push_back(function);
      continue;
    }
    stack.emplace_back(op, true);
    if (followsCalls && function)
      op->walk([&](func::CallOp call) {
        stack.emplace_back(effects.getCallee(call), false);
      });
  }
  return order;
}
