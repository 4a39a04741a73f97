//===- TransformOps.cpp - Kerf's transform ops ----------------------------===//

#include "kerf/Transform/TransformOps.h"

#include "../Analysis/Cycles.h"
#include "kerf/Analysis/CastLike.h"
#include "kerf/Check/Check.h"
#include "kerf/Simplify/Simplify.h"
#include "kerf/Transform/TrackingListener.h"

using namespace mlir;
using namespace mlir::kerf;

using Effects = SmallVectorImpl<MemoryEffects::EffectInstance>;

namespace {
/// Lets an op go in silence if no handle to it is used again. Only the
/// interpreter knows that, since it depends on where the running sequence was
/// called from; its own listener shows it by failing or not.
class LiveHandleListener : public TrackingListener {
public:
  LiveHandleListener(transform::TransformState &state, Operation *op,
                     transform::TransformRewriter &interpreter)
      : TrackingListener(state, cast<transform::TransformOpInterface>(op)),
        interpreter(interpreter) {}

private:
  void notifyPayloadReplacementNotFound(
      Operation *op, ValueRange values,
      DiagnosedSilenceableFailure &&diag) override {
    // No listener finds a replacement behind a block argument.
    Block block;
    for (Type type : op->getResultTypes())
      block.addArgument(type, op->getLoc());
    cast<RewriterBase::Listener>(interpreter.getListener())
        ->notifyOperationReplaced(op, block.getArguments());
    if (!interpreter.hasTrackingFailures())
      return (void)diag.silence();
    interpreter.silenceTrackingFailure();
    TrackingListener::notifyPayloadReplacementNotFound(op, values,
                                                       std::move(diag));
  }

  transform::TransformRewriter &interpreter;
};
} // namespace

static std::optional<Goal> parseGoal(StringRef name) {
  return llvm::StringSwitch<std::optional<Goal>>(name)
      .Case("traffic", Goal::Traffic)
      .Case("ops", Goal::Ops)
      .Default(std::nullopt);
}

static LogicalResult verifyGoal(Operation *op, StringRef goal) {
  if (parseGoal(goal))
    return success();
  return op->emitOpError()
         << "expects the goal \"traffic\" or \"ops\", but got "
         << StringAttr::get(op->getContext(), goal);
}

LogicalResult SimplifyOp::verify() { return verifyGoal(*this, getGoal()); }

DiagnosedSilenceableFailure
SimplifyOp::apply(transform::TransformRewriter &rewriter,
                  transform::TransformResults &,
                  transform::TransformState &state) {
  LiveHandleListener listener(state, *this, rewriter);
  SimplifyOptions options;
  options.goal = parseGoal(getGoal()).value_or(Goal::Traffic);
  options.listener = &listener;
  // The range is lazy, so it follows a target that an earlier one replaces.
  for (Operation *target : state.getPayloadOps(getTarget()))
    if (failed(simplify(target, options)))
      return DiagnosedSilenceableFailure::definiteFailure();
  DiagnosedSilenceableFailure lost = listener.checkAndResetError();
  if (!(*this)->hasAttr(transform::FindPayloadReplacementOpInterface::
                            kSilenceTrackingFailuresAttrName))
    return lost;
  (void)lost.silence();
  return DiagnosedSilenceableFailure::success();
}

void SimplifyOp::getEffects(Effects &effects) {
  transform::onlyReadsHandle(getTargetMutable(), effects);
  transform::modifiesPayload(effects);
}

LogicalResult ApplySimplifyPatternsOp::verify() {
  return verifyGoal(*this, getGoal());
}

void ApplySimplifyPatternsOp::populatePatterns(RewritePatternSet &patterns) {
  SimplifyOptions options;
  options.goal = parseGoal(getGoal()).value_or(Goal::Traffic);
  populateSimplifyPatterns(patterns, options);
}

DiagnosedSilenceableFailure CheckOp::apply(transform::TransformRewriter &,
                                           transform::TransformResults &,
                                           transform::TransformState &state) {
  SmallVector<Diagnostic> errors;
  for (Operation *target : state.getPayloadOps(getTarget()))
    checkSlices(target, {/*strict=*/getStrict(), &errors});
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
    if (mayFollowCycle(op)) {
      DiagnosedSilenceableFailure error =
          emitSilenceableError() << "the target may depend on a use-def cycle";
      error.attachNote(op->getLoc()) << "the target is here";
      return error;
    }
    for (Value source = getCastLikeSource(op, indices);
         isa_and_present<OpResult>(source);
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
