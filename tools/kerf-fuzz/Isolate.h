//===- Isolate.h - Survive a pass that crashes or hangs ---------*- C++ -*-===//

#ifndef KERF_TOOLS_KERF_FUZZ_ISOLATE_H
#define KERF_TOOLS_KERF_FUZZ_ISOLATE_H

#include "mlir/Support/LLVM.h"

#include <type_traits>

namespace mlir::kerf::fuzz {

enum class Ending : uint8_t { Returned, Crashed, TimedOut };

/// Runs `work` in a child process, and waits for it.
Ending runIsolated(function_ref<void()> work, bool silent);

/// Ends the calling child once it has used `seconds` more of CPU time.
void limitTime(unsigned seconds);

/// Drops what goes to standard error for as long as it lives.
class Silence {
public:
  Silence();
  Silence(const Silence &) = delete;
  ~Silence();

private:
  int saved;
};

/// Zeroed memory that stays shared with later children.
void *allocateShared(size_t bytes);

template <typename T>
T &makeShared() {
  static_assert(std::is_trivially_copyable_v<T>);
  return *new (allocateShared(sizeof(T))) T();
}

} // namespace mlir::kerf::fuzz

#endif // KERF_TOOLS_KERF_FUZZ_ISOLATE_H
