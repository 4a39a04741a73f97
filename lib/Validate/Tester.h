//===- Tester.h - Run two functions on the same inputs ----------*- C++ -*-===//

#ifndef KERF_LIB_VALIDATE_TESTER_H
#define KERF_LIB_VALIDATE_TESTER_H

#include "Interpreter/FunctionPair.h"
#include "Validate/Prove/Attempt.h"
#include "kerf/Interpreter/RandomInputs.h"
#include "kerf/Validate/Validator.h"

namespace mlir::kerf::validate {

/// A tensor with more elements is named by its seed, and not spelled out.
constexpr int64_t maxSpelledElements = 256;

/// Sets the integer elements of `value` that `sketch` names.
void setElements(RuntimeValue &value, const ArgumentSketch &sketch);

class Tester {
public:
  /// No run goes on past `deadline`. Functions on memrefs need `buffers`.
  Tester(FunctionOpInterface before, FunctionOpInterface after,
         const ValidationOptions &options, Clock::time_point deadline,
         interpreter::FunctionPair *buffers);

  /// Limits on all random runs so far, together.
  struct Budget {
    unsigned definedRuns, draws;
    int64_t steps;
  };

  /// Draws more inputs, the smallest first. Returns whether one differs.
  bool test(const Budget &budget);

  /// Draws inputs until each dynamic size and index has been above `size`, if
  /// a few draws get there. Returns whether one differs.
  bool testAbove(int64_t size, int64_t maxSteps);

  /// Runs the input that `input` describes. Returns whether it differs.
  bool replay(const InputSketch &input, int64_t maxSteps = 200'000'000);
  /// The same on a few elements, in a time that hardly depends on the sizes.
  bool probe(const Suspicion &suspicion);
  /// Whether the last replay met its limit.
  bool wasCutShort() const { return cutShort; }

  /// Once an input differs: the smallest one near it that still does.
  Counterexample getCounterexample();

  /// How many random inputs gave the original a specified result or an effect.
  unsigned getDefinedRuns() const { return definedRuns; }
  /// The greatest dynamic size or index in those, if they have any.
  std::optional<int64_t> getGreatestSize() const;
  /// Why a run could not be finished, if one could not.
  StringRef getObstacle() const { return obstacle; }

private:
  Comparison::Kind run(Counterexample input, const RunOptions &options);
  Comparison runBoth(Counterexample &input, RunOptions options);
  bool isWorthGoingOn(const Budget &budget) const;
  /// Draws and runs one input. Returns whether it differs.
  bool draw(int64_t maxSize, int64_t maxSteps);
  void noteSizes(ArrayRef<RuntimeValue> arguments);
  bool shrinkOnce();

  FunctionOpInterface function, rewritten;
  Interpreter before, after;
  interpreter::FunctionPair *buffers;
  InputGenerator generator;
  uint64_t firstSeed;
  RunOptions limits;
  FloatOrder floatOrder;
  /// For each dynamic size and index, its greatest value in a defined run.
  SmallVector<int64_t> greatestSizes;
  unsigned draws = 0, definedRuns = 0;
  int64_t steps = 0;
  /// Inputs that were too large, met an op that the interpreter lacks, or
  /// seemed not to end.
  unsigned failures = 0;
  bool cutShort = false;
  std::string obstacle;
  Counterexample found;
};

} // namespace mlir::kerf::validate

#endif // KERF_LIB_VALIDATE_TESTER_H
