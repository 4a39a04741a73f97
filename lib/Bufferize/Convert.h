//===- Convert.h - Has upstream convert each op in place --------*- C++ -*-===//

#ifndef KERF_LIB_BUFFERIZE_CONVERT_H
#define KERF_LIB_BUFFERIZE_CONVERT_H

#include "../Buffers/Effects.h"
#include "mlir/Dialect/Bufferization/Transforms/OneShotAnalysis.h"

namespace mlir::kerf {

/// Converts ops whose plans are applied. `scopes` are functions and modules,
/// and last the op that holds them.
LogicalResult
convert(ArrayRef<Operation *> scopes, Effects &effects,
        const bufferization::OneShotBufferizationOptions &options);

} // namespace mlir::kerf

#endif // KERF_LIB_BUFFERIZE_CONVERT_H
