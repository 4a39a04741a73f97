//===- Plan.h - Where each tensor of a function lives -----------*- C++ -*-===//
//
// A plan is a list of edits after which every op may write in place. The ops
// then mean what they do on buffers, so only conversion may follow.
//
//===----------------------------------------------------------------------===//

#ifndef KERF_LIB_BUFFERIZE_PLAN_H
#define KERF_LIB_BUFFERIZE_PLAN_H

#include "kerf/Analysis/OpOrder.h"
#include "mlir/IR/PatternMatch.h"
#include "llvm/ADT/MapVector.h"

#include <deque>

namespace mlir::kerf {

struct Step;

/// A tensor that is in the IR, or one that a step will add.
struct Name {
  Name() = default;
  /*implicit*/ Name(Value value) : value(value) {}
  /*implicit*/ Name(Step *step) : step(step) {}

  explicit operator bool() const { return value || step; }

  Value value;
  Step *step = nullptr;
};

/// Something to do just before `anchor`. Steps that give a tensor are left out
/// unless it is used.
struct Step {
  enum class Kind : uint8_t {
    /// A new buffer with the sizes of `source`.
    Allocate,
    /// The part of `source` that the insert `op` writes.
    Slot,
    /// The part of `source` at `offsets`.
    Window,
    /// `source` as `type`, by the inverse of the cast or reshape `op`.
    Inverse,
    /// The memref `source` as a tensor.
    Adopt,
    /// Copies `source` into `target`.
    Copy,
    /// Moves `op` here.
    Move,
  };

  Kind kind;
  Operation *anchor;
  Name source, target;
  Operation *op = nullptr;
  TensorType type;
  Attribute memorySpace;
  SmallVector<int64_t, 0> offsets;
  /// The views that `source` comes through and that may be invalid. The program
  /// need not touch it then, so neither may an allocation or a copy.
  SmallVector<Operation *, 0> doubtfulViews;

  bool isUsed = false;
  Value result;
};

/// What becomes of the tensors that a loop carries, by position.
struct LoopEdit {
  /// An allocation in the body that the loop carries instead, and that takes
  /// turns with the buffer at `position`.
  struct Swap {
    unsigned position;
    Name spare;
    MemRefType type;
  };

  Operation *loop;
  /// The positions that stay in the buffer of their initial value.
  SmallVector<unsigned> kept;
  SmallVector<Swap, 0> swaps;
};

/// A copy that the plan leaves, and why.
struct CopyNote {
  enum class Cause : uint8_t {
    StillRead,
    ReadOnly,
    OutsideLoop,
    Repeating,
    Undecided,
    Layout,
    Elsewhere,
    Yield,
    Border,
    Snapshot,
  };

  Cause cause;
  Type type;
  Operation *write;
  Operation *read;
  /// The op before which the copy is made, if that is not `write` itself.
  Operation *anchor = nullptr;
};

struct Plan {
  std::deque<Step> steps;
  /// The operands that take another tensor.
  llvm::MapVector<OpOperand *, Name> operands;
  /// Operands of yields, and the types that the plan takes them to have. Left
  /// to itself, conversion guesses worse, by a recursive search through the
  /// region.
  SmallVector<std::pair<OpOperand *, BaseMemRefType>> pins;
  /// Writes whose data is in place already.
  SmallVector<Operation *> idleWrites;
  /// Inner loops come first.
  SmallVector<LoopEdit, 0> loops;
  SmallVector<CopyNote, 0> copies;
};

/// Whether the index `value` is available at `anchor`, or can be computed there
/// by a few ops that cannot fail.
bool canRecompute(Value value, Operation *anchor, OpOrder &order);

/// Makes the edits of `plan`.
void applyPlan(Plan &plan, RewriterBase &rewriter);

} // namespace mlir::kerf

#endif // KERF_LIB_BUFFERIZE_PLAN_H
