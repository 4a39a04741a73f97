//===- Refinement.h - Compare two runs on one input -------------*- C++ -*-===//

#ifndef KERF_INTERPRETER_REFINEMENT_H
#define KERF_INTERPRETER_REFINEMENT_H

#include "kerf/Interpreter/Interpreter.h"

#include <optional>

namespace mlir::kerf {

/// The first place where a rewritten function departs from its original.
struct Difference {
  enum class Kind {
    /// The rewritten function has undefined behaviour; see its outcome.
    UndefinedBehavior,
    /// Effect `effect` is another one, or only one side has it.
    Effect,
    /// `after` is a poison scalar or an invalid view, and `before` is not.
    Poison,
    /// `before` and `after` have other shapes.
    Shape,
    /// Element `element` of `after` does not refine that of `before`.
    Element,
  };

  Kind kind = Kind::Element;
  /// The number of the effect, if the difference is in one.
  std::optional<unsigned> effect;
  /// The number of the result, or of the effect's operand.
  unsigned number = 0;
  /// Both values, for `Poison`, `Shape` and `Element`.
  RuntimeValue before, after;
  /// For `Element`: its row-major number, and its indices in the full shape.
  int64_t element = 0;
  SmallVector<int64_t> position;
  /// One line, such as `result 0 at [1, 2] is 7, but was 5`.
  std::string message;
  /// Set if the difference is in what is left in this memref argument.
  std::optional<unsigned> argument = std::nullopt;
  /// Not empty if it is in what is left in this global.
  std::string global = {};
};

struct Comparison {
  enum class Kind {
    /// The original shows something, and the rewritten function shows the same.
    Refines,
    /// No difference, but the original has neither a specified result element
    /// nor an effect: its results are poison, empty or unspecified.
    NothingSpecified,
    /// The original has undefined behaviour, and the rewritten function keeps
    /// its effects up to the last that may not return.
    OriginalUndefined,
    /// A run that matters was not conclusive, or the runs differ only where the
    /// original has several right results.
    Inconclusive,
    /// See `difference`.
    Differs,
  };

  Kind kind = Kind::Inconclusive;
  std::optional<Difference> difference;
};

/// Whether `outcome` is defined and has an effect, or a specified element in a
/// result, a memref argument or a global that it reached.
bool hasSpecifiedBehavior(const Outcome &outcome);

/// Checks that `after` refines `before`. Both come from functions of the same
/// signature, run on the same arguments. All NaNs count as one value. What is
/// left in memref arguments, and in globals that both have, is compared too.
Comparison checkRefinement(const Outcome &before, const Outcome &after);

} // namespace mlir::kerf

#endif // KERF_INTERPRETER_REFINEMENT_H
