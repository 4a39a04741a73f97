//===- Bounds.h - The most room that an allocation needs --------*- C++ -*-===//

#ifndef KERF_LIB_BUFFERIZE_ARENA_BOUNDS_H
#define KERF_LIB_BUFFERIZE_ARENA_BOUNDS_H

#include "Packing.h"
#include "kerf/Analysis/IndexAnalysis.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Interfaces/DataLayoutInterfaces.h"

#include <variant>

namespace mlir::kerf {

/// No slot is larger, so that a million of them can be added up.
inline constexpr int64_t kMaxSlotSize = int64_t(1) << 42;

/// The most bytes that are set aside for what may never need them: a dynamic
/// size, or the iterations of a parallel loop. The range of an `i32` is a bound
/// too, but no tile.
inline constexpr int64_t kMaxReserve = int64_t(256) << 20;

/// Constant upper bounds, which hold in every run that is defined.
class Bounds {
public:
  explicit Bounds(Operation *function);

  /// The size and the alignment of `alloc`, or why it has none.
  std::variant<Slot, StringRef> getSlot(memref::AllocOp alloc);
  /// The iterations in each dimension of a parallel loop.
  std::optional<SmallVector<int64_t>> getTrips(Operation *loop);

private:
  std::optional<int64_t> getBound(SymInt value);

  IndexAnalysis indices;
  DataLayout layout;
};

} // namespace mlir::kerf

#endif // KERF_LIB_BUFFERIZE_ARENA_BOUNDS_H
