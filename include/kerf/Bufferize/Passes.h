//===- Passes.h - The bufferizer as a pass ----------------------*- C++ -*-===//

#ifndef KERF_BUFFERIZE_PASSES_H
#define KERF_BUFFERIZE_PASSES_H

#include "kerf/Bufferize/Bufferize.h"
#include "mlir/Pass/Pass.h"

namespace mlir::kerf {

#define GEN_PASS_DECL
#define GEN_PASS_REGISTRATION
#include "kerf/Bufferize/Passes.h.inc"

/// Creates `--kerf-bufferize` with options that no flag can give, such as
/// callbacks for allocations and copies.
std::unique_ptr<Pass>
createBufferizePass(const bufferization::OneShotBufferizationOptions &options);

} // namespace mlir::kerf

#endif // KERF_BUFFERIZE_PASSES_H
