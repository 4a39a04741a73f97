//===- TrackingListener.h - Keep handles on their ops -----------*- C++ -*-===//

#ifndef KERF_TRANSFORM_TRACKINGLISTENER_H
#define KERF_TRANSFORM_TRACKINGLISTENER_H

#include "mlir/Dialect/Transform/Interfaces/TransformInterfaces.h"

namespace mlir::kerf {

/// Moves the handles of a replaced op to the op that now stands for it.
///
/// It follows each replacement value through any chain of casts, reshapes and
/// cast-like slices (see CastLike.h), up to an op with the name of the replaced
/// one or to a constant. All values must arrive at the same op. Otherwise the
/// op is dropped from its handles, and an error says where the search stopped
/// and why. A loop that is rebuilt is followed to the one that takes over its
/// body, whatever becomes of its results.
class TrackingListener : public transform::TrackingListener {
public:
  TrackingListener(transform::TransformState &state,
                   transform::TransformOpInterface op,
                   const transform::TrackingListenerConfig &config = {});

  /// Returns one error for each op that was lost since the last call.
  DiagnosedSilenceableFailure checkAndResetError();

protected:
  DiagnosedSilenceableFailure
  findReplacementOp(Operation *&result, Operation *op,
                    ValueRange newValues) const override;

  void
  notifyPayloadReplacementNotFound(Operation *op, ValueRange values,
                                   DiagnosedSilenceableFailure &&diag) override;

private:
  void notifyOperationReplaced(Operation *op, Operation *replacement) override;
  using Listener::notifyOperationReplaced;
  void notifyBlockInserted(Block *block, Region *previous,
                           Region::iterator position) override;

  Operation *findHeir(Operation *op) const;

  bool requiresSameName;
  bool skipsCasts;
  /// The replacement that the rewriter named, while it is being handled. An op
  /// without results cannot be found through values.
  Operation *namedReplacement = nullptr;
  /// The ops between which a block last moved. Either may have been erased.
  Operation *donor = nullptr, *heir = nullptr;
  SmallVector<Diagnostic> errors;
};

} // namespace mlir::kerf

#endif // KERF_TRANSFORM_TRACKINGLISTENER_H
