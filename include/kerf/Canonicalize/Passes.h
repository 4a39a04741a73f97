//===- Passes.h - The canonicalizer as a pass -------------------*- C++ -*-===//

#ifndef KERF_CANONICALIZE_PASSES_H
#define KERF_CANONICALIZE_PASSES_H

#include "kerf/Canonicalize/Canonicalize.h"
#include "mlir/Pass/Pass.h"

namespace mlir::kerf {

#define GEN_PASS_DECL
#define GEN_PASS_REGISTRATION
#include "kerf/Canonicalize/Passes.h.inc"

} // namespace mlir::kerf

#endif // KERF_CANONICALIZE_PASSES_H
