//===- Convert.cpp - Has upstream convert each op in place ----------------===//

#include "Convert.h"

#include "../Support/Compat.h"
#include "Planner.h"
#include "Prepare.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Bufferization/Transforms/Bufferize.h"
#include "mlir/Dialect/Bufferization/Transforms/OneShotModuleBufferize.h"

using namespace mlir;
using namespace mlir::kerf;
using namespace mlir::bufferization;

/// Upstream takes functions in the order of their addresses, which would decide
/// the names and the order of the globals for their constants.
static LogicalResult convertConstants(Operation *function, Effects &effects,
                                      BufferizationState &state) {
  IRRewriter rewriter(function->getContext());
  for (Operation *op : collectTensorOps(function)) {
    if (!isa<arith::ConstantOp>(op) || !effects.isKnown(op))
      continue;
    rewriter.setInsertionPoint(op);
    if (failed(cast<BufferizableOpInterface>(op).bufferize(
            rewriter, effects.getOptions(), state)))
      return op->emitOpError("cannot become a global");
  }
  return success();
}

/// An op that stays on tensors must see its buffer as it is when the op runs.
/// Conversion takes the tensor where the buffer got its name, which may be
/// before the writes that the plan sent there.
static void sinkToTensors(Operation *scope) {
  for (Operation *op : collectTensorOps(scope)) {
    auto adopt = dyn_cast<ToTensorOp>(op);
    if (!adopt || (adopt.getRestrict() && !adopt.getWritable()))
      continue;
    for (OpOperand &use : llvm::make_early_inc_range(op->getUses())) {
      Operation *anchor = getAnchor(use.getOwner());
      if (op->hasOneUse()) {
        op->moveBefore(anchor);
        continue;
      }
      auto again = cast<ToTensorOp>(OpBuilder(anchor).clone(*op));
      again.setRestrict(false);
      use.set(again);
    }
  }
}

LogicalResult kerf::convert(ArrayRef<Operation *> scopes, Effects &effects,
                            const OneShotBufferizationOptions &options) {
  Operation *root = scopes.back();
  BufferizationState state;
  if (options.bufferizeFunctionBoundaries && scopes.size() > 2)
    for (Operation *function : scopes.drop_back())
      if (failed(convertConstants(function, effects, state)))
        return failure();
  if (failed(options.bufferizeFunctionBoundaries
                 ? bufferizeModuleOp(compat::asModule(root), options, state)
                 : bufferizeOp(root, options, state)))
    return failure();
  llvm::for_each(scopes, sinkToTensors);
  return success();
}
