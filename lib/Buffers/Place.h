//===- Place.h - Buffers, and the boxes in them -----------------*- C++ -*-===//
//
// Places form a tree for each buffer. A slice's box is composed with its
// parent's, so that both have the coordinates of one *frame*. A reshape that
// does more than add or drop unit dimensions starts a frame of its own.
//
//===----------------------------------------------------------------------===//

#ifndef KERF_LIB_BUFFERS_PLACE_H
#define KERF_LIB_BUFFERS_PLACE_H

#include "kerf/Geometry/Box.h"
#include "mlir/IR/Attributes.h"
#include "llvm/Support/Allocator.h"

#include <deque>

namespace mlir::kerf {

struct Place;

/// Memory that shares no element with another buffer, except as `mayBe` says.
struct Buffer {
  enum class Kind : uint8_t {
    /// Allocated for whatever needs it.
    Temporary,
    /// Allocated or handed over by an op that asks for just this buffer.
    Explicit,
    Argument,
    /// What one iteration of a loop sees of a tensor that the loop carries.
    Carried,
    /// One of several places. Which it is shows only at run time.
    Merged,
  };

  Kind kind;
  bool isWritable;
  /// The position of the op that made it, or else the oldest of `mayBe`.
  unsigned birth;
  Attribute memorySpace;
  const Place *whole = nullptr;
  /// The places in other buffers that it may overlap.
  SmallVector<const Place *, 0> mayBe;
  /// No op after this position names a place in it.
  unsigned lastUse = 0;
  bool isWritten = false;
  /// Whether it holds a tensor that was saved from its proper place.
  bool isRefuge = false;
};

/// The elements of a buffer that hold a tensor. Both are in row-major order.
struct Place {
  static constexpr int kNoDim = -1;

  bool isWhole() const { return canonical == buffer->whole; }

  Buffer *buffer = nullptr;
  /// A place that contains this one.
  const Place *parent = nullptr;
  /// The place in whose coordinates `box` is.
  const Place *frame = nullptr;
  /// The same elements, before any reshape.
  const Place *canonical = nullptr;
  /// The least ancestor, or this place, in the frame of the whole buffer.
  const Place *outermost = nullptr;
  BoxRef box;
  /// What a slice selects from its parent.
  BoxRef selection;
  /// The sizes of the tensor, and the dimension of `box` that each stands for.
  ArrayRef<SymInt> shape;
  ArrayRef<int> dims;
  unsigned frameDepth = 0;
  /// Whether different positions are sure to be different elements.
  bool isInjective = true;
};

/// Whether the two list the same elements in the same order.
bool isSame(const Place *lhs, const Place *rhs);
/// Whether they also have the same shape.
bool isSameView(const Place *lhs, const Place *rhs);

/// These take every slice to be in bounds, as it is if an op touches it. They
/// do not look at `Buffer::mayBe`, and `false` means only that no proof was
/// found.
bool areDisjoint(const Place *lhs, const Place *rhs);
bool contains(const Place *outer, const Place *inner);

/// Owns buffers and places.
class Places {
public:
  Buffer &createBuffer(Buffer::Kind kind, ArrayRef<SymInt> shape,
                       unsigned birth, Attribute memorySpace);

  /// The part of `whole` that `box` selects, with only the `keptDims`.
  const Place *getSlice(const Place *whole, BoxRef box,
                        ArrayRef<unsigned> keptDims);
  const Place *getSlice(const Place *whole, BoxRef box);
  const Place *getReshape(const Place *source, ArrayRef<SymInt> shape);
  /// Some of the elements of `whole`, in some order.
  const Place *createPart(const Place *whole, ArrayRef<SymInt> shape);

private:
  Place *createChild(const Place *parent, ArrayRef<SymInt> shape);
  void startFrame(Place *place);
  template <typename T>
  ArrayRef<T> keep(ArrayRef<T> values) {
    return values.copy(allocator);
  }

  llvm::BumpPtrAllocator allocator;
  std::deque<Buffer> buffers;
  DenseMap<std::pair<const Place *, size_t>, const Place *> slices, reshapes;
};

} // namespace mlir::kerf

#endif // KERF_LIB_BUFFERS_PLACE_H
