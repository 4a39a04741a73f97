//===- Carried.h - What a lifted loop carries -------------------*- C++ -*-===//
//
// The body of a loop is lifted on a guess at what its trips change. If it then
// changes more, the guess grows and the body is lifted again.
//
//===----------------------------------------------------------------------===//

#ifndef KERF_LIB_VALIDATE_BUFFERS_CARRIED_H
#define KERF_LIB_VALIDATE_BUFFERS_CARRIED_H

#include "Validate/Buffers/Lifter.h"

#include <set>

namespace mlir::kerf::validate {

class CarriedMemory {
public:
  /// `inits` start the values that `loop` itself carries.
  CarriedMemory(Lifter &lifter, Operation *loop, ValueRange inits);

  /// Goes back to the memory from before the loop.
  void rewind();

  /// What the lifted loop carries, where `values` are what `loop` carries.
  SmallVector<Value> getLifted(ValueRange values);
  /// The types of those.
  SmallVector<Type> getTypes() const;

  /// Goes on at the start of a trip, or after the loop. `values` are what
  /// `loop` carries there, and `lifted` what the lifted loop does.
  void enter(ValueRange values, ValueRange lifted);

  /// At the end of a trip that yields `values`: whether it kept to the guess.
  /// Otherwise the guess grows.
  bool check(ValueRange values);

  /// Views of outer buffers, which hold all that the trips write of those.
  ArrayRef<const BufferView *> getWritten() const { return written; }
  ArrayRef<MemoryChange> getChanges() const {
    return ArrayRef(lifter.memory.changes).drop_front(firstChange);
  }
  bool isOuter(Buffer *buffer) const { return buffer->id < firstBuffer; }

private:
  /// A carried memref that is not always its init. It is a buffer of its own.
  struct Moving {
    Rights rights = {true, true, true};
    SetVector<Buffer *> aliases;
  };
  /// A value of the lifted loop: declared value `number`, or else `view`.
  struct Slot {
    std::optional<size_t> number;
    const BufferView *view = nullptr;
  };

  SmallVector<Slot> getSlots() const;
  bool addSources(ValueRange values);
  bool cover(const BufferView *view);

  Lifter &lifter;
  SmallVector<Value> inits;
  DenseSet<const BufferView *> outerViews;
  MemoryState start;
  size_t firstChange;
  unsigned firstBuffer;

  std::map<size_t, Moving> moving;
  /// The moving values that may share memory.
  std::set<std::pair<size_t, size_t>> aliasedPairs;
  SmallVector<const BufferView *> written;
  SetVector<Buffer *> forgotten;
};

} // namespace mlir::kerf::validate

#endif // KERF_LIB_VALIDATE_BUFFERS_CARRIED_H
