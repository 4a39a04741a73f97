//===- Validator.h - Prove a rewrite right, or refute it --------*- C++ -*-===//
//
// Checks refinement as docs/semantics.md defines it. docs/validator.md says
// how.
//
//===----------------------------------------------------------------------===//

#ifndef KERF_VALIDATE_VALIDATOR_H
#define KERF_VALIDATE_VALIDATOR_H

#include "kerf/Interpreter/Refinement.h"

#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace mlir::kerf {
namespace validate {
class Solver;
} // namespace validate

enum class Verdict {
  /// Right for all sizes and inputs, under the stated assumptions.
  Proved,
  /// Right, but the original is never defined, or has no specified result
  /// element and no effect.
  Vacuous,
  /// No difference up to a bound on trips, or on a number of random inputs.
  Bounded,
  Unknown,
  /// The interpreter ran both functions on one input, and they differ.
  Refuted,
};

/// The verdict in lower case, as `kerf-tv` prints it.
StringRef toString(Verdict verdict);

/// What may happen to a reduction of floats.
enum class FloatOrder {
  Exact,
  /// A sum, product, minimum or maximum may be reordered, and padded with its
  /// neutral element. A difference that looks like rounding refutes nothing.
  Reassociate,
};

struct ValidationOptions {
  /// Skips random testing. The interpreter still replays what the solver finds.
  bool solverOnly = false;
  /// Seconds for one function.
  double timeout = 60;
  /// For one query, in Z3's own steps, which do not depend on the machine's
  /// load. 0 lifts the limit.
  unsigned resourceLimit = 10'000'000;
  /// How far to unroll a loop whose number of trips is not constant.
  unsigned unrolledTrips = 3;
  /// The first seed for random inputs.
  uint64_t seed = 0;
  /// Takes every solver query, in SMT-LIB.
  raw_ostream *smtDump = nullptr;
  InvalidAccess invalidAccess = InvalidAccess::Undefined;
  /// Whether the validator may simplify terms, and take what has the same
  /// structure for equal. Otherwise it only evaluates constants, and Z3 decides
  /// the rest: that is slower, and trusts less code.
  bool normalize = true;
  FloatOrder floatOrder = FloatOrder::Exact;
};

/// An input on which two functions differ.
struct Counterexample {
  SmallVector<RuntimeValue> arguments;
  /// Which arguments are those that `InputGenerator` draws from `seed` and
  /// `maxSize`. All that are too large to read are, where that is possible.
  SmallVector<bool> drawn;
  uint64_t seed = 0;
  int64_t maxSize = 0;
  Outcome before, after;
  Difference difference;
  /// For memref arguments; see `RunOptions::layoutSeed`.
  uint64_t layoutSeed = 0;
  /// If a write to a buffer destroyed a value: that op, and the one that needed
  /// the value.
  Operation *destroyingWrite = nullptr, *starvedRead = nullptr;
  /// Whether only a few elements were computed. Then the outcomes have no
  /// results, and the values of `difference` list just those elements.
  bool isOneElement = false;
  /// The first linalg op that, on the way to the wrong element, computes a
  /// value which the original does not. Null if none is known.
  Operation *firstWrongOp = nullptr;
  /// For one element: whether the rewritten function ran only the trips that
  /// lead to it. If another is undefined, the function is wrong all the same.
  bool skipsTrips = false;
};

/// Refers to the ops of both functions, so they must outlive it.
struct Validation {
  Verdict verdict = Verdict::Unknown;
  /// Whether the bodies, or the symbols that they use, differ in structure.
  bool changed = false;
  /// The difference, the bound, or what stopped the proof.
  std::string reason;
  /// What a proof rests on.
  std::vector<std::string> assumptions;
  /// Static sizes and encodings that were lost, which changes no value.
  std::vector<std::string> warnings;
  std::optional<Counterexample> counterexample;
};

/// Keeps a solver, which is slow to create. Use one validator for each thread.
class Validator {
public:
  Validator();
  ~Validator();

  /// Checks that `after` refines `before`. Both must verify, be in one context,
  /// and have a body as their only region. They need not be `func.func`, but
  /// only a `FunctionOpInterface` can be run, and so refuted. `after` may
  /// have the signature that bufferization gives `before`. An op with an
  /// `ExpandOpInterface` means its expansion.
  Validation validate(Operation *before, Operation *after,
                      const ValidationOptions &options = {});

private:
  std::unique_ptr<validate::Solver> solver;
};

/// Prints the inputs, both outcomes and where they differ, each line indented.
void printCounterexample(raw_ostream &os, const Counterexample &counterexample);

/// The flags that make `kerf-run` use the input of `counterexample`, unquoted.
std::vector<std::string> getRunFlags(const Counterexample &counterexample);

} // namespace mlir::kerf

#endif // KERF_VALIDATE_VALIDATOR_H
