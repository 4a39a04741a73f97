//===- Canonicalize.cpp - Patterns and rules, in turn ---------------------===//

#include "kerf/Canonicalize/Canonicalize.h"

#include "../Analysis/Cycles.h"
#include "Folding.h"
#include "Leftovers.h"
#include "Overrides.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace mlir::kerf;

/// Whether one of `names` is that of `rule`, or of a pattern that it replaces.
static bool namesRule(ArrayRef<std::string> names, StringRef rule) {
  return llvm::any_of(names, [&](StringRef name) {
    return name == rule || isReplacedBy(name, rule);
  });
}

Canonicalizer::Canonicalizer(MLIRContext *context,
                             const CanonicalizeOptions &options)
    : config(options.config) {
  ruleOptions.goal = options.goal;
  ruleOptions.listener = config.getListener();
  ruleOptions.placement = options.placement || !options.enabledPatterns.empty();
  ruleOptions.foldsAroundCopies = true;
  context->loadDialect<affine::AffineDialect, arith::ArithDialect,
                       linalg::LinalgDialect, scf::SCFDialect,
                       tensor::TensorDialect>();
  ArrayRef<std::string> disabled = options.disabledPatterns;
  SmallVector<std::string> enabled = options.enabledPatterns;
  for (RuleInfo rule : getRules())
    if (namesRule(disabled, rule.name) ||
        (!enabled.empty() && !namesRule(enabled, rule.name)))
      ruleOptions.disabledRules.emplace_back(rule.name);

  RewritePatternSet set = collectPatterns(context);
  if (config.isFoldingEnabled()) {
    StringRef name = addFoldingPattern(set);
    if (!enabled.empty())
      enabled.emplace_back(name);
  }
  patterns = FrozenRewritePatternSet(std::move(set), disabled, enabled);
}

bool Canonicalizer::runRules(Operation *root) const {
  FailureOr<RuleCounts> counts = simplify(root, ruleOptions);
  return succeeded(counts) && !counts->empty();
}

bool Canonicalizer::sweepPatterns(Operation *root) const {
  // The driver has converged only if its one sweep changed nothing.
  return failed(applyPatternsGreedily(
      root, patterns,
      GreedyRewriteConfig(config).enableFolding(false).setMaxIterations(1)));
}

// The rules run after each sweep, so that the last sweep, which finds nothing,
// confirms their work too and the whole costs no more sweeps than upstream's.
LogicalResult Canonicalizer::run(Operation *root) const {
  // Upstream's driver erases unreachable blocks, but would follow this forever.
  if (findCycle(root, /*onlyInGraphs=*/true))
    return success(llvm::count_if(findInnerScopes(root), [&](Operation *inner) {
                     return failed(run(inner));
                   }) == 0);

  // A static size may cross a model one layer a turn, so turns get more room
  // than sweeps in a row. Their limit is for a pattern that undoes a rule.
  constexpr int64_t kTurnsPerSweep = 10;
  int64_t limit = config.getMaxIterations(), sweepsInRow = 0;
  bool rulesHaveSeenAll = false;
  for (int64_t turn = 0; limit < 0 || turn / kTurnsPerSweep < limit; ++turn) {
    bool swept = sweepPatterns(root);
    bool fired = (swept || !rulesHaveSeenAll) && runRules(root);
    bool isCutShort = swept && ++sweepsInRow == limit;
    bool folded = (isCutShort || (!swept && !fired)) &&
                  foldLeftovers(root, ruleOptions, config.isFoldingEnabled());
    if (isCutShort || !(swept || fired || folded))
      return failure(isCutShort);
    rulesHaveSeenAll = !folded;
    if (fired || folded)
      sweepsInRow = 0;
  }
  return failure();
}
