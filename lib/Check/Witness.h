//===- Witness.h - The numbers that a diagnostic shows ----------*- C++ -*-===//

#ifndef KERF_LIB_CHECK_WITNESS_H
#define KERF_LIB_CHECK_WITNESS_H

#include "Visit.h"
#include "kerf/Geometry/Solve.h"
#include "mlir/IR/Diagnostics.h"

namespace mlir::kerf::check {

/// Gives forms their values in one example of a fault. It remembers what they
/// depend on, so as to name the iteration and the values that it made up.
class Witness {
public:
  Witness(Model model, Visit &visit, IndexAnalysis &indices)
      : valuation(std::move(model)), visit(visit), indices(indices) {}

  /// Whether `lhs < rhs` in the example.
  bool isLess(SymInt lhs, SymInt rhs) {
    return valuation(visit(rhs - lhs)).value_or(0) > 0;
  }

  /// The value of `form`, as text.
  std::string show(SymInt form);
  /// The values of forms that are already translated, with commas between.
  std::string showTranslated(ArrayRef<SymInt> forms);
  /// Counts `form` among the shown, leaving out the loops within `ignored`.
  void dependOn(SymInt form, Operation *ignored = nullptr);

  /// Gives "'op' problem: at i = 3, details", with a note on each loop and each
  /// made-up value.
  Diagnostic describe(Operation *op, DiagnosticSeverity severity,
                      const Twine &problem, const Twine &details);

  /// Whether the iteration comes only after calls that might not return.
  bool needsCallsToReturn = false;

private:
  Valuation valuation;
  Visit &visit;
  IndexAnalysis &indices;
  /// Symbols of induction variables, and other symbols.
  SetVector<const Atom *> variables, unknowns;
};

} // namespace mlir::kerf::check

#endif // KERF_LIB_CHECK_WITNESS_H
