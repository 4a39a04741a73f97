//===- ValidateOp.h - The validator in a transform script -------*- C++ -*-===//

#ifndef KERF_VALIDATE_VALIDATEOP_H
#define KERF_VALIDATE_VALIDATEOP_H

#include "mlir/Bytecode/BytecodeOpInterface.h"
#include "mlir/Dialect/Transform/IR/TransformOps.h"

#define GET_OP_CLASSES
#include "kerf/Validate/ValidateOp.h.inc"

namespace mlir::kerf {

/// Adds `transform.kerf.validate` to the transform dialect, once that is
/// loaded.
void registerValidateExtension(DialectRegistry &registry);

} // namespace mlir::kerf

#endif // KERF_VALIDATE_VALIDATEOP_H
