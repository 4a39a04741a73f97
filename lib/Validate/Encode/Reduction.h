//===- Reduction.h - Combine elements in order ------------------*- C++ -*-===//

#ifndef KERF_LIB_VALIDATE_ENCODE_REDUCTION_H
#define KERF_LIB_VALIDATE_ENCODE_REDUCTION_H

#include "Validate/Encode/SymbolicValue.h"

namespace mlir::kerf::validate {

/// A nest of loops that run in lexicographic order and carry one element.
class Reduction {
public:
  Reduction(Terms &terms, ArrayRef<Term> extents, Type laneType);

  /// The element after all iterations. `step` gives the next from `partial` and
  /// `indices`. Whether it is specified must not depend on the partial value.
  SymbolicElement fold(SymbolicElement init, SymbolicElement step) const;

  /// Variables for the iteration, and for what the earlier ones have left.
  TermList indices;
  SymbolicElement partial;

private:
  /// Neighbouring loops count as one where the inner extents are constant, so
  /// that a collapsed nest gives the same fold.
  struct Level {
    Term index, count;
  };

  /// From the inside out.
  SmallVector<Level, 2> levels;
};

} // namespace mlir::kerf::validate

#endif // KERF_LIB_VALIDATE_ENCODE_REDUCTION_H
