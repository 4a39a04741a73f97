//===- Solve.h - Models, proofs and witnesses of conditions -----*- C++ -*-===//
//
// Each question has a fixed budget of steps, and takes symbols to lie within
// their bounds.
//
//===----------------------------------------------------------------------===//

#ifndef KERF_GEOMETRY_SOLVE_H
#define KERF_GEOMETRY_SOLVE_H

#include "kerf/Geometry/Condition.h"
#include "kerf/Geometry/IntegerSystem.h"

namespace mlir::kerf {

using Model = IntegerSystem::Model;

/// Replaces each symbol by its value in `model`, or else by its lower bound or
/// by 0.
class Valuation {
public:
  explicit Valuation(Model model);
  Valuation(const Valuation &) = delete;

  /// Fails on overflow.
  std::optional<int64_t> operator()(SymInt value) {
    return substitution(value).getConstant();
  }

private:
  Model model;
  Substitution substitution;
};

/// Whether some values of the symbols make `goal` and `given` hold; `model`
/// then receives them. Conjuncts of `given` that share no symbol with `goal`,
/// even through others, are taken to hold.
Truth solve(const Condition &goal, const Condition &given = Condition(),
            Model *model = nullptr);

/// Whether `goal` provably holds wherever `given` does.
bool implies(const Condition &given, const Condition &goal);

/// Proves that wherever `given` holds, some values of the `choices` make `goal`
/// hold, and returns one small example in which both do. The choices are
/// symbols with a lower bound of 0, in the order of their creation, that do not
/// occur in `given`.
///
/// A model of `goal` alone would not do: it may hang on symbols that are not
/// ours to choose.
std::optional<Model> findWitness(const Condition &given,
                                 ArrayRef<const Atom *> choices,
                                 const Condition &goal);

} // namespace mlir::kerf

#endif // KERF_GEOMETRY_SOLVE_H
