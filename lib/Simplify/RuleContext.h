//===- RuleContext.h - What a rule sees and changes the IR with -*- C++ -*-===//

#ifndef KERF_LIB_SIMPLIFY_RULECONTEXT_H
#define KERF_LIB_SIMPLIFY_RULECONTEXT_H

#include "../Analysis/Failures.h"
#include "../Analysis/Speculation.h"
#include "Rules.h"
#include "kerf/Analysis/Buffers.h"
#include "kerf/Analysis/Contents.h"

namespace mlir::kerf {

/// What happened in one function, kept until it can be told in order.
struct Report {
  struct Entry {
    Location loc;
    unsigned rule;
    std::string reason;
  };

  SmallVector<std::pair<unsigned, uint64_t>, 2> counts;
  /// Filled only if remarks are wanted.
  std::vector<Entry> rewrites, nearMisses;
};

/// The access at which a rule starts, with what the rules tried there share.
struct Site : Access {
  /// That the access is in bounds.
  Facts facts;
  Value origin;
};

/// A rewriter, and the analyses that it keeps in step with the IR. Each round
/// has a new one, so the last round sees just what a second run would.
class RuleContext : public RewriterBase {
public:
  RuleContext(Operation *scope, Goal goal, Report &report);

  bool savesBytes() const { return goal == Goal::Traffic; }
  bool isLate() const { return sweep == rules::Late; }

  /// Whether a rule may change `op`, which it came to from its root.
  bool isInScope(Operation *op) const { return scope->isProperAncestor(op); }

  /// Declines unless work that relies on `op` being valid may run at `place`.
  LogicalResult checkSafeAt(Operation *op, Operation *place);

  /// The access that the root `op` makes, if any. Valid until the IR changes.
  Site *getSite(Operation *op);
  /// The oldest version of the site's tensor with the same elements in its box.
  Value getOrigin(Site &site);

  /// Counts a rewrite of `op`. Only a rule that makes several needs to call it.
  void noteRewrite(Location loc);

  /// Fails, and remarks that the rule nearly fired. The line of `cause`, if
  /// given, is appended to the reason.
  LogicalResult decline(const Twine &reason, Operation *cause = nullptr);
  /// Declines because bufferization would copy `value`.
  LogicalResult declineCopy(Value value, const Twine &reason,
                            Operation *cause = nullptr);

  IndexAnalysis indices;
  Contents contents{indices};
  OpOrder order;
  Buffers buffers{indices, order};
  Speculator speculator;

  /// The latest `tensor.dim` or index op for each key, so that rules which need
  /// one number get one SSA value.
  class IndexOpCache {
  public:
    /// An op like the one described that is available at `anchor`.
    Value find(TypeID kind, Attribute detail, ValueRange operands,
               Operation *anchor, OpOrder &order);
    void add(Operation *op, Attribute detail, ValueRange operands);
    void forget(Operation *op);

  private:
    using Key = SmallVector<const void *, 4>;
    static Key getKey(TypeID kind, Attribute detail, ValueRange operands);

    std::map<Key, Operation *> ops;
    DenseMap<Operation *, Key> keys;
  } indexOps;

protected:
  void resetSite() { siteOp = nullptr; }
  /// Keeps the analyses in step.
  void forget(Operation *op);
  void notifyChanged(Operation *op);

  Operation *scope;
  rules::Sweep sweep = rules::Forward;
  Operation *root = nullptr;
  unsigned rule = 0;
  uint64_t numRewrites = 0;

private:
  Goal goal;
  Report &report;
  bool wantsRemarks;
  Operation *siteOp = nullptr;
  std::optional<Site> site;
};

} // namespace mlir::kerf

#endif // KERF_LIB_SIMPLIFY_RULECONTEXT_H
