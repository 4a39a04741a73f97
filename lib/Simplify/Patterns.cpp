//===- Patterns.cpp - The identities, for a host's own driver -------------===//

#include "RuleContext.h"

#include "../Analysis/Cycles.h"

using namespace mlir;
using namespace mlir::kerf;

namespace {
class RulePattern : public RewritePattern {
public:
  RulePattern(MLIRContext *context, unsigned rule, SimplifyOptions options,
              PatternBenefit benefit)
      : RewritePattern(MatchAnyOpTypeTag(), benefit, context), rule(rule),
        options(std::move(options)) {
    setDebugName(getRules()[rule].name);
    setHasBoundedRewriteRecursion();
  }

  LogicalResult matchAndRewrite(Operation *op,
                                PatternRewriter &rewriter) const override {
    uint64_t kind = kerf::getRootKind(op), roots = getRuleTable()[rule].roots;
    if (!(roots & (kind & rules::AnyRead ? kind | rules::readOf() : kind)) ||
        isMasked(op))
      return failure();
    Operation *scope = op->getParentWithTrait<OpTrait::IsIsolatedFromAbove>();
    if (!scope || mayFollowCycle(op))
      return failure();
    Report report;
    return RuleContext(scope, options, rewriter.getListener(), report)
        .tryRule(rule, op, kind);
  }

private:
  unsigned rule;
  SimplifyOptions options;
};
} // namespace

void kerf::populateSimplifyPatterns(RewritePatternSet &patterns,
                                    const SimplifyOptions &options,
                                    PatternBenefit benefit) {
  RuleSet enabled = selectRules(options);
  for (auto [position, rule] : llvm::enumerate(getRuleTable()))
    if (enabled[position] && rule.role == rules::Identity)
      patterns.add<RulePattern>(patterns.getContext(), position, options,
                                benefit);
}
