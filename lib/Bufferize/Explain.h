//===- Explain.h - Why a plan leaves a copy ---------------------*- C++ -*-===//

#ifndef KERF_LIB_BUFFERIZE_EXPLAIN_H
#define KERF_LIB_BUFFERIZE_EXPLAIN_H

#include "../Support/Compat.h"
#include "Plan.h"
#include "kerf/Bufferize/Bufferize.h"

namespace mlir::kerf {

struct Explanation {
  StringRef name;
  std::string reason;
  StringRef remedy;
};

Explanation explain(const CopyNote &copy);

/// As in `'linalg.exp' at line 12`.
std::string describe(Operation *op);

/// Emits `remark`, while other threads wait with theirs.
void emitInTurn(const compat::Remark &remark);

/// Emits a remark for each copy that `plan` leaves in `scope`.
void emitRemarks(const Plan &plan, Operation *scope);

/// `kerf::bufferize`, which tells `listener` of each copy in place of a remark,
/// while the ops on tensors still exist.
LogicalResult
bufferizeAndTell(Operation *root,
                 const bufferization::OneShotBufferizationOptions &options,
                 function_ref<void(const CopyNote &)> listener);

} // namespace mlir::kerf

#endif // KERF_LIB_BUFFERIZE_EXPLAIN_H
