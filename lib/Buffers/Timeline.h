//===- Timeline.h - The order in which tensors are used ---------*- C++ -*-===//

#ifndef KERF_LIB_BUFFERS_TIMELINE_H
#define KERF_LIB_BUFFERS_TIMELINE_H

#include "mlir/IR/Operation.h"
#include "llvm/ADT/MapVector.h"

namespace mlir::kerf {

/// Whether bufferization gives values of `type` a buffer.
bool isTensor(Type type);

/// Whether `op` is a function or a module, whose tensors are all its own.
bool isScope(Operation *op);

/// Whether `op` runs one of its regions once, as if it stood in its place.
bool isBranching(Operation *op);

/// Numbers the ops of a function so that each comes after those that dominate
/// it, and follows a walk over them to tell which uses are still to come. It
/// does not enter other scopes. The IR must not change while it lives.
class Timeline {
public:
  struct Interval {
    unsigned begin = 0, end = 0;
    bool contains(unsigned position) const {
      return begin <= position && position <= end;
    }
  };
  struct Use {
    OpOperand *operand;
    unsigned position;
  };
  enum class When : uint8_t {
    Never,
    /// At this op or after it, with the index values that hold now.
    Later,
    /// Perhaps in another iteration, so at positions that are not known.
    Again,
  };

  explicit Timeline(Operation *scope);

  Interval getInterval(Operation *op) const { return intervals.lookup(op); }
  /// The blocks of `region`, in the order of their positions.
  SmallVector<Block *, 1> getBlocks(Region &region) const;
  /// The uses of a tensor, in order.
  ArrayRef<Use> getUses(Value tensor) const;
  /// The position after which no use of `tensor` can run.
  unsigned getEnd(Value tensor) const;

  /// A walk tells where it is with these.
  void enter(Block *block);
  void leave() { frames.pop_back(); }
  void advanceTo(Operation *op) { now = getInterval(op).begin; }

  unsigned getNow() const { return now; }
  /// Where the innermost region begins that may run again, or in parallel.
  unsigned getLoopBegin() const { return frames.back().loopBegin; }
  unsigned getBlockBegin() const {
    return blockIntervals.lookup(frames.back().block).begin;
  }
  /// The uses of `tensor`, which is defined, without most that are past.
  ArrayRef<Use> getOpenUses(Value tensor) const;
  When getWhen(Value tensor, const Use &use) const;
  /// Whether jumps may lead here again without defining `tensor` anew.
  bool isInCycleSince(Value tensor) const;

private:
  struct Life {
    unsigned birth = 0, depth = 0;
    /// The op in the tensor's region that holds its last use.
    Operation *lastUser = nullptr;
    SmallVector<Use, 1> uses;
  };
  struct Graph {
    SmallVector<Block *, 1> blocks;
    bool isCyclic = false;
  };
  struct Frame {
    Block *block;
    Interval op, region;
    const Graph *graph;
    bool repeats;
    unsigned loopBegin;
  };

  void number(Operation *op);
  void number(Region &region);
  void noteUse(OpOperand &operand, unsigned position);
  When getWhenInGraph(const Frame &frame, Value tensor, const Use &use) const;

  Operation *scope;
  unsigned now = 0;
  DenseMap<Operation *, Interval> intervals;
  DenseMap<Block *, Interval> blockIntervals;
  DenseMap<Region *, Graph> graphs;
  DenseMap<Value, Life> lives;
  SmallVector<Operation *> ancestors;
  SmallVector<Frame> frames;
};

} // namespace mlir::kerf

#endif // KERF_LIB_BUFFERS_TIMELINE_H
