//===- Simplify.h - Simplify tensor slices ----------------------*- C++ -*-===//

#ifndef KERF_SIMPLIFY_SIMPLIFY_H
#define KERF_SIMPLIFY_SIMPLIFY_H

#include "mlir/IR/PatternMatch.h"

#include <functional>
#include <map>
#include <string>

namespace mlir::bufferization {
struct BufferizationOptions;
} // namespace mlir::bufferization

namespace mlir::kerf {

/// What the simplifier aims for.
enum class Goal : uint8_t {
  /// Adds nothing to the bytes that are allocated and copied after
  /// bufferization, and adds ops where that saves some.
  Traffic,
  /// The fewest ops, for back ends that do not bufferize.
  Ops,
};

/// What will bufferize the result.
enum class Bufferizer : uint8_t {
  /// Upstream's. Rewrites are held back that it would misjudge, get wrong, or
  /// take long over.
  OneShot,
  Kerf,
};

struct RuleInfo {
  /// Names the rule in options, remarks and counts.
  StringRef name;
  /// The rule as an equation, and when it applies.
  StringRef summary;
};

/// Every rule, in the order in which they are tried.
ArrayRef<RuleInfo> getRules();

struct SimplifyOptions {
  Goal goal = Goal::Traffic;
  /// If not empty, only these rules run.
  SmallVector<std::string> enabledRules = {};
  SmallVector<std::string> disabledRules = {};
  /// Hears of every change. With a listener, all work is on the calling thread.
  RewriterBase::Listener *listener = nullptr;

  Bufferizer bufferizer = Bufferizer::OneShot;
  /// The options that it will have. If null, function boundaries are taken to
  /// be bufferized, with identity layouts.
  const bufferization::BufferizationOptions *bufferizationOptions = nullptr;
  /// Whether to run the rules that move work, as well as the local identities.
  /// A rule in `enabledRules` runs in any case.
  bool placement = true;
  /// Whether to fold casts and make sizes static, as `canonicalize` does, even
  /// around a tensor that one-shot bufferization copies. That may move the
  /// copy.
  bool foldsAroundCopies = false;
  /// Is asked before each rewrite, with the name of the rule and the op at
  /// which it starts, and can refuse it. It may be asked about one rewrite many
  /// times. With this too, all work is on the calling thread.
  std::function<bool(StringRef rule, Operation *op)> controlFn = nullptr;
};

/// How often each rule that fired did so.
using RuleCounts = std::map<StringRef, uint64_t>;

/// Applies the rules to the ops in the regions of `root` until none fires, and
/// erases the unused ops that have no effect. Ops that are isolated from above,
/// such as functions, are simplified in parallel.
///
/// The `affine`, `arith`, `linalg`, `scf` and `tensor` dialects are
/// loaded if need be, so a pass that calls this must depend on them. Fails,
/// with an error on `root`, if the options name an unknown rule.
FailureOr<RuleCounts> simplify(Operation *root,
                               const SimplifyOptions &options = {});

/// Adds the local identities as patterns, each under the name of its rule, for
/// a greedy driver of the caller's. They need the same dialects as `simplify`.
/// The listener is that of the driver, and no placement rule is added.
///
/// A pattern keeps nothing from one match to the next, so long chains of writes
/// take quadratic time, where `simplify` takes linear time.
void populateSimplifyPatterns(RewritePatternSet &patterns,
                              const SimplifyOptions &options = {},
                              PatternBenefit benefit = 1);

} // namespace mlir::kerf

#endif // KERF_SIMPLIFY_SIMPLIFY_H
