//===- Passes.h - The slice simplifier as a pass ----------------*- C++ -*-===//

#ifndef KERF_SIMPLIFY_PASSES_H
#define KERF_SIMPLIFY_PASSES_H

#include "kerf/Simplify/Simplify.h"
#include "mlir/Dialect/Bufferization/IR/BufferizableOpInterface.h"
#include "mlir/Pass/Pass.h"

namespace mlir::kerf {

#define GEN_PASS_DECL
#define GEN_PASS_REGISTRATION
#include "kerf/Simplify/Passes.h.inc"

} // namespace mlir::kerf

#endif // KERF_SIMPLIFY_PASSES_H
