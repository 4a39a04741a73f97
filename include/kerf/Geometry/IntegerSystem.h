//===- IntegerSystem.h - SymInt constraints, solved exactly -----*- C++ -*-===//

#ifndef KERF_GEOMETRY_INTEGERSYSTEM_H
#define KERF_GEOMETRY_INTEGERSYSTEM_H

#include "kerf/Geometry/Facts.h"
#include "llvm/ADT/MapVector.h"

namespace mlir::kerf {

/// Constraints on SymInts and on extra variables, for Presburger arithmetic.
/// This costs tens of microseconds, so it comes after Facts has failed.
class IntegerSystem {
public:
  /// A value for each symbol that the constraints depend on.
  using Model = llvm::MapVector<const Atom *, int64_t>;

  /// An extra variable, by a number that the caller chooses, times a constant.
  struct Extra {
    unsigned variable;
    int64_t coefficient;
  };

  /// Starts from the assumptions of `facts`.
  explicit IntegerSystem(const Facts &facts = {});

  /// Requires `value + extras >= 0`.
  void requireNonNegative(SymInt value, ArrayRef<Extra> extras = {});
  /// Requires `value + extras == 0`.
  void requireZero(SymInt value, ArrayRef<Extra> extras = {});

  /// Whether some values of the symbols, within their bounds, meet all the
  /// constraints; `model` then receives them. Unknown if the system has over
  /// `maxVariables` atoms and extras, or if the answer hangs on a product or on
  /// a symbolic divisor.
  Truth isSatisfiable(Model *model = nullptr, unsigned maxVariables = 12) const;

  /// One requirement.
  struct Constraint {
    SymInt value;
    SmallVector<Extra, 2> extras;
    bool isEquality;
  };

private:
  SmallVector<Constraint, 8> constraints;
};

} // namespace mlir::kerf

#endif // KERF_GEOMETRY_INTEGERSYSTEM_H
