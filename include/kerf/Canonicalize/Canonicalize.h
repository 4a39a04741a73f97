//===- Canonicalize.h - Canonicalize with Kerf's rules ----------*- C++ -*-===//

#ifndef KERF_CANONICALIZE_CANONICALIZE_H
#define KERF_CANONICALIZE_CANONICALIZE_H

#include "kerf/Simplify/Simplify.h"
#include "mlir/Transforms/GreedyPatternRewriteDriver.h"

namespace mlir::kerf {

struct CanonicalizeOptions {
  Goal goal = Goal::Traffic;
  /// Steers the patterns and folders. Its listener hears of Kerf's rules too;
  /// its scope and strictness do not bind them.
  GreedyRewriteConfig config =
      GreedyRewriteConfig()
          .setUseTopDownTraversal()
          .setRegionSimplificationLevel(GreedySimplifyRegionLevel::Normal);
  /// Names or labels of patterns, and names of Kerf's rules. A pattern that is
  /// left out stands for the rule that replaces it. If any is enabled, only
  /// those run. Folders always do.
  SmallVector<std::string> enabledPatterns = {};
  SmallVector<std::string> disabledPatterns = {};
  /// Whether to run the rules that move work too. They turn pads and concats
  /// into inserts, and change the shapes that ops compute. A rule that is
  /// enabled by name runs in any case.
  bool placement = false;
};

/// MLIR's canonicalization, with Kerf's rules in place of its patterns for
/// slices, pads, concats, casts, dims and empty tensors. Copies share their
/// patterns, and several threads may run one at once.
class Canonicalizer {
public:
  /// Collects the patterns of the dialects that `context` has loaded, after it
  /// loads those that `simplify` needs.
  explicit Canonicalizer(MLIRContext *context,
                         const CanonicalizeOptions &options = {});

  /// Rewrites the ops in the regions of `root`, which must be isolated from
  /// above, until no pattern, folder or rule applies. Fails if a limit is
  /// reached first; the IR is right all the same.
  LogicalResult run(Operation *root) const;

private:
  /// Each returns whether it changed anything.
  bool sweepPatterns(Operation *root) const;
  bool runRules(Operation *root) const;

  FrozenRewritePatternSet patterns;
  GreedyRewriteConfig config;
  SimplifyOptions ruleOptions;
};

} // namespace mlir::kerf

#endif // KERF_CANONICALIZE_CANONICALIZE_H
