//===- CastLike.h - Ops that change only a tensor's type --------*- C++ -*-===//
//
// A cast-like op gives all the elements of one operand, in their order, and no
// others. Dynamic sizes count where they are provably equal. As elsewhere, an
// answer holds wherever the op's result is not poison.
//
//===----------------------------------------------------------------------===//

#ifndef KERF_ANALYSIS_CASTLIKE_H
#define KERF_ANALYSIS_CASTLIKE_H

#include "kerf/Analysis/IndexAnalysis.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

#include <string>

namespace mlir::kerf {

/// Whether `insert` overwrites all of its destination in order, so that it at
/// most adds unit dimensions to its source.
bool isCastLike(tensor::InsertSliceOp insert);
/// Whether `extract` takes all of its source in order, so that it at most drops
/// unit dimensions.
bool isCastLike(tensor::ExtractSliceOp extract);

/// Why `slice` is not cast-like, as a clause for a diagnostic; nothing if it
/// is. A parallel insert has no result, and never is.
std::optional<std::string> whyNotCastLike(SliceOp slice,
                                          IndexAnalysis &indices);

/// The operand whose elements `op` gives, if that is a `tensor.cast`, one of
/// the three reshapes or a cast-like slice; otherwise null. `op` may be null.
Value getCastLikeSource(Operation *op, IndexAnalysis &indices);

} // namespace mlir::kerf

#endif // KERF_ANALYSIS_CASTLIKE_H
