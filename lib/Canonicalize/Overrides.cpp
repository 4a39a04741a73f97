//===- Overrides.cpp - Upstream's patterns, as Kerf runs them -------------===//

#include "Overrides.h"

#include "Guards.h"
#include "kerf/Simplify/Simplify.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;
using namespace mlir::kerf;

namespace {
using Guard = bool (*)(Operation *);

/// An entry of Overrides.def. It has either a rule or a guard.
struct Override {
  StringRef owner, name, rule;
  Guard guard;
  StringRef reason;
};

/// Runs a pattern only on the ops that a guard accepts.
class GuardedPattern : public RewritePattern {
public:
  template <typename... Root>
  GuardedPattern(std::unique_ptr<RewritePattern> &pattern, Guard guard,
                 Root... root)
      : RewritePattern(root..., pattern->getBenefit(), pattern->getContext()),
        inner(std::move(pattern)), guard(guard) {
    setDebugName(inner->getDebugName());
    addDebugLabels(inner->getDebugLabels());
  }

  static std::unique_ptr<RewritePattern>
  wrap(std::unique_ptr<RewritePattern> pattern, Guard guard) {
    if (std::optional<TypeID> interface = pattern->getRootInterfaceID())
      return std::make_unique<GuardedPattern>(
          pattern, guard, MatchInterfaceOpTypeTag(), *interface);
    return std::make_unique<GuardedPattern>(
        pattern, guard, pattern->getRootKind()->getStringRef());
  }

  LogicalResult matchAndRewrite(Operation *op,
                                PatternRewriter &rewriter) const override {
    return guard(op) ? inner->matchAndRewrite(op, rewriter) : failure();
  }

private:
  std::unique_ptr<RewritePattern> inner;
  Guard guard;
};
} // namespace

static constexpr Override kOverrides[] = {
#define KERF_LEAVE_OUT(owner, name, rule, reason)                              \
  {owner, name, rule, nullptr, reason},
#define KERF_GUARD(owner, name, guard, reason)                                 \
  {owner, name, "", guards::guard, reason},
#include "Overrides.def"
};

/// A pattern's debug name without namespaces and template arguments, which
/// each compiler spells in its own way.
static StringRef getClassName(StringRef debugName) {
  StringRef qualified = debugName.split('<').first;
  return qualified.substr(qualified.rfind(':') + 1);
}

/// Adds the patterns of each dialect and op to `set`, and shows `visit` those
/// that an entry names.
static void addPatterns(
    RewritePatternSet &set,
    function_ref<void(std::unique_ptr<RewritePattern> &, const Override &)>
        visit) {
  auto &patterns = set.getNativePatterns();
  size_t next = 0;
  auto visitNew = [&](StringRef owner) {
    for (; next < patterns.size(); ++next) {
      StringRef name = getClassName(patterns[next]->getDebugName());
      for (const Override &entry : kOverrides)
        if (entry.owner == owner && entry.name == name)
          visit(patterns[next], entry);
    }
  };
  MLIRContext *context = set.getContext();
  for (Dialect *dialect : context->getLoadedDialects()) {
    dialect->getCanonicalizationPatterns(set);
    visitNew(dialect->getNamespace());
  }
  for (RegisteredOperationName op : context->getRegisteredOperations()) {
    op.getCanonicalizationPatterns(set, context);
    visitNew(op.getStringRef());
  }
}

RewritePatternSet kerf::collectPatterns(MLIRContext *context) {
  RewritePatternSet set(context);
  addPatterns(set, [](auto &pattern, const Override &entry) {
    pattern = entry.guard
                  ? GuardedPattern::wrap(std::move(pattern), entry.guard)
                  : nullptr;
  });
  llvm::erase(set.getNativePatterns(), nullptr);
  return set;
}

bool kerf::isReplacedBy(StringRef debugName, StringRef rule) {
  return llvm::any_of(kOverrides, [&](const Override &entry) {
    return entry.rule == rule && entry.name == getClassName(debugName);
  });
}

void kerf::printOverrides(MLIRContext *context, raw_ostream &os) {
  RewritePatternSet set(context);
  SmallPtrSet<const Override *, 32> found;
  addPatterns(set,
              [&](auto &, const Override &entry) { found.insert(&entry); });
  for (const Override &entry : kOverrides) {
    os << entry.owner << " "
       << (entry.name.empty() ? "canonicalize" : entry.name) << ": ";
    bool hasRule = llvm::any_of(
        getRules(), [&](RuleInfo rule) { return rule.name == entry.rule; });
    if (!found.contains(&entry) || !(entry.guard || hasRule))
      os << "NOT FOUND";
    else if (entry.guard)
      os << "guarded";
    else
      os << "replaced by " << entry.rule;
    os << ". " << entry.reason << "\n";
  }
#define KERF_GUARD_FOLDER(Op, guard, reason)                                   \
  os << Op::getOperationName() << " fold: guarded. " << (reason) << "\n";
#define KERF_GUARD_FOLDING KERF_GUARD_FOLDER
#include "Overrides.def"
}
