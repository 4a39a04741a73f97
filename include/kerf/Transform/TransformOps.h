//===- TransformOps.h - Kerf's transform ops --------------------*- C++ -*-===//

#ifndef KERF_TRANSFORM_TRANSFORMOPS_H
#define KERF_TRANSFORM_TRANSFORMOPS_H

#include "mlir/Bytecode/BytecodeOpInterface.h"
#include "mlir/Dialect/Bufferization/IR/BufferizableOpInterface.h"
#include "mlir/Dialect/Transform/IR/TransformDialect.h"
#include "mlir/Dialect/Transform/Interfaces/MatchInterfaces.h"
#include "mlir/Dialect/Transform/Interfaces/TransformInterfaces.h"

#define GET_OP_CLASSES
#include "kerf/Transform/TransformOps.h.inc"

namespace mlir::kerf {

/// Adds the `transform.kerf` ops to the transform dialect, once that is loaded.
void registerTransformExtension(DialectRegistry &registry);

} // namespace mlir::kerf

#endif // KERF_TRANSFORM_TRANSFORMOPS_H
