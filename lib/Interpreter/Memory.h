//===- Memory.h - The buffers of a run --------------------------*- C++ -*-===//

#ifndef KERF_LIB_INTERPRETER_MEMORY_H
#define KERF_LIB_INTERPRETER_MEMORY_H

#include "Races.h"
#include "View.h"
#include "kerf/Interpreter/Interpreter.h"
#include "llvm/ADT/MapVector.h"

namespace mlir::kerf::interpreter {

/// One allocation.
struct Buffer {
  enum class Kind : uint8_t {
    Heap,
    Stack,
    Global,
    /// Allocated by others: an argument, the buffer of a tensor, or what a
    /// function without a body returns. It may be freed, and need not be.
    Foreign,
  };

  Kind kind = Kind::Heap;
  Operation *origin = nullptr;
  Type elementType;
  /// Null once it is freed.
  std::unique_ptr<Storage> cells;
  /// The number that views give to the first of `cells`. It is negative if
  /// strides lead below the base.
  int64_t firstCell = 0;
  /// If not empty, the cells that lie between the elements of an argument.
  std::vector<bool> isGap;
  bool isConstant = false;

  // `Memory` fills in the rest.
  Operation *freedBy = nullptr;
  int64_t bytes = 0;
  uint64_t serial = 0;
  uint64_t birth = 0;
  std::vector<AccessTimes> times;
};

/// Sees each element that a run reads from or writes to memory.
class MemoryObserver {
public:
  virtual ~MemoryObserver() = default;
  /// The run starts, or starts over.
  virtual void start() = 0;
  /// May change what `op` sees.
  virtual void noteRead(Operation *op, Address address, Element &seen) = 0;
  virtual void noteWrite(Operation *op, Address address,
                         const Element &replaced) = 0;
};

/// Keeps the books on allocations.
class Memory {
public:
  std::shared_ptr<Buffer> add(Buffer buffer);
  /// Takes a buffer that is not yet freed.
  void free(Buffer &buffer, Operation *op);
  /// The caller takes over a buffer, so it is no leak.
  void handOver(Buffer &buffer);

  size_t getStackHeight() const { return stack.size(); }
  /// Frees what is on the stack above `height`, if `scope` ends its life.
  void leaveScope(Operation *scope, size_t height) {
    if (stack.size() > height)
      unwindStack(scope, height);
  }

  void noteCopy(int64_t bytes);
  void noteRace(Operation *op) { use.race = use.race ? use.race : op; }
  /// The totals, with all that is on the heap now as leaks.
  MemoryUse getUse() const;

  RaceWatch races;
  MemoryObserver *observer = nullptr;
  /// The memref of each `memref.global` that the run has reached.
  DenseMap<Operation *, RuntimeValue> globals;
  /// Rises with each allocation, free and write.
  uint64_t version = 0;

private:
  void unwindStack(Operation *scope, size_t height);

  MemoryUse use;
  int64_t liveBytes = 0;
  uint64_t numBuffers = 0;
  /// By the op that allocated them. Cells that no view reaches are not kept.
  llvm::MapVector<Operation *, Leak> heap;
  std::vector<std::shared_ptr<Buffer>> stack;
};

} // namespace mlir::kerf::interpreter

#endif // KERF_LIB_INTERPRETER_MEMORY_H
