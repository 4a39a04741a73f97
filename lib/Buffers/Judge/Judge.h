//===- Judge.h - Whether an edit would add a copy ---------------*- C++ -*-===//
//
// One-shot analysis is too slow to ask about one rewrite, so the judge predicts
// it from nearby uses. Its answers are about cost, and about upstream's faults,
// never about meaning. Where a search runs out of steps, it objects.
//
//===----------------------------------------------------------------------===//

#ifndef KERF_LIB_BUFFERS_JUDGE_JUDGE_H
#define KERF_LIB_BUFFERS_JUDGE_JUDGE_H

#include "../../Analysis/Speculation.h"
#include "Edits.h"
#include "kerf/Analysis/Buffers.h"

namespace mlir::bufferization {
struct BufferizationOptions;
} // namespace mlir::bufferization

namespace mlir::kerf {

struct JudgeOptions {
  /// Whether to object to more bytes. If not, the judge objects to more ops.
  bool weighsBytes = true;
  /// Whether upstream's analysis will follow, with its blind spots and faults.
  bool isOneShot = true;
  /// Whether to object also where the effect on that analysis is not known.
  bool isCautious = true;
  /// If null, function boundaries are bufferized, with identity layouts.
  const bufferization::BufferizationOptions *host = nullptr;
};

class Judge {
public:
  /// Hears a reason, and the op that it ends by naming, if any.
  using Listener = std::function<void(const Twine &, Operation *)>;

  Judge(const JudgeOptions &options, IndexAnalysis &indices, OpOrder &order,
        Speculator &speculator, Listener onObjection = nullptr)
      : options(options), indices(indices), order(order),
        speculator(speculator), onObjection(std::move(onObjection)) {}

  /// Whether the judge objects to none of `edits`.
  bool allows(ArrayRef<Edit> edits);

  /// May be called before `op` is changed, to keep more of the cache.
  void notifyChanging(Operation *op) { buffers.notifyChanging(op); }
  /// Must be called after `op` is created or changed, and before it is erased.
  void notifyChanged(Operation *op) { buffers.notifyChanged(op); }

private:
  // Reads.cpp
  bool allows(const edit::ReadLater &edit,
              function_ref<bool(OpOperand &)> isExempt = nullptr);
  bool allows(const edit::Forward &edit);
  bool allows(const edit::ReadThrough &edit);
  bool allows(const edit::UseOlder &edit);
  bool allows(const edit::ReadNewer &edit);
  bool allows(const edit::Collapse &edit);
  bool allowsDropDestination(const edit::Forward &edit);
  bool allowsView(const edit::Forward &edit, bool freesBuffer);
  bool allowsLayout(Value value, const Layout &layout);
  bool staysIntact(Value value, Value source, std::optional<BoxRef> box,
                   Operation *from, Value oldest);
  bool diesWithRead(Operation *copier, SliceOp read, SliceOp insert);

  // Aliases.cpp
  bool allows(const edit::Bypass &edit);
  bool allows(const edit::Refine &edit);
  bool allows(const edit::RefinePart &edit);
  bool allows(const edit::Respell &edit);
  bool allows(const edit::Regenerate &edit);
  bool allows(const edit::Narrow &edit);
  bool keepsPairs(const edit::Bypass &edit);
  bool keepsSharedCopy(Value value, Value source);

  // Writes.cpp
  bool allows(const edit::MergeWrites &edit);
  bool allows(const edit::UpdateWhole &edit);
  bool allows(const edit::Retarget &edit);
  bool allows(const edit::ReuseInput &edit);
  bool allows(const edit::ChainInserts &edit);
  bool allows(const edit::ShareBuffer &edit);

  // Loops.cpp
  bool allows(const edit::Hoist &edit);
  bool allows(const edit::Enclose &edit);
  bool allows(const edit::DropIterArg &edit);
  bool allows(const edit::InlineForall &edit);
  bool isCopiedEachIteration(const edit::Tile &tile);

  // Judge.cpp
  bool allows(const edit::AddOps &edit);
  /// Whether bytes are weighed for upstream's analysis.
  bool weighsOneShot() const {
    return options.weighsBytes && options.isOneShot;
  }
  bool isCautious() const { return weighsOneShot() && options.isCautious; }
  /// These tell the listener, and return false.
  bool object(const Twine &reason, Operation *cause = nullptr);
  bool objectToCopy(Value value, const Twine &reason,
                    Operation *cause = nullptr);
  /// Whether bufferization goes right if `source` gets more readers, and
  /// `value`, if given, becomes a view of it.
  bool avoidsFaults(Value source, Value value = {});
  bool isWritable(Value tensor) const;
  bool canReuse(Value value, Operation *op,
                function_ref<bool(OpOperand &)> isExempt);
  bool staysInPlace(Value value, Value ancestor, Operation *insert);
  SliceOp findTwin(SliceOp slice);
  SliceOp findMatch(SliceOp slice);
  SliceOp findSibling(SliceOp slice, function_ref<bool(SliceOp)> suits);

  // Contests.cpp
  bool contests(OpOperand &use, OpOperand &write);
  Operation *findContestedWrite(Value version, Value merged, Operation *ignored,
                                SmallVectorImpl<Value> &newer);
  bool mixesChoices(Region &region, Value value);
  Operation *findMixedBranch(Value value);
  bool isUncontested(Value value, Value merged = {});
  bool staysInBranch(Value value, Value source);

  JudgeOptions options;
  IndexAnalysis &indices;
  OpOrder &order;
  Speculator &speculator;
  Buffers buffers{indices, order};
  Listener onObjection;
};

/// Whether `use` is of `value` or of a view of it.
bool usesViewOf(OpOperand &use, Value value);

/// Whether `value` reaches a yield, which should share the buffer of the
/// iter_arg, or of what the other branch yields.
bool isYielded(Value value);

} // namespace mlir::kerf

#endif // KERF_LIB_BUFFERS_JUDGE_JUDGE_H
