//===- WriteRun.h - Writes whose results are only read in part --*- C++ -*-===//
//
// A run of writes ends at a version that something other than a read of a box,
// or the one next write, uses: all of that version is seen.
//
//===----------------------------------------------------------------------===//

#ifndef KERF_LIB_SIMPLIFY_WRITERUN_H
#define KERF_LIB_SIMPLIFY_WRITERUN_H

#include "RuleContext.h"

namespace mlir::kerf {

/// The users of one version of a tensor.
struct VersionUsers {
  static VersionUsers get(Value version, RuleContext &ctx);

  /// Whether the version is in the middle of a run.
  bool isInner() const { return next && !seesAll; }

  SmallVector<Operation *, 2> reads;
  Operation *next = nullptr;
  bool seesAll = false;
};

/// Whether `op`, which may be null, writes a box and gives the new version.
bool isSequentialWrite(Operation *op, RuleContext &ctx);

/// Calls `visit` on each write of the run that ends at `last`, last first, with
/// the reads of its result. `visit` may replace the write by its destination.
void visitRun(Operation *last, const VersionUsers &lastUsers, RuleContext &ctx,
              function_ref<void(const Access &, ArrayRef<Access>)> visit);

} // namespace mlir::kerf

#endif // KERF_LIB_SIMPLIFY_WRITERUN_H
