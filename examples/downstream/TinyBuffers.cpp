//===- TinyBuffers.cpp - Converts the ops to buffers ----------------------===//

// Nothing here is particular to Kerf, whose bufferizer takes upstream's models.

#include "TinyOps.h"

#include "mlir/Dialect/Bufferization/IR/DstBufferizableOpInterfaceImpl.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;
using namespace mlir::bufferization;
using namespace tiny;

namespace {
struct LoadWindowModel
    : BufferizableOpInterface::ExternalModel<LoadWindowModel, LoadWindowOp> {
  bool bufferizesToAllocation(Operation *, Value) const { return true; }
  bool bufferizesToMemoryRead(Operation *, OpOperand &,
                              const AnalysisState &) const {
    return true;
  }
  bool bufferizesToMemoryWrite(Operation *, OpOperand &,
                               const AnalysisState &) const {
    return false;
  }
  AliasingValueList getAliasingValues(Operation *, OpOperand &,
                                      const AnalysisState &) const {
    return {};
  }

  LogicalResult bufferize(Operation *op, RewriterBase &rewriter,
                          const BufferizationOptions &options,
                          BufferizationState &state) const {
    auto load = cast<LoadWindowOp>(op);
    Location loc = op->getLoc();
    auto type = MemRefType::get(load.getType().getShape(),
                                load.getType().getElementType());
    FailureOr<Value> source =
        getBuffer(rewriter, load.getSource(), options, state);
    FailureOr<Value> result = options.createAlloc(rewriter, loc, type, {});
    if (failed(source) || failed(result))
      return failure();
    auto [offsets, sizes, strides] =
        getOffsetsSizesAndStrides(*load.getAccessedBox());
    Value window = memref::SubViewOp::create(rewriter, loc, *source, offsets,
                                             sizes, strides);
    if (failed(options.createMemCpy(rewriter, loc, window, *result)))
      return failure();
    replaceOpWithBufferizedValues(rewriter, op, *result);
    return success();
  }
};

struct ScaleModel
    : DstBufferizableOpInterfaceExternalModel<ScaleModel, ScaleOp> {
  bool bufferizesToMemoryRead(Operation *op, OpOperand &operand,
                              const AnalysisState &) const {
    return &operand == &cast<ScaleOp>(op).getInputMutable();
  }
  bool bufferizesToElementwiseAccess(Operation *, const AnalysisState &,
                                     ArrayRef<OpOperand *>) const {
    return true;
  }

  LogicalResult bufferize(Operation *op, RewriterBase &rewriter,
                          const BufferizationOptions &options,
                          BufferizationState &state) const {
    auto scale = cast<ScaleOp>(op);
    FailureOr<Value> input =
        getBuffer(rewriter, scale.getInput(), options, state);
    FailureOr<Value> init =
        getBuffer(rewriter, scale.getInit(), options, state);
    if (failed(input) || failed(init))
      return failure();
    linalg::MapOp::create(
        rewriter, op->getLoc(), *input, *init,
        [&](OpBuilder &inside, Location loc, ValueRange elements) {
          Value product = arith::MulFOp::create(inside, loc, elements[0],
                                                scale.getFactor());
          linalg::YieldOp::create(inside, loc, product);
        });
    replaceOpWithBufferizedValues(rewriter, op, *init);
    return success();
  }
};
} // namespace

void tiny::registerTinyDialect(DialectRegistry &registry) {
  registry.insert<TinyDialect>();
  registry.addExtension(+[](MLIRContext *context, TinyDialect *) {
    LoadWindowOp::attachInterface<LoadWindowModel>(*context);
    ScaleOp::attachInterface<ScaleModel>(*context);
  });
}
