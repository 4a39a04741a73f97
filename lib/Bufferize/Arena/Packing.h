//===- Packing.h - Offsets for buffers with known lives ---------*- C++ -*-===//

#ifndef KERF_LIB_BUFFERIZE_ARENA_PACKING_H
#define KERF_LIB_BUFFERIZE_ARENA_PACKING_H

#include "../../Buffers/Lifetimes.h"

namespace mlir::kerf {

struct Slot {
  Interval life;
  int64_t size = 0;
  /// A power of two.
  int64_t alignment = 1;
  int64_t offset = 0;
};

/// The most bytes that are alive at once, and the first place where they are.
struct Peak {
  int64_t bytes = 0;
  unsigned place = 0;
};

Peak findPeak(ArrayRef<Slot> slots);

/// Sets the offsets, so that slots whose lives meet share no byte, and returns
/// the bytes that they span. The sum of all sizes and alignments must not
/// overflow. The work is linear in the number of slots, up to a logarithm.
int64_t pack(MutableArrayRef<Slot> slots);

} // namespace mlir::kerf

#endif // KERF_LIB_BUFFERIZE_ARENA_PACKING_H
