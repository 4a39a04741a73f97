//===- KnownTensors.h - Find an equal tensor of the original ----*- C++ -*-===//

#ifndef KERF_LIB_VALIDATE_BUFFERS_KNOWNTENSORS_H
#define KERF_LIB_VALIDATE_BUFFERS_KNOWNTENSORS_H

#include "Validate/Buffers/Computed.h"
#include "Validate/Smt/Sample.h"

namespace mlir::kerf::validate {

/// A few elements under a random meaning of all symbols suggest which tensors
/// are equal, and a proof decides.
class KnownTensors {
public:
  KnownTensors(Proof &proof, ComputedTensors &computed);

  void add(const SymbolicValue &value, Type lane);

  /// A known tensor that equals `value` where `encoder` is. In the rewritten
  /// function, it is enough that `value` refines it, since no op does worse on
  /// a better operand. It is only guessed to be worse if `mayBeWorse`.
  std::optional<SymbolicValue> find(Encoder &encoder,
                                    const SymbolicValue &value, Type lane,
                                    bool mayBeWorse);

private:
  struct Known {
    SymbolicValue value;
    Type lane;
    /// Some of its elements in the sample. Null for an unspecified one.
    TermList elements = {};
  };

  const void *getKey(const SymbolicValue &value, Type lane);
  TermList getSampledShape(const SymbolicValue &value);
  Term getSampled(const SymbolicValue &value, unsigned number, bool unfolds);
  /// Fills in the elements, and returns all that have the same sampled shape.
  SmallVector<size_t> &measure(Known &tensor);
  void measureAll(Side side);
  bool prove(Encoder &encoder, const SymbolicValue &other,
             const SymbolicValue &value, bool unfolds);
  std::optional<size_t> search(Encoder &encoder, Known own, bool mayBeWorse);

  Proof &proof;
  Values &values;
  Terms &terms;
  ComputedTensors &computed;

  std::vector<Known> known;
  /// By shape and element at the symbolic point.
  DenseMap<const void *, size_t> byElement;
  DenseMap<const void *, SmallVector<size_t>> byShape;
  Sample sample;
  Side sampledSide = Side::Before;
  size_t numMeasured = 0;
  /// How far the rewritten function has come among the known tensors.
  size_t progress = 0;
};

} // namespace mlir::kerf::validate

#endif // KERF_LIB_VALIDATE_BUFFERS_KNOWNTENSORS_H
