//===- Validator.cpp - From tests and proofs to a verdict -----------------===//

#include "kerf/Validate/Validator.h"

#include "Interpreter/Expansion.h"
#include "Validate/Buffers/Arenas.h"
#include "Validate/Buffers/Lifting.h"
#include "Validate/Counterexample.h"
#include "Validate/Functions.h"
#include "Validate/Locations.h"
#include "Validate/Tester.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/SaveAndRestore.h"
#include "llvm/Support/thread.h"

using namespace mlir;
using namespace mlir::kerf;
using namespace mlir::kerf::validate;

namespace {
/// Elements are evaluated by recursion over the ops that make them.
constexpr unsigned stackBytes = 256 << 20;
/// The share of the time limit that is kept for testing after a failed proof.
constexpr double testingShare = 0.25;
/// A longer run waits until no proof is left to try.
constexpr int64_t quickSteps = 300'000;
/// With so many ops that compute, terms grow too large without cuts.
constexpr unsigned manyComputations = 64;
/// What `bounded` promises.
constexpr unsigned requiredRuns = 100;

/// One pair of functions on its way to a verdict.
class Judge {
public:
  Judge(Solver &solver, Operation *before, Operation *after,
        std::optional<interpreter::FunctionPair> buffers,
        const ValidationOptions &options, Validation &result);

  void run();

private:
  Clock::time_point getDeadline(double share) const;
  bool test(unsigned definedRuns, unsigned draws, int64_t steps);
  bool refute();
  /// Returns whether the verdict is final.
  bool attempt(Strategy strategy);
  /// The same, for all strategies that set no bound.
  bool attemptUnbounded();
  bool attemptWithCuts();
  bool attemptDirectly();
  bool attemptLifted();
  bool replayLargeInputs();
  void accept(Attempt &attempt);
  /// `step` is the greatest of any loop.
  void reportBounds(int64_t step);

  Solver &solver;
  Operation *before, *after;
  /// Set if either function uses memrefs. Proofs are then about `lifted`, once
  /// that is set.
  std::optional<interpreter::FunctionPair> buffers;
  std::optional<LiftedPair> lifted;
  const ValidationOptions &options;
  Validation &result;
  Clock::time_point start = Clock::now();
  ProofOptions proofOptions;
  std::optional<Tester> tester;
  bool hasLookalikes = false, hasLoops = false, holdsUnrolled = false;
  bool mayBeTiled = false;
  /// What the solver has found that takes long to run.
  std::vector<Suspicion> largeInputs;
};
} // namespace

Judge::Judge(Solver &solver, Operation *before, Operation *after,
             std::optional<interpreter::FunctionPair> buffers,
             const ValidationOptions &options, Validation &result)
    : solver(solver), before(before), after(after), buffers(std::move(buffers)),
      options(options), result(result),
      proofOptions{{options.resourceLimit, options.smtDump},
                   getDeadline(options.solverOnly ? 1 : 1 - testingShare),
                   options.unrolledTrips,
                   options.invalidAccess,
                   options.normalize,
                   options.floatOrder == FloatOrder::Reassociate} {}

Clock::time_point Judge::getDeadline(double share) const {
  std::chrono::duration<double> seconds(std::min(options.timeout * share, 1e9));
  return start + std::chrono::duration_cast<Clock::duration>(seconds);
}

bool Judge::refute() {
  result.verdict = Verdict::Refuted;
  result.counterexample = tester->getCounterexample();
  result.reason = result.counterexample->difference.message;
  return true;
}

bool Judge::test(unsigned definedRuns, unsigned draws, int64_t steps) {
  return tester && !options.solverOnly &&
         tester->test({definedRuns, draws, steps}) && refute();
}

void Judge::accept(Attempt &attempt) {
  bool vacuous = (!tester || tester->getDefinedRuns() == 0) &&
                 attempt.findBehavior() == Answer::Unsatisfiable;
  result.verdict = vacuous ? Verdict::Vacuous : Verdict::Proved;
  result.reason = vacuous ? "the original is never defined, or has no "
                            "specified result element and no effect"
                          : "";
  if (result.changed && !vacuous)
    result.assumptions = attempt.getAssumptions();
  if (lifted && !vacuous)
    llvm::append_range(
        result.assumptions,
        getBufferAssumptions(cast<FunctionOpInterface>(after), *buffers));
}

bool Judge::attempt(Strategy strategy) {
  Attempt attempt(solver, strategy, proofOptions,
                  lifted ? lifted->before : before,
                  lifted ? lifted->after : after);
  bool holds = attempt.prove();
  const Proof &proof = attempt.getProof();
  if (strategy == Strategy::Induction)
    mayBeTiled = (proof.hasLoops || !proof.matcher.getOpNames().empty()) &&
                 !proof.terms.hasGivenUp() && options.normalize;
  hasLookalikes = proof.matcher.hasLookalikes() && !proof.terms.hasGivenUp();
  hasLoops |= proof.hasLoops;
  if (strategy == Strategy::Induction && !lifted)
    result.warnings = attempt.findTypeLosses();
  if (holds && !proof.bounded) {
    accept(attempt);
    return true;
  }
  if (holds) {
    holdsUnrolled = attempt.findBehavior() == Answer::Satisfiable;
    return false;
  }
  if (strategy == Strategy::Induction)
    result.reason = attempt.explain();
  // Unless it is lifted, a memref is a token, which describes no input.
  if (!tester || (buffers && !lifted))
    return false;
  std::optional<Suspicion> found = attempt.findInput();
  if (!found)
    return false;
  // A lifted function also takes the sizes of out-parameters.
  found->input.resize(before->getRegion(0).getNumArguments());
  // Rounding may be taken for a fault, so it must not come before a proof.
  if (tester->replay(found->input,
                     proofOptions.reassociatesFloats ? 0 : quickSteps))
    return refute();
  if (tester->wasCutShort() && !llvm::is_contained(largeInputs, *found))
    largeInputs.push_back(*found);
  return false;
}

bool Judge::replayLargeInputs() {
  // The last attempt knows most.
  for (const Suspicion &suspicion : llvm::reverse(largeInputs))
    if ((proofOptions.reassociatesFloats &&
         tester->replay(suspicion.input, quickSteps)) ||
        tester->probe(suspicion))
      return refute();
  for (; !largeInputs.empty(); largeInputs.pop_back())
    if (tester->replay(largeInputs.back().input))
      return refute();
  return false;
}

bool Judge::attemptUnbounded() {
  return attempt(Strategy::Induction) ||
         (hasLookalikes && attempt(Strategy::Thorough)) ||
         (mayBeTiled && attempt(Strategy::Summaries));
}

/// Leaves half of the time to the other strategies.
bool Judge::attemptWithCuts() {
  llvm::SaveAndRestore cuts(proofOptions.cutsAtOps, true);
  Clock::time_point now = Clock::now();
  llvm::SaveAndRestore deadline(proofOptions.deadline,
                                now + (proofOptions.deadline - now) / 2);
  return options.normalize && attempt(Strategy::Induction);
}

static bool isLong(Operation *function) {
  unsigned count = 0;
  function->walk([&](Operation *op) { count += computesElements(op); });
  return count >= manyComputations;
}

/// Ops on memrefs are uninterpreted here, so they must be in both functions.
bool Judge::attemptDirectly() {
  if (buffers && !(haveOneSignature(before, after) && usesBuffers(before)))
    return false;
  return (!buffers && isLong(before) && attemptWithCuts()) ||
         attemptUnbounded();
}

bool Judge::attemptLifted() {
  if (!buffers)
    return false;
  if (options.invalidAccess == InvalidAccess::Poison) {
    result.reason = "buffers are not modelled if an invalid access is poison";
    return false;
  }
  llvm::Expected<LiftedPair> pair =
      liftPair(cast<FunctionOpInterface>(before),
               cast<FunctionOpInterface>(after), *buffers);
  if (!pair) {
    result.reason = llvm::toString(pair.takeError());
    return false;
  }
  lifted = std::move(*pair);
  return attemptWithCuts() || attemptUnbounded();
}

/// The greatest constant step or tile size in `function`, or 0.
static int64_t getGreatestStep(Operation *function) {
  // A tile that is larger could not be run anyway.
  constexpr int64_t limit = 1 << 30;
  int64_t greatest = 0;
  function->walk([&](LoopLikeOpInterface loop) {
    for (OpFoldResult step :
         loop.getLoopSteps().value_or(SmallVector<OpFoldResult>()))
      greatest = std::max(greatest, getConstantIntValue(step).value_or(0));
    loop->walk([&](affine::AffineMinOp size) {
      for (AffineExpr bound : size.getMap().getResults())
        if (auto tile = dyn_cast<AffineConstantExpr>(bound))
          greatest = std::max(greatest, tile.getValue());
    });
  });
  return std::min(greatest, limit);
}

void Judge::run() {
  bool isSame = !differ(before, after);
  result.changed |= !isSame;
  if (isSame || (buffers && options.normalize &&
                 options.invalidAccess != InvalidAccess::Poison &&
                 onlyPacksBuffers(cast<FunctionOpInterface>(before),
                                  cast<FunctionOpInterface>(after)))) {
    Attempt attempt(solver, Strategy::Induction, proofOptions, before, after);
    attempt.encodeOriginal();
    return accept(attempt);
  }
  if (isa<FunctionOpInterface>(before) && isa<FunctionOpInterface>(after))
    tester.emplace(cast<FunctionOpInterface>(before),
                   cast<FunctionOpInterface>(after), options, getDeadline(1),
                   buffers ? &*buffers : nullptr);

  // Most wrong rewrites fall to the first few inputs.
  if ((!proofOptions.reassociatesFloats && test(6, 12, 100'000)) ||
      attemptDirectly() || attemptLifted() || replayLargeInputs() ||
      test(requiredRuns, 20 * requiredRuns, 5'000'000) ||
      (hasLoops && attempt(Strategy::Unrolling)) || replayLargeInputs() ||
      test(requiredRuns, 50 * requiredRuns, 300'000'000))
    return;
  // A loop must make more than one trip to show most of its faults.
  int64_t step = std::max(getGreatestStep(before), getGreatestStep(after));
  if (tester && !options.solverOnly && tester->testAbove(step, 300'000'000))
    refute();
  else
    reportBounds(step);
}

void Judge::reportBounds(int64_t step) {
  SmallVector<std::string> bounds;
  if (holdsUnrolled)
    bounds.push_back(
        llvm::formatv("in loops of up to {0} trips", options.unrolledTrips));
  std::optional<int64_t> size =
      tester ? tester->getGreatestSize() : std::nullopt;
  std::string sizes =
      size ? llvm::formatv(" with sizes and indices up to {0}", *size).str()
           : "";
  if (tester && tester->getDefinedRuns() >= requiredRuns &&
      (!size || *size > step))
    bounds.push_back(
        llvm::formatv("on {0} random inputs{1}", requiredRuns, sizes));
  if (!bounds.empty()) {
    result.verdict = Verdict::Bounded;
    result.reason = "no difference " + llvm::join(bounds, ", nor ") +
                    "; not proved: " + result.reason;
  } else if (tester && !options.solverOnly) {
    result.reason +=
        llvm::formatv("; only {0} random inputs{1} could be compared",
                      tester->getDefinedRuns(), sizes);
    if (!tester->getObstacle().empty() && tester->getDefinedRuns() == 0)
      result.reason += " (" + tester->getObstacle().str() + ")";
  }
}

StringRef mlir::kerf::toString(Verdict verdict) {
  static constexpr StringRef names[] = {"proved", "vacuous", "bounded",
                                        "unknown", "refuted"};
  return names[int(verdict)];
}

Validator::Validator() : solver(std::make_unique<Solver>()) {}
Validator::~Validator() = default;

static bool hasBody(Operation *op) {
  return op->getNumRegions() == 1 && !op->getRegion(0).empty();
}

static void judge(Solver &solver, Operation *before, Operation *after,
                  const ValidationOptions &options, Validation &result) {
  std::optional<interpreter::FunctionPair> buffers;
  if (hasBody(before) && hasBody(after))
    buffers = matchBuffers(before, after);
  if (!hasBody(before) || !hasBody(after) ||
      !(buffers || haveOneSignature(before, after))) {
    result.changed = true;
    result.reason = "the functions differ in signature, or one has no body";
    return;
  }
  llvm::thread(std::optional(stackBytes), [&] {
    Judge(solver, before, after, std::move(buffers), options, result).run();
  }).join();
}

Validation Validator::validate(Operation *before, Operation *after,
                               const ValidationOptions &options) {
  Validation result;
  interpreter::Expansion original(before), rewritten(after);
  const std::optional<Outcome> &fault =
      original.fault ? original.fault : rewritten.fault;
  bool isExpanded = original || rewritten;
  // Lowering an op to its expansion is a change too.
  if ((isExpanded || fault) && hasBody(before) && hasBody(after))
    result.changed = differ(before, after);
  if (fault)
    result.reason = describeOp(fault->op) + ": " + fault->reason;
  else
    judge(*solver, original.get(), rewritten.get(), options, result);
  if (isExpanded && result.counterexample)
    restoreOrigins(*result.counterexample);
  return result;
}
