//===- RuleContext.cpp - What a rule sees and changes the IR with ---------===//

#include "RuleContext.h"

#include "../Support/Compat.h"
#include "Producer.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/IR/Action.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace mlir::kerf;

namespace {
/// One rewrite, for `--log-actions-to` and `--mlir-debug-counter`.
struct RewriteAction : tracing::ActionImpl<RewriteAction> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(RewriteAction)
  // NOLINTNEXTLINE(readability-identifier-naming): MLIR's name.
  static constexpr StringLiteral tag = "kerf-rewrite";

  RewriteAction(ArrayRef<IRUnit> units, StringRef rule)
      : ActionImpl(units), rule(rule) {}
  void print(raw_ostream &os) const override {
    os << "`" << tag << "` rule: " << rule;
  }

  StringRef rule;
};
} // namespace

static JudgeOptions getJudgeOptions(const SimplifyOptions &options) {
  JudgeOptions result;
  result.weighsBytes = options.goal == Goal::Traffic;
  result.isOneShot = options.bufferizer == Bufferizer::OneShot;
  result.isCautious = !options.foldsAroundCopies;
  result.host = options.bufferizationOptions;
  return result;
}

RuleContext::RuleContext(Operation *scope, const SimplifyOptions &options,
                         OpBuilder::Listener *listener, Report &report)
    : RewriterBase(scope->getContext()),
      RewriterBase::ForwardingListener(listener),
      speculator(scope, indices, order), scope(scope), options(options),
      report(report),
      wantsRemarks(compat::wantsRemarks(context, "kerf-simplify")),
      judge(getJudgeOptions(options), indices, order, speculator,
            wantsRemarks ? Judge::Listener(
                               [this](const Twine &reason, Operation *cause) {
                                 (void)decline(reason, cause);
                               })
                         : nullptr) {
  setListener(this);
  report.nearMisses.clear();
}

LogicalResult RuleContext::tryRule(unsigned position, Operation *op,
                                   unsigned kind) {
  const Rule &candidate = getRuleTable()[position];
  if (!(candidate.roots & kind)) {
    if (!(kind & rules::AnyRead) || candidate.roots < rules::readOf(1) ||
        !getReadTensor(op)->get().getDefiningOp() || !getSite(op))
      return failure();
    Operation *origin = getOrigin(*site).getDefiningOp();
    if (candidate.roots != rules::readOf() &&
        !(origin && candidate.roots & rules::readOf(getRootKind(origin))))
      return failure();
  }
  root = op;
  rule = position;
  setInsertionPoint(kind == rules::ParallelInsert ? op->getParentOp() : op);
  return candidate.apply(op, *this);
}

/// Once a read is forwarded past an insert, the source of that has two users,
/// and can no longer be computed in the destination. That would be better.
bool RuleContext::waitsForPlacement(const Edit &edit) {
  const auto *forward = std::get_if<edit::Forward>(&edit);
  auto insert =
      forward ? dyn_cast<tensor::InsertSliceOp>(forward->copier) : nullptr;
  if (!insert || isLate() || !hasLateSweep)
    return false;
  constexpr unsigned kMaxUsers = 32;
  bool isWorthIt =
      forward->value == insert
          ? !isUpdateOf(insert.getSource(), insert.getDest()) &&
                !(insert.getDest().getDefiningOp<tensor::EmptyOp>() &&
                  isOnlyUsedBy(insert.getDest(), insert))
          : insert.getResult().hasNUsesOrMore(kMaxUsers) ||
                !llvm::all_of(insert->getUsers(), getReadTensor);
  return isWorthIt && Producer::find(insert.getSource());
}

LogicalResult RuleContext::rewrite(ArrayRef<Edit> edits,
                                   function_ref<void()> apply, Operation *op) {
  assert(!isRewriting && "rewrites do not nest");
  op = op ? op : root;
  StringRef name = getRules()[rule].name;
  if (llvm::any_of(edits,
                   [&](const Edit &edit) { return waitsForPlacement(edit); }) ||
      !judge.allows(edits))
    return failure();
  if (options.controlFn && !options.controlFn(name, op))
    return decline("the host refuses it");

  Location loc = op->getLoc();
  bool hasRun = false;
  // The op itself may be gone by the time that the action is logged.
  context->executeAction<RewriteAction>(
      [&] {
        llvm::SaveAndRestore rewriting(isRewriting, true);
        apply();
        hasRun = true;
      },
      {scope}, name);
  if (!hasRun)
    return failure();
  siteOp = nullptr;
  auto *count = llvm::find_if(
      report.counts, [&](const auto &each) { return each.first == rule; });
  if (count == report.counts.end())
    count = &report.counts.emplace_back(rule, 0);
  ++count->second;
  if (wantsRemarks)
    report.rewrites.push_back({loc, rule, {}});
  return success();
}

LogicalResult RuleContext::decline(const Twine &reason, Operation *cause) {
  if (!wantsRemarks || !root)
    return failure();
  std::string text = reason.str();
  if (auto place = cause ? cause->getLoc()->findInstanceOf<FileLineColLoc>()
                         : FileLineColLoc())
    text += " at line " + std::to_string(place.getLine());
  // A rule that has a choice may hear one objection twice.
  if (report.nearMisses.empty() || report.nearMisses.back().reason != text ||
      report.nearMisses.back().rule != rule ||
      report.nearMisses.back().loc != root->getLoc())
    report.nearMisses.push_back({root->getLoc(), rule, std::move(text)});
  return failure();
}

LogicalResult RuleContext::checkSafeAt(Operation *op, Operation *place) {
  if (speculator.isSafeAt(op, place))
    return success();
  return decline("elements would be accessed even if it is invalid: '" +
                     op->getName().getStringRef() + "'",
                 op);
}

Site *RuleContext::getSite(Operation *op) {
  if (siteOp != op) {
    siteOp = op;
    site.reset();
    if (std::optional<Access> access = Access::get(op, indices)) {
      site.emplace(Site{std::move(*access), {}, {}});
      site->assumeValid(indices, site->facts);
    }
  }
  return site ? &*site : nullptr;
}

Value RuleContext::getOrigin(Site &at) {
  if (!at.origin)
    at.origin = contents.skipDisjointWrites(at.getTensor(), at.box, at.facts);
  return at.origin;
}

Value RuleContext::createFill(Location loc, Value scalar, RankedTensorType type,
                              ValueRange dynamicSizes, bool keepsFill) {
  // A fill can be given a destination later; a splat is one op less.
  if ((options.goal == Goal::Ops && !keepsFill) ||
      !scalar.getType().isIntOrIndexOrFloat())
    return tensor::SplatOp::create(*this, loc, scalar, type, dynamicSizes);
  Value empty = tensor::EmptyOp::create(*this, loc, type, dynamicSizes);
  return linalg::FillOp::create(*this, loc, scalar, empty).getResult(0);
}

void RuleContext::notifyChanged(Operation *op) {
  assert(isRewriting && "a rule changed the IR outside `rewrite`");
  contents.notifyChanged(op);
  judge.notifyChanged(op);
  indexOps.forget(op);
}

void RuleContext::startOpModification(Operation *op) {
  judge.notifyChanging(op);
}

void RuleContext::notifyOperationInserted(Operation *op, InsertPoint previous) {
  assert(isRewriting && "a rule changed the IR outside `rewrite`");
  RewriterBase::ForwardingListener::notifyOperationInserted(op, previous);
  if (previous.isSet())
    order.forget(op);
  else
    notifyChanged(op);
}

void RuleContext::notifyOperationModified(Operation *op) {
  RewriterBase::ForwardingListener::notifyOperationModified(op);
  notifyChanged(op);
}

void RuleContext::notifyOperationErased(Operation *op) {
  assert(isRewriting && "a rule changed the IR outside `rewrite`");
  RewriterBase::ForwardingListener::notifyOperationErased(op);
  contents.notifyErased(op);
  pieces.forget(op);
  judge.notifyChanged(op);
  order.forget(op);
  indexOps.forget(op);
  for (Value result : op->getResults())
    indices.forget(result);
  if (op == root)
    root = nullptr;
  if (op == siteOp)
    siteOp = nullptr;
}

void RuleContext::notifyBlockErased(Block *block) {
  RewriterBase::ForwardingListener::notifyBlockErased(block);
  for (Value argument : block->getArguments())
    indices.forget(argument);
}
