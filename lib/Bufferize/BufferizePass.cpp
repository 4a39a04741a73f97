//===- BufferizePass.cpp - The bufferizer as a pass -----------------------===//

#include "kerf/Bufferize/Passes.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

namespace mlir::kerf {
#define GEN_PASS_DEF_BUFFERIZEPASS
#include "kerf/Bufferize/Passes.h.inc"
} // namespace mlir::kerf

using namespace mlir;
using namespace mlir::kerf;
using namespace mlir::bufferization;

namespace {
class BufferizePass : public kerf::impl::BufferizePassBase<BufferizePass> {
public:
  using Base::Base;
  explicit BufferizePass(const OneShotBufferizationOptions &options)
      : given(options) {}

  void runOnOperation() override {
    FailureOr<OneShotBufferizationOptions> options = readOptions();
    if (failed(options) || failed(kerf::bufferize(getOperation(), *options)))
      signalPassFailure();
  }

private:
  FailureOr<OneShotBufferizationOptions> readOptions();

  std::optional<OneShotBufferizationOptions> given;
};
} // namespace

FailureOr<OneShotBufferizationOptions> BufferizePass::readOptions() {
  if (given)
    return *given;
  Location loc = getOperation()->getLoc();
  if (mustInferMemorySpace && useEncodingForMemorySpace)
    return emitError(loc, "'must-infer-memory-space' and "
                          "'use-encoding-for-memory-space' exclude each other");
  if (unknownTypeConversion == LayoutMapOption::InferLayoutMap)
    return emitError(loc, "'unknown-type-conversion' cannot be "
                          "'infer-layout-map': it is for where that fails");

  OneShotBufferizationOptions options;
  options.allowReturnAllocsFromLoops = allowReturnAllocsFromLoops;
  options.allowUnknownOps = allowUnknownOps;
  options.bufferAlignment = bufferAlignment;
  options.bufferizeFunctionBoundaries = bufferizeFunctionBoundaries;
  options.setFunctionBoundaryTypeConversion(functionBoundaryTypeConversion);
  if (mustInferMemorySpace)
    options.defaultMemorySpaceFn = [](TensorType) { return std::nullopt; };
  if (useEncodingForMemorySpace)
    options.defaultMemorySpaceFn = [](TensorType type) {
      auto ranked = dyn_cast<RankedTensorType>(type);
      return ranked ? std::optional(ranked.getEncoding()) : std::nullopt;
    };
  if (unknownTypeConversion == LayoutMapOption::IdentityLayoutMap)
    options.unknownTypeConverterFn = [](TensorType type, Attribute space,
                                        const BufferizationOptions &) {
      return getMemRefTypeWithStaticIdentityLayout(type, space);
    };
  for (const std::string &dialect : dialectFilter)
    options.opFilter.allowDialect(dialect);
  return options;
}

std::unique_ptr<Pass>
kerf::createBufferizePass(const OneShotBufferizationOptions &options) {
  return std::make_unique<BufferizePass>(options);
}
