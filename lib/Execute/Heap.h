//===- Heap.h - Buffers between guard pages ---------------------*- C++ -*-===//

#ifndef KERF_LIB_EXECUTE_HEAP_H
#define KERF_LIB_EXECUTE_HEAP_H

#include "mlir/Support/LLVM.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/DenseMap.h"

#include <random>
#include <vector>

namespace mlir::kerf::execute {

/// Which end of each buffer touches a guard page.
enum class Placement : uint8_t { BeforeGuard, AfterGuard };

/// Gives each buffer pages of its own, and keeps them for later runs.
// NOLINTNEXTLINE(bugprone-random-generator-seed): runs must repeat.
class Heap {
public:
  /// Takes all buffers back. Fresh bytes then depend on `placement` too.
  void reset(Placement placement);

  bool isFull() const;
  /// Null if `size` is too large, which is harmless until the buffer is used.
  char *allocate(size_t size);
  /// Makes later accesses fault. False if `start` is no live buffer.
  bool release(void *start);

  /// Makes later writes fault, if `start` is a live buffer.
  void protect(const void *start);
  bool isProtected(const void *address) const;

  /// Notes that the caller of the compiled code knows of the buffer at `start`.
  void handOver(const void *start);
  /// The live buffers that the caller does not know of.
  size_t countLeaks() const;

  /// Whether nothing wrote to the bytes that share a page with a buffer.
  bool hasIntactCanaries() const;

private:
  struct Buffer {
    MutableArrayRef<char> pages, bytes;
    bool released = false, readOnly = false, handedOver = false;
  };

  Buffer *findLive(const void *start);
  MutableArrayRef<char> takePages(size_t size);

  Placement placement = Placement::BeforeGuard;
  std::minstd_rand random;
  std::vector<Buffer> buffers;
  size_t bytesInUse = 0;
  /// Unused runs of pages, by their size.
  DenseMap<size_t, std::vector<char *>> spare;
};

} // namespace mlir::kerf::execute

#endif // KERF_LIB_EXECUTE_HEAP_H
