//===- BufferizePass.cpp - The bufferizer as a pass -----------------------===//

#include "Flags.h"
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
    FailureOr<OneShotBufferizationOptions> options =
        given ? *given
              : readBufferizationFlags(*this, getOperation()->getLoc());
    if (failed(options) || failed(kerf::bufferize(getOperation(), *options)))
      signalPassFailure();
  }

private:
  template <typename Flags>
  friend FailureOr<OneShotBufferizationOptions>
  kerf::readBufferizationFlags(Flags &, Location);

  std::optional<OneShotBufferizationOptions> given;
};
} // namespace

std::unique_ptr<Pass>
kerf::createBufferizePass(const OneShotBufferizationOptions &options) {
  return std::make_unique<BufferizePass>(options);
}
