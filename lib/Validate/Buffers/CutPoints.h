//===- CutPoints.h - Keep the terms of a long program shallow ---*- C++ -*-===//
//
// Bufferization keeps the ops that compute, and changes how data moves between
// them. So the result of such an op is made opaque, and each of its operands is
// replaced by the first tensor that provably equals it. Equal ops then have the
// same contents, and each query spans only the moves between two ops.
//
//===----------------------------------------------------------------------===//

#ifndef KERF_LIB_VALIDATE_BUFFERS_CUTPOINTS_H
#define KERF_LIB_VALIDATE_BUFFERS_CUTPOINTS_H

#include "Validate/Encode/Encoder.h"
#include "Validate/Smt/Sample.h"

namespace mlir::kerf::validate {

class CutPoints {
public:
  explicit CutPoints(Proof &proof);

  /// Encodes `op` by calling `encodeAsItIs`, between cuts.
  void encode(Encoder &encoder, Operation *op,
              function_ref<void()> encodeAsItIs);

private:
  /// A tensor of the original that stands for all that equal it.
  struct Known {
    SymbolicValue value;
    Type lane;
    /// Some of its elements in the sample. Null for an unspecified one.
    TermList elements = {};
  };

  const void *getKey(const SymbolicValue &value, Type lane);
  void add(const SymbolicValue &value, Type lane);
  SymbolicValue makeOpaque(Encoder &encoder, const SymbolicValue &value,
                           Type lane);
  SymbolicValue findKnown(Encoder &encoder, const SymbolicValue &value,
                          Type lane);
  /// Returns a key for the shape in the sample.
  const void *measure(Known &tensor);
  SmallVector<size_t> findCandidates(Side side, const SymbolicValue &value,
                                     Type lane);
  bool proveEqual(Encoder &encoder, SymbolicValue known, SymbolicValue value);

  Proof &proof;
  Values &values;
  Terms &terms;

  std::vector<Known> known;
  /// By shape and element at the symbolic point.
  DenseMap<const void *, size_t> byElement;
  DenseMap<const Contents *, const Symbol *> opaque;

  /// Only suggests which tensors may be equal.
  Sample sample;
  Side sampledSide = Side::Before;
  size_t numMeasured = 0, lastFound = 0;
  DenseMap<const void *, SmallVector<size_t>> byShape;
};

} // namespace mlir::kerf::validate

#endif // KERF_LIB_VALIDATE_BUFFERS_CUTPOINTS_H
