//===- Frame.h - Where the temporaries of a function go ---------*- C++ -*-===//

#ifndef KERF_LIB_BUFFERIZE_ARENA_FRAME_H
#define KERF_LIB_BUFFERIZE_ARENA_FRAME_H

#include "Packing.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

#include <deque>

namespace mlir::kerf {

/// The buffers of one memory space that one thread has to itself: those of a
/// function, or of an iteration of a parallel loop.
struct Frame {
  /// Each slot holds a `memref.alloc`, or the frames of all iterations of a
  /// parallel loop.
  struct Tenant {
    Operation *op;
    Frame *inner = nullptr;
  };

  Attribute memorySpace;
  /// The most iterations in each dimension, in a parallel loop.
  SmallVector<int64_t> trips;
  SmallVector<Slot> slots;
  SmallVector<Tenant> tenants;
  int64_t size = 0, alignment = 1;
};

struct MemoryPlan {
  std::deque<Frame> frames;
  /// The frames of the function itself, each of which is an arena.
  SmallVector<Frame *> arenas;
  /// The ops that free the buffers in the frames.
  SmallVector<Operation *> frees;
};

/// Packs the allocations of `function`, with a remark on each that it leaves
/// out. It may first replace some of them; see `Hoisting.h`.
MemoryPlan planFrames(FunctionOpInterface function, Callees &callees);

/// Replaces the allocations in `frame` by views of `arena`.
void emitViews(const Frame &frame, Value arena);

} // namespace mlir::kerf

#endif // KERF_LIB_BUFFERIZE_ARENA_FRAME_H
