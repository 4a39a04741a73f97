//===- Matcher.cpp - Pair the uninterpreted ops of two functions ----------===//

#include "Validate/Prove/Matcher.h"

#include "Validate/Locations.h"
#include "Validate/Prove/Proof.h"
#include "Validate/Prove/Regions.h"
#include "llvm/Support/SaveAndRestore.h"

#include <set>

using namespace mlir;
using namespace mlir::kerf::validate;

/// One op without a match leaves all that depend on it without one. Searching
/// for each of those would take quadratic time.
static constexpr unsigned maxMisses = 16;

const void *Matcher::getKey(const Application &application,
                            Term context) const {
  Key key(application.signature, application.regions, application.poison,
          context);
  for (const SymbolicValue &operand : application.operands)
    operand.addTo(key);
  for (const auto &[value, held] : application.captured)
    held.addTo(key);
  return proof.terms.intern(key);
}

void Matcher::remember(const void *key, Term handle, Application *original) {
  if (proof.terms.normalizes && byKey.try_emplace(key, handle, original).second)
    undoLog.emplace_back([this, key] { byKey.erase(key); });
}

void Matcher::change(bool &flag) {
  if (!std::exchange(flag, true))
    undoLog.emplace_back([&flag] { flag = false; });
}

void Matcher::rollBack(size_t checkpoint) {
  for (; undoLog.size() > checkpoint; undoLog.pop_back())
    undoLog.back()();
}

static bool haveSameRegions(const Application &a, const Application &b) {
  Key first(a.regions), second(b.regions);
  for (const auto &[value, held] : a.captured)
    held.addTo(first);
  for (const auto &[value, held] : b.captured)
    held.addTo(second);
  return first.get() == second.get();
}

Matcher::Agreement Matcher::compare(Encoder &encoder,
                                    const Application &earlier,
                                    const Application &later, Term context) {
  Values &values = proof.values;
  context &= !(earlier.poison | later.poison);
  bool exact = true;
  for (auto [a, b] : llvm::zip_equal(earlier.operands, later.operands))
    if (!proof.prove(implies(context, values.refines(a, b))))
      return Agreement::None;
  for (auto [a, b] : llvm::zip_equal(earlier.operands, later.operands))
    exact = exact && proof.specifiesNoMore(context, a, b) &&
            (encoder.side == Side::After ||
             proof.prove(implies(context, equal(a.poison, b.poison))));
  if (!haveSameRegions(earlier, later) &&
      (encoder.side == Side::Before || !proveRegions(encoder, earlier, later)))
    return Agreement::None;
  return exact ? Agreement::Exact : Agreement::Refines;
}

/// Null if there is no match.
Term Matcher::search(Encoder &encoder, const Application &application,
                     Term context) {
  SmallVector<Application *> candidates;
  for (bool taken : {false, true})
    for (Application *other : bySignature[application.signature])
      if (other->taken == taken)
        candidates.push_back(other);
  bool mayBorrow = encoder.side == Side::After;
  Application *refined = nullptr;
  SmallVector<Application *> partial;
  auto finish = [&](Term handle) {
    for (Application *other : partial)
      handle = ite(other->poison, handle, other->handle);
    return handle;
  };

  for (Application *other : candidates) {
    if (other->poison.isTrue() || !proof.terms.step())
      continue;
    Agreement agreement = compare(encoder, *other, application, context);
    if (agreement == Agreement::Refines && !refined && !other->lent &&
        mayBorrow)
      refined = other;
    if (agreement != Agreement::Exact)
      continue;
    // Where the earlier op gives poison, its handle is free to mean this one.
    if (!proof.prove(implies(context & other->poison, application.poison))) {
      if (other->lent || !mayBorrow) {
        partial.push_back(other);
        continue;
      }
      change(other->lent);
    }
    if (mayBorrow)
      change(other->taken);
    return finish(other->handle);
  }
  if (refined) {
    change(refined->lent);
    change(refined->taken);
    return finish(refined->handle);
  }
  return partial.empty() ? Term()
                         : finish(proof.terms.fresh("op", Sort::Token));
}

Term Matcher::record(Encoder &encoder, Application application,
                     const void *key) {
  Terms &terms = proof.terms;
  if (proof.strategy != Strategy::Induction) {
    // A handle must mean the same wherever it is used, so assume nothing.
    llvm::SaveAndRestore noFacts(proof.facts, terms.boolean(true));
    application.handle = search(encoder, application, terms.boolean(true));
  }
  application.lent = !application.handle.isNull();
  if (application.handle.isNull())
    application.handle =
        terms.fresh(application.op->getName().getStringRef(), Sort::Token);
  application.taken = isDead(application.op);

  Application &original = originals.emplace_back(std::move(application));
  auto &alike = bySignature[original.signature];
  lookalikes |= !alike.empty();
  alike.push_back(&original);
  undoLog.emplace_back(
      [this, &original] { bySignature[original.signature].pop_back(); });
  remember(key, original.handle, &original);
  return original.handle;
}

Term Matcher::findHandle(Encoder &encoder, Application application) {
  // One handle cannot stand for all trips.
  if (proof.isInSummary)
    proof.terms.giveUp(describeOp(application.op) + " is uninterpreted");
  const void *key = getKey(application, {});
  if (auto [handle, original] = byKey.lookup(key); original) {
    if (encoder.side == Side::After)
      change(original->taken);
    else
      original->taken &= isDead(application.op);
    return handle;
  }
  if (encoder.side == Side::Before)
    return record(encoder, std::move(application), key);

  Term context = encoder.isRunning();
  key = getKey(application, context);
  Term handle = byKey.lookup(key).first;
  if (handle.isNull() && misses < maxMisses && !application.poison.isTrue())
    handle = search(encoder, application, context);
  if (handle.isNull()) {
    handle = proof.terms.fresh("unmatched", Sort::Token);
    if (!application.poison.isTrue() && !isDead(application.op)) {
      ++misses;
      undoLog.emplace_back([this] { --misses; });
      proof.noteObstacle(application.op, "matches no op of the original");
    }
  }
  remember(key, handle, nullptr);
  return handle;
}

std::vector<std::string> Matcher::getOpNames() const {
  std::set<StringRef> names;
  for (const Application &original : originals)
    names.insert(original.op->getName().getStringRef());
  return {names.begin(), names.end()};
}
