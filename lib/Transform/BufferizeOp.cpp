//===- BufferizeOp.cpp - The bufferizer as a transform op -----------------===//

#include "kerf/Bufferize/Bufferize.h"
#include "kerf/Transform/TransformOps.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"

using namespace mlir;
using namespace mlir::kerf;

LogicalResult BufferizeOp::verify() {
  if (getMemcpyOp() != "memref.copy" && getMemcpyOp() != "linalg.copy")
    return emitOpError() << "expects the memcpy_op \"memref.copy\" or "
                         << "\"linalg.copy\", but got " << getMemcpyOpAttr();
  for (StringRef name : {"check_parallel_regions", "dump_alias_sets",
                         "print_conflicts", "test_analysis_only"})
    if ((*this)->hasAttr(name))
      return emitOpError() << "attribute '" << name << "' steers one-shot "
                           << "analysis, which Kerf does not run";
  return success();
}

DiagnosedSilenceableFailure
BufferizeOp::apply(transform::TransformRewriter &,
                   transform::TransformResults &results,
                   transform::TransformState &state) {
  bufferization::OneShotBufferizationOptions options;
  options.bufferizeFunctionBoundaries = getBufferizeFunctionBoundaries();
  options.allowReturnAllocsFromLoops = getAllowReturnAllocsFromLoops();
  options.allowUnknownOps = getAllowUnknownOps();
  if (auto layout = getFunctionBoundaryTypeConversion())
    options.setFunctionBoundaryTypeConversion(*layout);
  if (getMemcpyOp() == "linalg.copy")
    options.memCpyFn = [](OpBuilder &builder, Location loc, Value from,
                          Value to) {
      linalg::CopyOp::create(builder, loc, from, to);
      return success();
    };

  auto targets = llvm::to_vector(state.getPayloadOps(getTarget()));
  for (Operation *target : targets)
    if (failed(bufferize(target, options)))
      return DiagnosedSilenceableFailure::definiteFailure();
  results.set(cast<OpResult>(getTransformed()), targets);
  return DiagnosedSilenceableFailure::success();
}

void BufferizeOp::getEffects(
    SmallVectorImpl<MemoryEffects::EffectInstance> &effects) {
  transform::consumesHandle(getTargetMutable(), effects);
  transform::producesHandle(getOperation()->getOpResults(), effects);
  transform::modifiesPayload(effects);
}
