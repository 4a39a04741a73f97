//===- Passes.h - The checker's pass ----------------------------*- C++ -*-===//

#ifndef KERF_CHECK_PASSES_H
#define KERF_CHECK_PASSES_H

#include "mlir/Pass/Pass.h"

namespace mlir::kerf {

#define GEN_PASS_DECL
#define GEN_PASS_REGISTRATION
#include "kerf/Check/Passes.h.inc"

} // namespace mlir::kerf

#endif // KERF_CHECK_PASSES_H
