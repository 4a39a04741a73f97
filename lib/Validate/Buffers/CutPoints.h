//===- CutPoints.h - Keep the terms of a long program shallow ---*- C++ -*-===//
//
// Bufferization keeps the ops that compute, and changes how data moves between
// them. So the result of such an op gets a name, and each of its operands is
// replaced by the first tensor that provably equals it. Equal ops then have the
// same contents, and each query spans only the moves between two ops.
//
//===----------------------------------------------------------------------===//

#ifndef KERF_LIB_VALIDATE_BUFFERS_CUTPOINTS_H
#define KERF_LIB_VALIDATE_BUFFERS_CUTPOINTS_H

#include "Validate/Buffers/KnownTensors.h"

namespace mlir::kerf::validate {

/// Whether `op` is a linalg op that does more than to move elements or to fill.
bool computesElements(Operation *op);

class CutPoints {
public:
  explicit CutPoints(Proof &proof);

  /// Encodes `op` by calling `encodeAsItIs`, between cuts.
  void encode(Encoder &encoder, Operation *op,
              function_ref<void()> encodeAsItIs);

private:
  SymbolicValue getFirstEqual(Encoder &encoder, Value value);
  void encodeComputation(Encoder &encoder, Operation *op,
                         function_ref<void()> encodeAsItIs);
  void cutAtBoundary(Encoder &encoder, Value value);

  ComputedTensors computed;
  KnownTensors known;
};

} // namespace mlir::kerf::validate

#endif // KERF_LIB_VALIDATE_BUFFERS_CUTPOINTS_H
