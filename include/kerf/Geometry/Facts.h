//===- Facts.h - Proofs of inequalities between SymInts ---------*- C++ -*-===//

#ifndef KERF_GEOMETRY_FACTS_H
#define KERF_GEOMETRY_FACTS_H

#include "kerf/Geometry/SymInt.h"
#include "llvm/ADT/SmallVector.h"

namespace mlir::kerf {

/// The answer to a question about all values of the symbols at once: it holds
/// for all of them, for none of them, or neither could be shown.
enum class Truth : uint8_t { No, Yes, Unknown };

/// A set of assumptions, and what follows from them and from the definitions
/// and bounds of atoms. A proof has a fixed budget of steps; `false` means only
/// that none was found.
class Facts {
public:
  void assumeNonNegative(SymInt value);
  void assumeAtMost(SymInt lhs, SymInt rhs) { assumeNonNegative(rhs - lhs); }

  /// The values that are assumed not to be negative.
  ArrayRef<SymInt> getAssumptions() const { return assumptions; }

  bool provesNonNegative(SymInt value) const {
    return value.isConstant() ? value.getAddend() >= 0 : searchProof(value);
  }
  bool provesAtMost(SymInt lhs, SymInt rhs) const {
    return provesNonNegative(rhs - lhs);
  }
  bool provesLess(SymInt lhs, SymInt rhs) const {
    return provesNonNegative(rhs - lhs - 1);
  }
  bool provesEqual(SymInt lhs, SymInt rhs) const {
    return lhs == rhs || (provesAtMost(lhs, rhs) && provesAtMost(rhs, lhs));
  }
  bool provesDifferent(SymInt lhs, SymInt rhs) const {
    return provesLess(lhs, rhs) || provesLess(rhs, lhs);
  }

private:
  bool searchProof(SymInt value) const;

  SmallVector<SymInt, 12> assumptions;
};

} // namespace mlir::kerf

#endif // KERF_GEOMETRY_FACTS_H
