//===- Validity.h - Tests at run time that a view is valid ------*- C++ -*-===//

#ifndef KERF_LIB_BUFFERIZE_VALIDITY_H
#define KERF_LIB_BUFFERIZE_VALIDITY_H

#include "mlir/IR/Builders.h"

namespace mlir::kerf {

/// Builds a condition that holds if the slice, cast or reshape `view` is valid,
/// given that its source is.
Value buildValidity(OpBuilder &builder, Operation *view);

/// The tensor that control flow has handed on as `tensor`, updated or not, or
/// else `tensor` itself. In a defined run, both are valid or neither is.
Value skipControlFlow(Value tensor);

} // namespace mlir::kerf

#endif // KERF_LIB_BUFFERIZE_VALIDITY_H
