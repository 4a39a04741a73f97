//===- TransformOps.cpp - Kerf's transform ops ----------------------------===//

#include "kerf/Transform/TransformOps.h"

#include "kerf/Analysis/CastLike.h"
#include "kerf/Check/Check.h"

using namespace mlir;
using namespace mlir::kerf;

using Effects = SmallVectorImpl<MemoryEffects::EffectInstance>;

DiagnosedSilenceableFailure CheckOp::apply(transform::TransformRewriter &,
                                           transform::TransformResults &,
                                           transform::TransformState &state) {
  SmallVector<Diagnostic> errors;
  for (Operation *target : state.getPayloadOps(getTarget()))
    checkSlices(target, {.strict = getStrict(), .errors = &errors});
  if (errors.empty())
    return DiagnosedSilenceableFailure::success();
  errors.back().attachNote(getLoc()) << "found by this check";
  return DiagnosedSilenceableFailure::silenceableFailure(std::move(errors));
}

void CheckOp::getEffects(Effects &effects) {
  transform::onlyReadsHandle(getTargetMutable(), effects);
  transform::onlyReadsPayload(effects);
  // An op that only reads would be erased as dead when a script is cleaned up.
  effects.emplace_back(MemoryEffects::Write::get());
}

DiagnosedSilenceableFailure
GetOriginOp::apply(transform::TransformRewriter &,
                   transform::TransformResults &results,
                   transform::TransformState &state) {
  IndexAnalysis indices;
  SmallVector<Operation *> origins;
  for (Operation *op : state.getPayloadOps(getTarget())) {
    for (Value source = getCastLikeSource(op, indices);
         source && isa<OpResult>(source);
         source = getCastLikeSource(op, indices))
      op = source.getDefiningOp();
    origins.push_back(op);
  }
  results.set(cast<OpResult>(getOrigin()), origins);
  return DiagnosedSilenceableFailure::success();
}

void GetOriginOp::getEffects(Effects &effects) {
  transform::onlyReadsHandle(getTargetMutable(), effects);
  transform::producesHandle(getOperation()->getOpResults(), effects);
  transform::onlyReadsPayload(effects);
}

#define GET_OP_CLASSES
#include "kerf/Transform/TransformOps.cpp.inc"
