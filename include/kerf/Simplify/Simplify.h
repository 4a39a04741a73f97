//===- Simplify.h - Simplify tensor slices ----------------------*- C++ -*-===//

#ifndef KERF_SIMPLIFY_SIMPLIFY_H
#define KERF_SIMPLIFY_SIMPLIFY_H

#include "mlir/IR/PatternMatch.h"

#include <map>
#include <string>

namespace mlir::kerf {

/// What the simplifier aims for.
enum class Goal : uint8_t {
  /// Never adds to the bytes that are allocated and copied after one-shot
  /// bufferization, and adds ops where that saves some.
  Traffic,
  /// The fewest ops, for back ends that do not bufferize.
  Ops,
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

} // namespace mlir::kerf

#endif // KERF_SIMPLIFY_SIMPLIFY_H
