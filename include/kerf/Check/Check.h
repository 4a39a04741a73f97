//===- Check.h - Find slices that verify but are wrong ----------*- C++ -*-===//

#ifndef KERF_CHECK_CHECK_H
#define KERF_CHECK_CHECK_H

#include "mlir/IR/Operation.h"

namespace mlir::kerf {

struct CheckOptions {
  /// Whether to warn of each slice and access that is not proved safe, and to
  /// give the totals and the ops that were skipped in a remark.
  bool strict = false;
  /// If set, receives the errors, which are then not emitted.
  SmallVectorImpl<Diagnostic> *errors = nullptr;
};

struct CheckSummary {
  unsigned numErrors = 0;
  /// These three count the slice ops and subviews, in strict mode only. A safe
  /// slice is in bounds, has the size of its source and takes part in no race
  /// on a shared output.
  unsigned numSafeSlices = 0;
  unsigned numUnprovedSlices = 0;
  unsigned numWrongSlices = 0;
  /// The same for element accesses and vector transfers.
  unsigned numSafeAccesses = 0;
  unsigned numUnprovedAccesses = 0;
  unsigned numWrongAccesses = 0;
  /// Other ops that might misuse a tensor or memref, in strict mode only.
  unsigned numSkippedOps = 0;
};

/// Checks `root`, which must verify, and all that it holds, under the loops and
/// conditions around it. Changes no IR.
///
/// Emits an error for each fault that is certain in every run that reaches its
/// op, and warnings for what is legal but seldom meant.
CheckSummary checkSlices(Operation *root, const CheckOptions &options = {});

} // namespace mlir::kerf

#endif // KERF_CHECK_CHECK_H
