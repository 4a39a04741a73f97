//===- HostModels.h - Interface models that a host must have ----*- C++ -*-===//

#ifndef KERF_LIB_ANALYSIS_HOSTMODELS_H
#define KERF_LIB_ANALYSIS_HOSTMODELS_H

#include "mlir/IR/Operation.h"
#include "llvm/Config/abi-breaking.h"

namespace mlir::kerf {

/// What a pass has upstream's bufferization do.
struct BufferizationUse {
  /// The ops that are converted; by default, all.
  function_ref<bool(Operation *)> converts = nullptr;
  /// Dialects whose ops the pass adds first.
  ArrayRef<StringRef> addedDialects = {};
  /// Upstream only asks for some models, and does without them. With assertions
  /// it aborts instead, so then they are needed too.
  bool upstreamAsserts = LLVM_ENABLE_ABI_BREAKING_CHECKS;
};

/// A sentence that names all that the host has yet to register before `root`
/// can be bufferized, or nothing.
std::optional<std::string> findMissingModels(Operation *root,
                                             const BufferizationUse &use = {});

} // namespace mlir::kerf

#endif // KERF_LIB_ANALYSIS_HOSTMODELS_H
