//===- RuleContext.h - What a rule sees and changes the IR with -*- C++ -*-===//

#ifndef KERF_LIB_SIMPLIFY_RULECONTEXT_H
#define KERF_LIB_SIMPLIFY_RULECONTEXT_H

#include "../Analysis/Failures.h"
#include "../Analysis/Pieces.h"
#include "../Analysis/Uses.h"
#include "../Buffers/Judge/Judge.h"
#include "IndexOpCache.h"
#include "Rules.h"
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
  /// See `RuleContext::getOrigin`.
  Value origin;
};

/// A rewriter, and the analyses that it keeps in step with the IR. A rule sees
/// neither the goal nor buffers: it states its edits, and the judge decides.
class RuleContext : public RewriterBase,
                    protected RewriterBase::ForwardingListener {
public:
  RuleContext(Operation *scope, const SimplifyOptions &options,
              OpBuilder::Listener *listener, Report &report);

  /// Tries `rule` at `op`, a root of `kind`.
  LogicalResult tryRule(unsigned rule, Operation *op, unsigned kind);

  /// Calls `apply` unless the judge objects to one of `edits`, or the host to
  /// the rewrite. Only `apply` may change the IR. `op` is where the rewrite is
  /// reported, if not at the root.
  LogicalResult rewrite(ArrayRef<Edit> edits, function_ref<void()> apply,
                        Operation *op = nullptr);
  /// Whether the judge would accept `edits`, for a rule that has a choice.
  bool allows(ArrayRef<Edit> edits) { return judge.allows(edits); }

  /// Fails, and remarks that the rule nearly fired. The line of `cause`, if
  /// given, is appended to the reason.
  LogicalResult decline(const Twine &reason, Operation *cause = nullptr);
  /// Declines unless work that relies on `op` being valid may run at `place`.
  LogicalResult checkSafeAt(Operation *op, Operation *place);

  /// Whether a rule may change `op`, which it came to from its root.
  bool isInScope(Operation *op) const { return scope->isProperAncestor(op); }
  bool isLate() const { return sweep == rules::Late; }

  /// The access that the root `op` makes, if any. Valid until the IR changes.
  Site *getSite(Operation *op);
  /// The oldest version of the site's tensor with the same elements in its box.
  Value getOrigin(Site &site);

  /// Creates a tensor of `type` that is filled with `scalar`, in the form that
  /// suits the goal; with `keepsFill`, by a `linalg.fill` under any.
  Value createFill(Location loc, Value scalar, RankedTensorType type,
                   ValueRange dynamicSizes, bool keepsFill);

  IndexAnalysis indices;
  Contents contents{indices};
  Pieces pieces{indices};
  OpOrder order;
  Speculator speculator;
  IndexOpCache indexOps;

protected:
  void startOpModification(Operation *op) override;
  void notifyOperationInserted(Operation *op, InsertPoint previous) override;
  void notifyOperationModified(Operation *op) override;
  void notifyOperationErased(Operation *op) override;
  void notifyBlockErased(Block *block) override;

  Operation *scope;
  bool hasLateSweep = false;
  rules::Sweep sweep = rules::Forward;
  /// Null once it is erased.
  Operation *root = nullptr;
  unsigned rule = 0;
  /// Whether the IR may change now.
  bool isRewriting = false;

private:
  bool waitsForPlacement(const Edit &edit);
  void notifyChanged(Operation *op);

  const SimplifyOptions &options;
  Report &report;
  bool wantsRemarks;
  Judge judge;
  Operation *siteOp = nullptr;
  std::optional<Site> site;
};

} // namespace mlir::kerf

#endif // KERF_LIB_SIMPLIFY_RULECONTEXT_H
