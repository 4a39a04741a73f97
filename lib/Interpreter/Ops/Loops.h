//===- Loops.h - What counted loops share -----------------------*- C++ -*-===//

#ifndef KERF_LIB_INTERPRETER_OPS_LOOPS_H
#define KERF_LIB_INTERPRETER_OPS_LOOPS_H

#include "Frame.h"
#include "mlir/Interfaces/LoopLikeInterface.h"

namespace mlir::kerf::interpreter {

/// The iterations of a nest of counted loops.
class IterationSpace {
public:
  /// Reads the bounds and steps of `loop`, and counts a step for each
  /// iteration. The space is empty if that stops the run.
  IterationSpace(LoopLikeOpInterface loop, Frame &frame,
                 bool isUnsigned = false);
  /// The same for one loop over `index` values.
  IterationSpace(Operation *loop, Frame &frame, int64_t lower, int64_t upper,
                 int64_t step);

  int64_t size() const { return countPositions(trips); }

  /// Calls `visit` with the induction variables and number of each iteration,
  /// in lexicographic order, until it returns false.
  bool forEach(function_ref<bool(Values &, int64_t)> visit) const;

  /// Stops the run if a counter cannot step past its last trip.
  void checkCounters(Operation *loop, Frame &frame) const;

private:
  void addLoop(Operation *loop, Frame &frame, const APInt &lower,
               const APInt &upper, const APInt &step, bool isUnsigned);

  Type type;
  SmallVector<APInt, 2> lowers, steps;
  Shape trips;
  bool wraps = false;
};

/// One pass over the iterations of a parallel loop, which run in no order.
class Threads {
public:
  Threads(Frame &frame, const IterationSpace &space);
  Threads(const Threads &) = delete;
  Threads &operator=(const Threads &) = delete;
  /// Marks the effects that may change places.
  ~Threads();

  void startIteration();

private:
  Outcome &outcome;
  /// Set if there are several iterations.
  std::optional<ParallelScope> scope;
  /// The number of the first effect of each iteration that has one.
  SmallVector<size_t> starts;
};

/// Runs all trips of an `scf.for` now.
void runTrips(Operation *loop, Frame &frame);

} // namespace mlir::kerf::interpreter

#endif // KERF_LIB_INTERPRETER_OPS_LOOPS_H
