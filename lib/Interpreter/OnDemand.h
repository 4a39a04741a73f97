//===- OnDemand.h - Compute single elements of large results ----*- C++ -*-===//

#ifndef KERF_LIB_INTERPRETER_ONDEMAND_H
#define KERF_LIB_INTERPRETER_ONDEMAND_H

#include "kerf/Interpreter/Interpreter.h"

#include <functional>

namespace mlir::kerf::interpreter {

/// A tensor of `type` whose elements take no memory. Each is drawn from `seed`,
/// the number of its `argument` and its own. Floats are odd multiples of 1/64
/// between -1 and 1, so that short sums of their products are exact. None if
/// the type holds no integers or floats, or does not admit `shape`.
std::optional<RuntimeValue> getDrawnTensor(Type type, ArrayRef<int64_t> shape,
                                           uint64_t seed, unsigned argument);

/// The same with `bits` for each element.
RuntimeValue getUniformTensor(Type type, ArrayRef<int64_t> shape, APInt bits);

/// For a tensor from the two above, what `kerf-run --arg=` takes for it.
std::optional<std::string> getShortLiteral(const RuntimeValue &value);

/// One run of a function on tensors. It makes every check of the full run, but
/// computes an element only when that is asked for.
class RunOnDemand {
public:
  /// With `skipsTrips`, an inner tile loop runs only if an element needs it. So
  /// undefined behaviour in the others goes unseen.
  RunOnDemand(FunctionOpInterface function, ArrayRef<RuntimeValue> arguments,
              const RunOptions &options, bool skipsTrips = false);
  ~RunOnDemand();

  /// Of its results, only types, shapes and validity may be looked at. It
  /// changes if `getElement` meets a limit, or a fault in a loop that waited.
  const Outcome &getOutcome() const;

  /// Takes a valid result of a run that returned, and the row-major number of
  /// an element of it. None if that stops the run.
  std::optional<Element> getElement(unsigned result, int64_t number);

  /// Whether a loop was left to wait.
  bool hasDeferredLoops() const;

  /// Has `note` told each value that a structured op computes from now on,
  /// partial results included, after those that it is computed from.
  void watch(std::function<void(Operation *, const Element &)> note);

private:
  struct State;
  std::unique_ptr<State> state;
};

} // namespace mlir::kerf::interpreter

#endif // KERF_LIB_INTERPRETER_ONDEMAND_H
