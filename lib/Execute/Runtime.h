//===- Runtime.h - What compiled code calls, and how it ends ----*- C++ -*-===//

#ifndef KERF_LIB_EXECUTE_RUNTIME_H
#define KERF_LIB_EXECUTE_RUNTIME_H

#include "Execute.h"
#include "Heap.h"

namespace mlir::kerf::execute {

/// `void (const char *callee, const uint64_t *operands, uint64_t count,
/// uint64_t returns)`, which stands in for each function without a body.
inline constexpr StringLiteral kEventFunction = "kerf.event";

struct RuntimeFunction {
  StringLiteral name;
  void (*address)();
};

/// These take the place of the C library's functions of the same names.
ArrayRef<RuntimeFunction> getRuntimeFunctions();

/// Calls `work` on an empty heap, and writes its events and ending to
/// `behavior`. It may be left at any point, so it must own nothing.
void watch(Placement placement, Behavior &behavior, function_ref<void()> work);

// For use under `watch`.

Heap &getHeap();
char *allocateBuffer(size_t size);
[[noreturn]] void stop(Behavior::Ending ending, const char *reason);

} // namespace mlir::kerf::execute

#endif // KERF_LIB_EXECUTE_RUNTIME_H
