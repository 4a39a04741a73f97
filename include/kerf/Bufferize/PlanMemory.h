//===- PlanMemory.h - Packs temporaries into arenas -------------*- C++ -*-===//

#ifndef KERF_BUFFERIZE_PLANMEMORY_H
#define KERF_BUFFERIZE_PLANMEMORY_H

#include "mlir/IR/Operation.h"

namespace mlir::kerf {

struct PlanMemoryOptions {
  /// Whether a function takes its arenas as its last arguments, in place of
  /// allocating them. A caller in the module gives it part of its own.
  bool arenaArgument = false;
  /// The most bytes that one arena may have.
  std::optional<uint64_t> budget = std::nullopt;
};

/// Replaces each `memref.alloc` in the functions of `root` by a view of one
/// arena for each function and memory space. One that escapes, or has no bound
/// on its size, stays, with a remark in the category `kerf-plan-memory`. An
/// arena is freed if a buffer in it was.
///
/// `root` is a function, or holds functions. Calls are followed only inside it.
/// The `arith` dialect must be loaded. After an error, `root` may be planned in
/// part, and is still valid.
LogicalResult planMemory(Operation *root,
                         const PlanMemoryOptions &options = {});

} // namespace mlir::kerf

#endif // KERF_BUFFERIZE_PLANMEMORY_H
