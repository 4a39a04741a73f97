//===- Memory.h - What each buffer holds at one point -----------*- C++ -*-===//
//
// Each write gives its buffer a new tensor. Where the contents are not known,
// as after a write to a buffer that may alias, they count as unspecified. That
// is safe for a rewritten function, and refused for an original.
//
//===----------------------------------------------------------------------===//

#ifndef KERF_LIB_VALIDATE_BUFFERS_MEMORY_H
#define KERF_LIB_VALIDATE_BUFFERS_MEMORY_H

#include "Validate/Buffers/Views.h"

namespace mlir::kerf::validate {

/// How a lifted function may depart from the one on buffers.
enum class Role {
  /// It may only be better defined.
  Original,
  /// It may only be less defined.
  Rewritten,
};

struct BufferState {
  Value contents;
  /// False if the contents may specify less than the memory holds.
  bool isExact = true;
  bool mayBeFreed = false;
  /// Tensors that are at hand for some of its views.
  SmallVector<std::pair<const BufferView *, Value>, 0> known = {};
};

using MemoryState = DenseMap<Buffer *, BufferState>;

struct MemoryChange {
  enum class Kind { Write, Forget, Free };

  Kind kind;
  const BufferView *view;
};

class Memory {
public:
  /// `refuse` takes why the current op cannot be lifted.
  Memory(BufferViews &views, Role role,
         std::function<void(const Twine &)> refuse)
      : views(views), role(role), refuse(std::move(refuse)) {}

  /// A buffer with no specified element.
  Buffer *allocate(Value blank, Rights rights);
  /// A buffer that holds `contents`.
  Buffer *adopt(Value contents, Rights rights);

  Value read(const BufferView *view);
  /// What an op sees of `view` while it writes `written` in no fixed order.
  Value readBeside(const BufferView *view,
                   ArrayRef<const BufferView *> written);
  /// The caller has made sure that `view` is valid, and that `contents` fit.
  void write(const BufferView *view, Value contents);
  void free(const BufferView *view);

  /// Refuses if `view` may be in a buffer that was freed.
  void requireAlive(const BufferView *view);
  /// Gives `view` other contents, without counting that as a write.
  void assume(const BufferView *view, Value contents);
  /// Gives up what is known of the contents of `buffer`.
  void forget(Buffer *buffer);

  MemoryState state;
  /// In order. A construct finds here what its regions did.
  std::vector<MemoryChange> changes;
  /// The views that were read, in order.
  std::vector<const BufferView *> reads;

private:
  BufferState &getState(Buffer *buffer);
  Value find(const BufferView *view);

  BufferViews &views;
  Role role;
  std::function<void(const Twine &)> refuse;
};

} // namespace mlir::kerf::validate

#endif // KERF_LIB_VALIDATE_BUFFERS_MEMORY_H
