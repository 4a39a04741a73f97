//===- Canonicalize.cpp - Patterns and rules, in turn ---------------------===//

#include "kerf/Canonicalize/Canonicalize.h"

#include "Folding.h"
#include "Leftovers.h"
#include "Overrides.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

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
    : config(options.config),
      ruleOptions{.goal = options.goal, .listener = config.getListener()} {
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

LogicalResult Canonicalizer::run(Operation *root) const {
  // A static size may cross a model one layer a turn, so turns get more room
  // than sweeps. The limit is for a foreign pattern that undoes a rule.
  constexpr int64_t kTurnsPerSweep = 10;
  int64_t limit = config.getMaxIterations();
  GreedyRewriteConfig driver = GreedyRewriteConfig(config).enableFolding(false);
  bool areRulesSettled = false;
  for (int64_t turn = 0; limit < 0 || turn / kTurnsPerSweep < limit; ++turn) {
    bool changed = false;
    LogicalResult converged =
        applyPatternsGreedily(root, patterns, driver, &changed);
    bool fired = (changed || !areRulesSettled) && runRules(root);
    bool folded = (!fired || failed(converged)) &&
                  foldLeftovers(root, ruleOptions, config.isFoldingEnabled());
    if (failed(converged) || (!fired && !folded))
      return converged;
    areRulesSettled = !folded;
  }
  return failure();
}
