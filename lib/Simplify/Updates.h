//===- Updates.h - Writes into a slice that is put back ---------*- C++ -*-===//

#ifndef KERF_LIB_SIMPLIFY_UPDATES_H
#define KERF_LIB_SIMPLIFY_UPDATES_H

#include "Window.h"

namespace mlir::kerf {

/// An access to a slice, and where it lies in the tensor that was sliced.
struct Lifted {
  /// Where `op`, an access to the part of the slice `outer`, lies in its whole.
  /// None unless it can be made there, before `anchor`.
  static std::optional<Lifted> get(RuleContext &ctx, Operation *op,
                                   const Access &outer, Operation *anchor);

  /// Makes a read read `whole`. For a write, returns a copy of it, before
  /// `anchor`, that writes to `whole`.
  Value apply(RuleContext &ctx, Value whole, Operation *anchor) const;

  Access access;
  Window window;
  Operation *outer;
};

/// The writes in `block` that make `data` from a slice. There may be none.
std::optional<edit::SliceUpdate> findUpdate(RuleContext &ctx, Value data,
                                            Block *block);

/// Does the writes of `updates`, whose slices are disjoint boxes of one tensor,
/// to that tensor, each where it stands. The result replaces the last of
/// `joiners`, which put the slices back. Other users of a slice get a new one.
LogicalResult updateWhole(RuleContext &ctx, ArrayRef<edit::SliceUpdate> updates,
                          ArrayRef<Operation *> joiners);

} // namespace mlir::kerf

#endif // KERF_LIB_SIMPLIFY_UPDATES_H
