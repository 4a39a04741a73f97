//===- TrackingListener.cpp - Keep handles on their ops -------------------===//

#include "kerf/Transform/TrackingListener.h"

#include "kerf/Analysis/CastLike.h"
#include "mlir/Interfaces/CastInterfaces.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace mlir::kerf;

TrackingListener::TrackingListener(
    transform::TransformState &state, transform::TransformOpInterface op,
    const transform::TrackingListenerConfig &config)
    : transform::TrackingListener(state, op, config),
      requiresSameName(config.requireMatchingReplacementOpName),
      skipsCasts(config.skipCastOps) {}

/// The operand that `value` only gives another type, or null.
static Value lookThrough(OpResult value, bool skipsCasts,
                         IndexAnalysis &indices) {
  Operation *op = value.getOwner();
  auto pick = [&](ValueRange sources) {
    return sources.size() == op->getNumResults()
               ? sources[value.getResultNumber()]
               : Value();
  };
  if (isa<CastOpInterface>(op))
    return skipsCasts ? pick(op->getOperands()) : Value();
  // Upstream's answer for slices ignores strides, so it is not asked.
  if (Value source = getCastLikeSource(op, indices); source || SliceOp::get(op))
    return source;
  auto known = dyn_cast<transform::FindPayloadReplacementOpInterface>(op);
  return known ? pick(known.getNextOperands()) : Value();
}

static void explainStop(Diagnostic &error, Value value, Operation *replaced,
                        IndexAnalysis &indices) {
  Operation *op = value.getDefiningOp();
  if (!op) {
    error << "the search stopped at argument "
          << cast<BlockArgument>(value).getArgNumber() << " of a block of '"
          << value.getParentBlock()->getParentOp()->getName()
          << "', which no op defines";
  } else if (SliceOp slice = SliceOp::get(op)) {
    error << "the search stopped at '" << op->getName()
          << "', which is not cast-like: "
          << whyNotCastLike(slice, indices).value_or("");
  } else {
    error << "the search stopped at '" << op->getName()
          << "', which is neither a '" << replaced->getName()
          << "' nor cast-like";
  }
  error.attachNote(value.getLoc()) << "the search stopped here";
}

DiagnosedSilenceableFailure
TrackingListener::findReplacementOp(Operation *&result, Operation *op,
                                    ValueRange newValues) const {
  auto standsForOp = [&](Operation *candidate) {
    return candidate && (candidate->getName() == op->getName() ||
                         candidate->hasTrait<OpTrait::ConstantLike>());
  };
  if (standsForOp(namedReplacement) ||
      (namedReplacement && !requiresSameName && newValues.empty())) {
    result = namedReplacement;
    return DiagnosedSilenceableFailure::success();
  }

  result = findHeir(op);
  if (result)
    return DiagnosedSilenceableFailure::success();

  Operation *transformOp = getTransformOp();
  Diagnostic error((transformOp ? transformOp : op)->getLoc(),
                   DiagnosticSeverity::Error);
  error << "no op replaces the tracked '" << op->getName() << "': ";
  error.attachNote(op->getLoc()) << "the tracked op was here";
  auto fail = [&] {
    return DiagnosedSilenceableFailure::silenceableFailure(std::move(error));
  };

  // The IR changes between searches, so nothing is kept from one to the next.
  IndexAnalysis indices;
  Operation *found = nullptr;
  for (Value value : newValues) {
    if (!value)
      continue;
    while (isa<OpResult>(value) && !standsForOp(value.getDefiningOp())) {
      Value source = lookThrough(cast<OpResult>(value), skipsCasts, indices);
      if (!source)
        break;
      value = source;
    }
    Operation *stop = value.getDefiningOp();
    if (!stop || (requiresSameName && !standsForOp(stop))) {
      explainStop(error, value, op, indices);
      return fail();
    }
    if (found && found != stop) {
      error << "the search stopped at two ops, '" << found->getName()
            << "' and '" << stop->getName()
            << "', which each replace only some of its results";
      for (Operation *each : {found, stop})
        error.attachNote(each->getLoc()) << "the search stopped here";
      return fail();
    }
    found = stop;
  }
  if (!found) {
    error << "it has no replacement value to search from";
    return fail();
  }
  result = found;
  return DiagnosedSilenceableFailure::success();
}

void TrackingListener::notifyOperationReplaced(Operation *op,
                                               Operation *replacement) {
  llvm::SaveAndRestore named(namedReplacement, replacement);
  Listener::notifyOperationReplaced(op, replacement);
}

void TrackingListener::notifyBlockInserted(Block *block, Region *previous,
                                           Region::iterator position) {
  if (!previous)
    return;
  donor = previous->getParentOp();
  heir = block->getParentOp();
}

/// The op of the same kind, beside `op`, that has just taken its body; or null.
Operation *TrackingListener::findHeir(Operation *op) const {
  if (op != donor || op == heir || op->getNumRegions() != 1 ||
      !op->getRegion(0).empty() || !op->getBlock())
    return nullptr;
  bool exists =
      op->getPrevNode() == heir ||
      llvm::is_contained(llvm::make_pointer_range(*op->getBlock()), heir);
  return heir && exists && heir->getName() == op->getName() ? heir : nullptr;
}

void TrackingListener::notifyPayloadReplacementNotFound(
    Operation *op, ValueRange values, DiagnosedSilenceableFailure &&diag) {
  // Upstream appends a note on the handle that was still needed.
  diag.takeDiagnostics(errors);
  (void)diag.silence();
}

DiagnosedSilenceableFailure TrackingListener::checkAndResetError() {
  if (errors.empty())
    return DiagnosedSilenceableFailure::success();
  return DiagnosedSilenceableFailure::silenceableFailure(
      std::exchange(errors, {}));
}
