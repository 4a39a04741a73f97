//===- Races.h - Iterations that meet in memory -----------------*- C++ -*-===//

// Iterations run one after another, and a clock ticks as each starts. An
// earlier access is concurrent if its time lies in a parallel loop that is
// still running, but before the current iteration of that loop.
//
// A write may show that a read which is already over took part in a race. The
// whole run is then repeated, with that known from the start.

#ifndef KERF_LIB_INTERPRETER_RACES_H
#define KERF_LIB_INTERPRETER_RACES_H

#include "mlir/Support/LLVM.h"
#include "llvm/ADT/AddressRanges.h"
#include "llvm/ADT/DenseMap.h"

namespace mlir::kerf::interpreter {
struct Buffer;

/// When an element was read and written. An access that is still concurrent is
/// not replaced by a later one.
struct AccessTimes {
  uint64_t read = 0, write = 0;
};

/// The serial number of a buffer, and the number of an element in it.
using Address = std::pair<uint64_t, int64_t>;

/// The times at which a read of each element races with a later write.
using EarlyReads = DenseMap<Address, llvm::AddressRanges>;

class RaceWatch {
public:
  uint64_t getTime() const { return now; }

  /// Whether an access of `buffer` could race, so that it must be noted.
  bool watches(const Buffer &buffer) const;
  /// Whether another iteration writes the element.
  bool noteRead(Buffer &buffer, int64_t number);
  /// Whether the write leaves the element unspecified. One that `keepsBits`
  /// never does.
  bool noteWrite(Buffer &buffer, int64_t number, bool keepsBits);

  /// What an earlier run found, and what this one has.
  EarlyReads known, found;

private:
  friend class ParallelScope;

  struct Loop {
    uint64_t start, iterationStart;
  };

  bool isConcurrent(uint64_t time) const;

  SmallVector<Loop> loops;
  uint64_t now = 1;
};

/// While it lives, iterations that it starts run in no order.
class ParallelScope {
public:
  explicit ParallelScope(RaceWatch &watch) : watch(watch) {
    ++watch.now;
    watch.loops.push_back({watch.now, watch.now});
  }
  ParallelScope(const ParallelScope &) = delete;
  ParallelScope &operator=(const ParallelScope &) = delete;
  ~ParallelScope() { watch.loops.pop_back(); }

  void startIteration() { watch.loops.back().iterationStart = ++watch.now; }

private:
  RaceWatch &watch;
};

} // namespace mlir::kerf::interpreter

#endif // KERF_LIB_INTERPRETER_RACES_H
