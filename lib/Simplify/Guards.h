//===- Guards.h - When a rewrite would add a copy ---------------*- C++ -*-===//
//
// Each guard declines, with a remark, a rewrite after which one-shot
// bufferization could move more bytes. With `goal=ops` it declines only one
// that bufferization would then refuse or get wrong.
//
//===----------------------------------------------------------------------===//

#ifndef KERF_LIB_SIMPLIFY_GUARDS_H
#define KERF_LIB_SIMPLIFY_GUARDS_H

#include "UpstreamFaults.h"
#include "Window.h"

namespace mlir::kerf {

/// May `source`, which `from` reads now, be read as late as `until`? Writes to
/// `exempt` and its views do not count.
LogicalResult checkReadLater(RuleContext &ctx, Value source, Operation *from,
                             Operation *until, Value exempt = {});

/// May `value`, a copy that `copier` makes of the data in `source`, become a
/// view of it? `freesBuffer` says that an allocation and a copy of at least
/// that size go with the rewrite, which pays for any new copy of `value`.
LogicalResult checkForward(RuleContext &ctx, Value value, const Window &source,
                           Operation *copier, bool freesBuffer);
/// The same, for all of the tensor `source`.
LogicalResult checkForward(RuleContext &ctx, Value value, Value source,
                           Operation *copier, bool freesBuffer);

/// May `read`, which reads the view `view`, read `window` of what that views?
LogicalResult checkBypassView(RuleContext &ctx, const Access &read, Value view,
                              const Window &window);

/// May the users of `value`, which has all the elements of `source` and may
/// share its buffer, use `source` instead?
LogicalResult checkBypassAlias(RuleContext &ctx, Value value, Value source);

/// Whether `value` is sure to be in the buffer of `ancestor`, of which it is an
/// update, even without `insert` to put it there.
bool staysInPlace(RuleContext &ctx, Value value, Value ancestor,
                  Operation *insert);

/// May `value` get the more static `type`?
LogicalResult checkRefine(RuleContext &ctx, Value value, RankedTensorType type);

/// Whether `value` reaches a yield, which should share the buffer of what the
/// loop carries, or of what the other branch yields.
bool isYielded(Value value);

/// Whether `use` is of `value` or of a view of it.
bool usesViewOf(OpOperand &use, Value value);

/// Whether `user` is the only op that uses `value`, and runs no more often.
bool isOnlyUsedBy(Value value, Operation *user);

} // namespace mlir::kerf

#endif // KERF_LIB_SIMPLIFY_GUARDS_H
