//===- Buffers.h - A local model of one-shot bufferization ------*- C++ -*-===//
//
// One-shot bufferization gives a tensor the buffer of the operand that it views
// or updates, and copies only where that would destroy what is read later. Its
// analysis is too slow to ask about one rewrite, so this predicts it from
// nearby uses. The answers guard cost, never meaning.
//
// This header serves Kerf's own passes. It keeps working, but is no base to
// build on: `SimplifyOptions` says which bufferizer follows.
//
//===----------------------------------------------------------------------===//

#ifndef KERF_ANALYSIS_BUFFERS_H
#define KERF_ANALYSIS_BUFFERS_H

#include "kerf/Analysis/IndexAnalysis.h"
#include "kerf/Analysis/OpOrder.h"

namespace mlir::kerf {

/// What an op does to the buffer of one of its tensor operands.
struct BufferUse {
  enum Kind : uint8_t { Ignores, Reads, Views, Writes };

  static BufferUse get(OpOperand &operand);

  Kind kind;
  /// The result that shares the buffer, if any.
  Value alias = {};
};

/// The operand whose buffer `value` shares; null if it has its own, or if it is
/// a block argument or a choice between several.
OpOperand *getBufferSource(Value value);

/// Whether `value` is `ancestor` after in-place updates and casts alone.
bool isUpdateOf(Value value, Value ancestor);

/// Whether `op` may run several times for each time that `value` is defined.
bool isRepeatedSince(Value value, Operation *op);

/// Whether `found` holds for a use of `value`, or of a view or an update of it.
/// True also if there are too many to look at.
bool anyLaterUse(Value value, function_ref<bool(OpOperand &)> found);

/// How the elements of a tensor lie in its buffer. A function boundary copies a
/// tensor unless both hold; a collapse copies it unless it is contiguous.
struct Layout {
  static Layout get(Value tensor, IndexAnalysis &indices);
  /// The layout of a slice of `tensor` at `box` that has `shape`.
  static Layout get(Value tensor, BoxRef box, ArrayRef<int64_t> shape,
                    IndexAnalysis &indices);

  /// Whether users of `value` would copy it if it had this layout instead.
  bool addsCopyTo(Value value, IndexAnalysis &indices) const;

  bool isSlice = false;
  bool isAtStart = true;
  Truth isContiguous = Truth::Yes;
};

/// Finds the reads and writes that would force a copy.
class Buffers {
public:
  Buffers(IndexAnalysis &indices, OpOrder &order)
      : indices(indices), order(order) {}

  /// Whether an op writes to `value` or to a view of it.
  bool isWritten(Value value);

  /// An op after `from` that may write to the buffer of `value`, and for which
  /// `matters` holds; `from` itself if the search is too long. Versions older
  /// than `oldest` are left out.
  Operation *findOverwrite(Value value, Operation *from,
                           function_ref<bool(OpOperand &)> matters,
                           Value oldest = {});

  /// Whether `value`, or a view or an update of it, may be used at or after
  /// `op`. A use in a loop that starts after `from` lasts for the whole loop.
  bool isLiveAt(Value value, Operation *op, Operation *from);

  /// An op that uses the buffer of `value`, as it is, at or after `begin`, and
  /// for which `matters` holds; `begin` itself if the search is too long.
  Operation *findUseFrom(Value value, Operation *begin,
                         function_ref<bool(OpOperand &)> matters);

  /// Whether `op` may write to `value` in place: its buffer is writable, and no
  /// use but those that `isExempt` accepts needs it from then on.
  bool canReuse(Value value, Operation *op,
                function_ref<bool(OpOperand &)> isExempt);

  /// The extract of the same box from which the source of `insert` is computed
  /// in place, so that the pair copies nothing.
  SliceOp findPairedExtract(SliceOp insert);
  /// The insert of the same box to which updates of `extract` lead.
  SliceOp findPairedInsert(SliceOp extract);

  /// May be called before `op` is changed, to keep more of the cache.
  void notifyChanging(Operation *op);
  /// Must be called after `op` is created or changed, and before it is erased.
  void notifyChanged(Operation *op);

private:
  using Writers = SmallVector<OpOperand *, 2>;

  /// The writes to `value` and its views; valid until the next call.
  ArrayRef<OpOperand *> getWriters(Value value);
  bool arePaired(SliceOp extract, SliceOp insert);

  IndexAnalysis &indices;
  OpOrder &order;
  Writers scratch;
  /// The writers of values with many uses.
  DenseMap<Value, Writers> cachedWriters;
  DenseSet<Operation *> opsInCache;
  /// A view that is being changed, and the tensor that it viewed.
  std::pair<Operation *, Value> changingView;
};

/// The tensor of which `value` is a view, or `value` itself.
Value getViewedTensor(Value value);

} // namespace mlir::kerf

#endif // KERF_ANALYSIS_BUFFERS_H
