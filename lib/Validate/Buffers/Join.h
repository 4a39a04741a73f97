//===- Join.h - Pass memory out of regions ----------------------*- C++ -*-===//

#ifndef KERF_LIB_VALIDATE_BUFFERS_JOIN_H
#define KERF_LIB_VALIDATE_BUFFERS_JOIN_H

#include "Validate/Buffers/Lifter.h"

namespace mlir::kerf::validate {

/// The point that the regions of an op go to when they end. They pass on the
/// contents of each outer buffer that one of them has changed. A memref that is
/// not the same view on all paths becomes a buffer of its own, which aliases
/// all that it may be.
class Join {
public:
  /// To be made before any region of `op` is lifted.
  Join(Lifter &lifter, Operation *op);

  /// Ends a region here that passes on `values`, and goes back to the memory
  /// from before the op.
  void addExit(ValueRange values);

  /// Once all exits are known: has `terminate` end each with the tensors and
  /// scalars to pass on. Returns their types.
  SmallVector<Type> finish(function_ref<void(ValueRange)> terminate);

  /// Goes on at a place that calls the values `received`, and what was passed
  /// on `lifted`.
  void enter(ValueRange received, ValueRange lifted);

private:
  struct Exit {
    OpBuilder::InsertPoint end;
    MemoryState state;
    /// For each value, one of these is null.
    SmallVector<const BufferView *> views;
    SmallVector<Value> values;
  };

  const BufferView *findCommon(size_t number) const;
  Value getPassed(const Exit &exit, size_t number);
  Buffer *merge(size_t number, Value contents);

  Lifter &lifter;
  Operation *op;
  MemoryState start;
  size_t firstChange;
  unsigned firstBuffer;
  SmallVector<Type> types;
  SmallVector<Exit, 2> exits;
  SetVector<Buffer *> changed;
  /// For each value, the view that it is on all paths, if there is one.
  SmallVector<const BufferView *> common;
};

/// Whether `view` may be used for `other` on all paths. An original may not
/// take on a cast, which could be invalid.
bool canStandFor(Lifter &lifter, const BufferView *view,
                 const BufferView *other);

/// Refuses unless `view` can go on as a buffer of its own, past the end of a
/// region in which the buffers from `firstBuffer` on were made. Returns what
/// may be done to that buffer.
Rights getRightsOfPassed(Lifter &lifter, const BufferView *view,
                         unsigned firstBuffer);

} // namespace mlir::kerf::validate

#endif // KERF_LIB_VALIDATE_BUFFERS_JOIN_H
