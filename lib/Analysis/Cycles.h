//===- Cycles.h - Code in which a value may depend on itself ----*- C++ -*-===//
//
// Dominance is not checked in graph regions, nor in blocks that nothing
// reaches. Kerf's analyses and upstream's folders would not end on a cycle.
//
//===----------------------------------------------------------------------===//

#ifndef KERF_LIB_ANALYSIS_CYCLES_H
#define KERF_LIB_ANALYSIS_CYCLES_H

#include "mlir/IR/Operation.h"
#include "llvm/ADT/SetVector.h"

namespace mlir::kerf {

using BlockSet = llvm::SmallSetVector<Block *, 4>;

/// The outermost blocks in `scope` that nothing reaches, or that hold a use
/// before its definition. It does not look into other ops that are isolated
/// from above.
BlockSet findUnorderedBlocks(Operation *scope);

/// The outermost ops in `scope` that are isolated from above.
SmallVector<Operation *> findInnerScopes(Operation *scope);

/// An op in `root`, at any depth, that is on or after a use-def cycle of the
/// dialects that Kerf reasons about. A cycle through a foreign op, such as a
/// register, is none. With `onlyInGraphs`, neither is one that nothing reaches.
Operation *findCycle(Operation *root, bool onlyInGraphs = false);

/// Whether such a cycle may be reached from the operands of `op`.
bool mayFollowCycle(Operation *op);

/// While this lives, the tensors that `blocks` take from outside have one
/// opaque user in place of theirs, so that no search of uses enters them.
class Fence {
public:
  explicit Fence(const BlockSet &blocks);
  Fence(const Fence &) = delete;
  ~Fence();

  /// Must be called before `op` is erased.
  void forget(Operation *op) { posts.erase(op); }

private:
  SmallPtrSet<Operation *, 2> posts;
};

} // namespace mlir::kerf

#endif // KERF_LIB_ANALYSIS_CYCLES_H
