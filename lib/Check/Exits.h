//===- Exits.h - What may end a run inside a loop ---------------*- C++ -*-===//

#ifndef KERF_LIB_CHECK_EXITS_H
#define KERF_LIB_CHECK_EXITS_H

#include "mlir/IR/SymbolTable.h"

namespace mlir::kerf::check {

/// How an op may keep later iterations of a loop from running.
enum class Exit : uint8_t {
  None,
  /// By a call that nothing marks as a guard, but that need not return.
  Call,
  /// By an assertion, or by such a call under a condition.
  Guard,
};

class ExitFinder {
public:
  /// Only functions inside `root` are read, since other threads may be changing
  /// the rest.
  explicit ExitFinder(Operation *root) : root(root) {}

  /// The strongest exit in the regions of `op`.
  Exit findIn(Operation *op);

private:
  bool isSureToReturn(Operation *call);

  Operation *root;
  SymbolTableCollection symbols;
  /// Whether each function is sure to return; false while it is being read.
  DenseMap<Operation *, bool> functions;
  unsigned depth = 0;
};

} // namespace mlir::kerf::check

#endif // KERF_LIB_CHECK_EXITS_H
