//===- Flags.h - A bufferizer's options, from its flags ---------*- C++ -*-===//

#ifndef KERF_LIB_BUFFERIZE_FLAGS_H
#define KERF_LIB_BUFFERIZE_FLAGS_H

#include "kerf/Bufferize/Bufferize.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"

namespace mlir::kerf {

/// `flags` has the members of `BufferizationFlags` in Options.td.
template <typename Flags>
FailureOr<bufferization::OneShotBufferizationOptions>
readBufferizationFlags(Flags &flags, Location loc) {
  using namespace bufferization;
  if (flags.mustInferMemorySpace && flags.useEncodingForMemorySpace)
    return emitError(loc, "'must-infer-memory-space' and "
                          "'use-encoding-for-memory-space' exclude each other");
  if (flags.unknownTypeConversion == LayoutMapOption::InferLayoutMap)
    return emitError(loc, "'unknown-type-conversion' cannot be "
                          "'infer-layout-map': it is for where that fails");

  OneShotBufferizationOptions options;
  options.allowReturnAllocsFromLoops = flags.allowReturnAllocsFromLoops;
  options.allowUnknownOps = flags.allowUnknownOps;
  options.bufferAlignment = flags.bufferAlignment;
  options.bufferizeFunctionBoundaries = flags.bufferizeFunctionBoundaries;
  options.setFunctionBoundaryTypeConversion(
      flags.functionBoundaryTypeConversion);
  if (flags.mustInferMemorySpace)
    options.defaultMemorySpaceFn = [](TensorType) { return std::nullopt; };
  if (flags.useEncodingForMemorySpace)
    options.defaultMemorySpaceFn = [](TensorType type) {
      auto ranked = dyn_cast<RankedTensorType>(type);
      return ranked ? std::optional(ranked.getEncoding()) : std::nullopt;
    };
  if (flags.unknownTypeConversion == LayoutMapOption::IdentityLayoutMap)
    options.unknownTypeConverterFn = [](TensorType type, Attribute space,
                                        const BufferizationOptions &) {
      return getMemRefTypeWithStaticIdentityLayout(type, space);
    };
  for (const std::string &dialect : flags.dialectFilter)
    options.opFilter.allowDialect(dialect);
  return options;
}

} // namespace mlir::kerf

#endif // KERF_LIB_BUFFERIZE_FLAGS_H
