//===- RuleContext.cpp - What a rule sees and changes the IR with ---------===//

#include "RuleContext.h"

#include "../Support/Compat.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace mlir::kerf;

RuleContext::RuleContext(Operation *scope, Goal goal, Report &report)
    : RewriterBase(scope->getContext()), speculator(scope, indices, order),
      scope(scope), goal(goal), report(report),
      wantsRemarks(compat::wantsRemarks(context)) {
  report.nearMisses.clear();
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

void RuleContext::notifyChanged(Operation *op) {
  contents.notifyChanged(op);
  buffers.notifyChanged(op);
  indexOps.forget(op);
}

void RuleContext::forget(Operation *op) {
  contents.notifyErased(op);
  buffers.notifyChanged(op);
  order.forget(op);
  indexOps.forget(op);
  for (Value result : op->getResults())
    indices.forget(result);
}

void RuleContext::noteRewrite(Location loc) {
  ++numRewrites;
  auto *count = llvm::find_if(
      report.counts, [&](const auto &each) { return each.first == rule; });
  if (count == report.counts.end())
    count = &report.counts.emplace_back(rule, 0);
  ++count->second;
  if (wantsRemarks)
    report.rewrites.push_back({loc, rule, {}});
}

LogicalResult RuleContext::decline(const Twine &reason, Operation *cause) {
  if (!wantsRemarks)
    return failure();
  std::string text = reason.str();
  if (auto place = cause ? cause->getLoc()->findInstanceOf<FileLineColLoc>()
                         : FileLineColLoc())
    text += " at line " + std::to_string(place.getLine());
  report.nearMisses.push_back({root->getLoc(), rule, std::move(text)});
  return failure();
}

static std::string describeSize(Type type) {
  auto tensor = dyn_cast<RankedTensorType>(type);
  if (!tensor || !tensor.hasStaticShape() ||
      !tensor.getElementType().isIntOrFloat())
    return "a tensor";
  double amount = llvm::divideCeil(tensor.getElementTypeBitWidth(), 8);
  for (int64_t size : tensor.getShape())
    amount *= double(size);
  StringRef unit = "bytes";
  for (StringRef larger : {"KiB", "MiB", "GiB"}) {
    if (amount < 1024)
      break;
    amount /= 1024;
    unit = larger;
  }
  std::string text;
  llvm::raw_string_ostream(text) << llvm::format("%.4g ", amount) << unit;
  return text;
}

LogicalResult RuleContext::declineCopy(Value value, const Twine &reason,
                                       Operation *cause) {
  if (!wantsRemarks)
    return failure();
  return decline("would copy " + describeSize(value.getType()) + ": " + reason,
                 cause);
}

RuleContext::IndexOpCache::Key
RuleContext::IndexOpCache::getKey(TypeID kind, Attribute detail,
                                  ValueRange operands) {
  Key key{kind.getAsOpaquePointer(), detail.getAsOpaquePointer()};
  for (Value operand : operands)
    key.push_back(operand.getAsOpaquePointer());
  return key;
}

Value RuleContext::IndexOpCache::find(TypeID kind, Attribute detail,
                                      ValueRange operands, Operation *anchor,
                                      OpOrder &order) {
  auto found = ops.find(getKey(kind, detail, operands));
  if (found == ops.end() ||
      !order.isAvailable(found->second->getResult(0), anchor))
    return {};
  // An op of an unknown dialect may not allow its regions to capture values.
  for (; anchor->getParentRegion() != found->second->getParentRegion();
       anchor = anchor->getParentOp())
    if (!anchor->getParentOp()->isRegistered())
      return {};
  return found->second->getResult(0);
}

void RuleContext::IndexOpCache::add(Operation *op, Attribute detail,
                                    ValueRange operands) {
  Key key = getKey(op->getName().getTypeID(), detail, operands);
  forget(op);
  keys.erase(std::exchange(ops[key], op));
  keys[op] = std::move(key);
}

void RuleContext::IndexOpCache::forget(Operation *op) {
  if (auto found = keys.find(op); found != keys.end()) {
    ops.erase(found->second);
    keys.erase(found);
  }
}
