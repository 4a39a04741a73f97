//===- Computed.h - Names for the tensors that ops compute ------*- C++ -*-===//

#ifndef KERF_LIB_VALIDATE_BUFFERS_COMPUTED_H
#define KERF_LIB_VALIDATE_BUFFERS_COMPUTED_H

#include "Validate/Encode/Encoder.h"

namespace mlir::kerf::validate {

/// Gives each tensor that the original computes an uninterpreted symbol, so
/// that later terms do not hold the ops before it.
class ComputedTensors {
public:
  explicit ComputedTensors(Values &values) : values(values) {}

  /// `value` by its name. What only the rewritten function computes has none,
  /// and stays as it is.
  SymbolicValue getNamed(Side side, const SymbolicValue &value, Type lane);

  /// `element` with the nearest names spelled out that the rewritten function
  /// has not come to. It may have computed those piece by piece.
  SymbolicElement unfold(SymbolicElement element);

private:
  struct Name {
    const Symbol *symbol;
    SymbolicValue meaning;
    bool isMatched = false;
  };

  Term unfold(Term term, unsigned depth,
              DenseMap<const TermNode *, Term> &done);

  Values &values;
  std::deque<Name> names;
  /// By the element at the symbolic point.
  DenseMap<const void *, Name *> byElement;
  /// By the symbol of the values, or that of the flags.
  DenseMap<const Symbol *, Name *> bySymbol;
};

/// `value` without contents, if all its elements are one term.
SymbolicValue detectUniform(Values &values, SymbolicValue value);

} // namespace mlir::kerf::validate

#endif // KERF_LIB_VALIDATE_BUFFERS_COMPUTED_H
