//===- ResultMatcher.h - Where bufferization puts results -------*- C++ -*-===//

#ifndef KERF_LIB_INTERPRETER_RESULTMATCHER_H
#define KERF_LIB_INTERPRETER_RESULTMATCHER_H

#include "kerf/Interpreter/Interpreter.h"

namespace mlir::kerf::interpreter {

/// Where a rewritten function leaves a result of its original.
struct ResultPlace {
  enum class Kind : uint8_t {
    /// It is result `number`.
    Returned,
    /// It is left in argument `number`, which the original lacks.
    OutParameter,
    /// It was dropped as equivalent to argument `number`, and is left there.
    /// If that is no memref, it is the result as it was given.
    Argument,
  };

  /// What a run that returned has in this place; no value for an argument that
  /// is no memref.
  const RuntimeValue &getValue(const Outcome &outcome) const {
    return kind == Kind::Returned ? outcome.results[number]
                                  : outcome.arguments[number];
  }

  Kind kind = Kind::Returned;
  unsigned number = 0;
};

/// Whether a value of one type may stand for one of the other: they are equal,
/// or tensors or memrefs with the same elements and compatible shapes.
bool areCounterparts(Type a, Type b);

/// Gives each result a place. Results and out-parameters keep their order, and
/// each is used once.
class ResultMatcher {
public:
  /// Nothing if the types allow no choice of places.
  static std::optional<ResultMatcher> get(FunctionOpInterface original,
                                          FunctionOpInterface rewritten);

  ArrayRef<ResultPlace> getPlaces() const { return chosen; }

  /// Moves to the places that two runs, and those before, speak least against.
  /// Both must have returned.
  void learn(ArrayRef<RuntimeValue> arguments, const Outcome &before,
             const Outcome &after);

  /// Whether `before` does not settle the shapes of the out-parameters.
  bool leavesShapesOpen(const Outcome &before) const;

private:
  struct Candidate {
    ResultPlace place;
    int64_t cost = 0;
    bool isRefuted = false;
  };

  bool choose(bool mayBeRefuted);

  /// For each result of the original, the places whose types suit it.
  SmallVector<SmallVector<Candidate>> candidates;
  SmallVector<ResultPlace> chosen;
  unsigned numArguments = 0, numOutParameters = 0, numReturned = 0;
  bool isAmbiguous = false;
  bool hasDynamicOutParameter = false;
  bool hasRefutations = false;
};

} // namespace mlir::kerf::interpreter

#endif // KERF_LIB_INTERPRETER_RESULTMATCHER_H
