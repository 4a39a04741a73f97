//===- Clobbers.cpp - Find the write that destroyed a value ---------------===//

// One run lists each read that follows a write over a specified element. Each
// such pair is then put to the test, in a run in which the read sees what the
// write replaced.

#include "Caller.h"
#include "FunctionPair.h"
#include "llvm/ADT/MapVector.h"

using namespace mlir;
using namespace mlir::kerf;
using namespace mlir::kerf::interpreter;

namespace {

/// Writes of one element by one op, with none by another op in between.
struct Overwrite {
  Operation *op;
  Element beforeFirst, beforeLast;
  /// The last op to read the element since, and how often it had before.
  Operation *reader = nullptr;
  unsigned earlierReads = 0;
};

/// A read; a write; whether the read needs what preceded only the last of
/// several writes in a row; and which of its reads of one element need that.
using Suspect = std::tuple<Operation *, Operation *, unsigned, unsigned>;

/// An op may read one element through several operands, of which only one needs
/// the old value. So a suspect names one of the first reads, or else all.
constexpr unsigned allReads = 3;

class History : public MemoryObserver {
public:
  /// Without a suspect to try, it lists them.
  explicit History(std::optional<Suspect> tried = std::nullopt)
      : tried(std::move(tried)) {}

  void start() override { overwrites.clear(); }
  void noteRead(Operation *op, Address address, Element &seen) override;
  void noteWrite(Operation *op, Address address,
                 const Element &replaced) override;

  /// In the order of their first reads, each with the earlier write.
  llvm::MapVector<Suspect, Operation *> suspects;

private:
  static constexpr size_t maxElements = 1 << 20;
  static constexpr size_t maxOverwrites = 6;

  std::optional<Suspect> tried;
  DenseMap<Address, SmallVector<Overwrite, 1>> overwrites;
};

} // namespace

void History::noteWrite(Operation *op, Address address,
                        const Element &replaced) {
  if (!overwrites.contains(address) &&
      (!replaced.specified || overwrites.size() >= maxElements))
    return;
  SmallVector<Overwrite, 1> &list = overwrites[address];
  if (!list.empty() && list.back().op == op) {
    list.back().beforeLast = replaced;
    list.back().reader = nullptr;
    return;
  }
  if (list.size() == maxOverwrites)
    list.erase(list.begin());
  list.push_back({op, replaced, replaced});
}

static bool areSame(const Element &a, const Element &b) {
  return a.specified && b.specified && a.bits == b.bits;
}

void History::noteRead(Operation *op, Address address, Element &seen) {
  auto list = overwrites.find(address);
  if (list == overwrites.end())
    return;
  Overwrite &last = list->second.back();
  last.earlierReads =
      std::exchange(last.reader, op) == op ? last.earlierReads + 1 : 0;
  unsigned own = std::min(last.earlierReads, allReads);
  for (const Overwrite &write : llvm::reverse(list->second)) {
    for (unsigned isLast : {false, true}) {
      const Element &old = isLast ? write.beforeLast : write.beforeFirst;
      for (unsigned reads : {own, allReads}) {
        Suspect suspect = {op, write.op, isLast, reads};
        if (tried == suspect) {
          seen = old;
          return;
        }
        if (!tried && old.specified &&
            !areSame(old, isLast ? write.beforeFirst : seen))
          suspects.insert({suspect, old.writer});
      }
    }
  }
}

/// Orders differences as `checkRefinement` comes upon them.
static auto getRank(const Difference &difference) {
  return std::make_tuple(
      difference.kind != Difference::Kind::UndefinedBehavior,
      difference.effect.value_or(UINT_MAX), !difference.global.empty(),
      difference.argument.has_value(), difference.number, difference.element);
}

std::optional<Clobber> FunctionPair::explain(ArrayRef<RuntimeValue> arguments,
                                             const RunOptions &options,
                                             unsigned maxRuns) {
  RunOptions tracking = options;
  tracking.trackWriters = true;
  Outcome before = runFunction(*program, original, arguments, options);
  auto compareUnder = [&](History &history) {
    return judge(arguments, before,
                 runRewritten(arguments, before, tracking, &history));
  };
  History survey;
  std::optional<Difference> difference = compareUnder(survey).difference;
  if (!difference)
    return std::nullopt;

  // Failing a suspect that mends all, one that mends the first difference.
  std::optional<Clobber> partial;
  for (const auto &[suspect, earlierWrite] : llvm::reverse(survey.suspects)) {
    if (maxRuns-- == 0)
      break;
    History trial(suspect);
    Comparison comparison = compareUnder(trial);
    Clobber clobber{std::get<0>(suspect), std::get<1>(suspect), earlierWrite};
    if (comparison.kind == Comparison::Kind::Refines)
      return clobber;
    if (!partial && comparison.difference &&
        getRank(*comparison.difference) > getRank(*difference))
      partial = clobber;
  }
  return partial;
}
