//===- Overrides.cpp - Upstream's patterns, as Kerf runs them -------------===//

#include "Overrides.h"

#include "../Support/Compat.h"
#include "Guards.h"
#include "kerf/Simplify/Simplify.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "llvm/ADT/StringExtras.h"

#include <mutex>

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
using Overrides = SmallPtrSet<const Override *, 32>;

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

static StringRef getDisplayName(const Override &entry) {
  return entry.name.empty() ? "canonicalize" : entry.name;
}

/// Applies the entries of `owner` to its patterns, which are those from `first`
/// on. A pattern that is left out becomes null.
static void applyOverrides(StringRef owner, RewritePatternSet &set,
                           size_t first, Overrides &found) {
  auto patterns = MutableArrayRef(set.getNativePatterns()).drop_front(first);
  bool foundAll = true;
  for (const Override &entry : kOverrides) {
    if (entry.owner != owner)
      continue;
    for (std::unique_ptr<RewritePattern> &pattern : patterns) {
      if (!pattern || getClassName(pattern->getDebugName()) != entry.name)
        continue;
      found.insert(&entry);
      pattern = entry.guard
                    ? GuardedPattern::wrap(std::move(pattern), entry.guard)
                    : nullptr;
    }
    foundAll &= found.contains(&entry);
  }
  // Any of the others may be the faulty pattern under a new name.
  if (!foundAll)
    for (std::unique_ptr<RewritePattern> &pattern : patterns)
      pattern.reset();
}

static RewritePatternSet collect(MLIRContext *context, Overrides &found) {
  RewritePatternSet set(context);
  for (Dialect *dialect : context->getLoadedDialects()) {
    size_t first = set.getNativePatterns().size();
    dialect->getCanonicalizationPatterns(set);
    applyOverrides(dialect->getNamespace(), set, first, found);
  }
  for (RegisteredOperationName op : context->getRegisteredOperations()) {
    size_t first = set.getNativePatterns().size();
    op.getCanonicalizationPatterns(set, context);
    applyOverrides(op.getStringRef(), set, first, found);
  }
  llvm::erase(set.getNativePatterns(), nullptr);
  return set;
}

/// What MLIR lacks is the same for the whole process, which may have the pass
/// in many pipelines. So each entry is named only once.
static void warnOfMissing(MLIRContext *context, const Overrides &found) {
  static std::mutex mutex;
  static Overrides reported;
  std::scoped_lock lock(mutex);
  SmallVector<std::string> names;
  for (const Override &entry : kOverrides)
    if (!found.contains(&entry) &&
        context->getLoadedDialect(entry.owner.split('.').first) &&
        reported.insert(&entry).second)
      names.push_back(
          (getDisplayName(entry) + " of '" + entry.owner + "'").str());
  if (!names.empty())
    emitWarning(UnknownLoc::get(context))
        << "kerf-canonicalize cannot find the pattern "
        << llvm::join(names, ", nor ")
        << " in this MLIR. It runs no pattern of those owners, since a faulty "
           "one may have been renamed";
}

RewritePatternSet kerf::collectPatterns(MLIRContext *context) {
  Overrides found;
  RewritePatternSet set = collect(context, found);
  warnOfMissing(context, found);
  return set;
}

bool kerf::isReplacedBy(StringRef debugName, StringRef rule) {
  return llvm::any_of(kOverrides, [&](const Override &entry) {
    return entry.rule == rule && entry.name == getClassName(debugName);
  });
}

void kerf::printOverrides(MLIRContext *context, raw_ostream &os) {
  Overrides found;
  collect(context, found);
  for (const Override &entry : kOverrides) {
    os << entry.owner << " " << getDisplayName(entry) << ": ";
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
