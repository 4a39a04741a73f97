//===- Bufferize.h - Decides where tensors live -----------------*- C++ -*-===//

#ifndef KERF_BUFFERIZE_BUFFERIZE_H
#define KERF_BUFFERIZE_BUFFERIZE_H

#include "mlir/Dialect/Bufferization/Transforms/OneShotAnalysis.h"

namespace mlir::kerf {

/// Converts the tensors in `root` to buffers, in place of empty-tensor
/// elimination and one-shot bufferization. Kerf decides where each tensor
/// lives, and `BufferizableOpInterface` converts each op. Each copy that stays
/// is a remark in the category `kerf-bufferize`.
///
/// `root` must be isolated from above, and a symbol table if `options` ask for
/// function boundaries. Options that steer one-shot analysis are errors. After
/// an error, `root` may be converted in part.
LogicalResult
bufferize(Operation *root,
          const bufferization::OneShotBufferizationOptions &options);

} // namespace mlir::kerf

#endif // KERF_BUFFERIZE_BUFFERIZE_H
