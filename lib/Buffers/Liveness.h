//===- Liveness.h - Which boxes are still to be read ------------*- C++ -*-===//
//
// A walk in program order tells where each tensor lives. Before a write it asks
// which elements of those tensors are still to be read. An element is not read
// by a slice that leaves it out, nor by an insert that writes over it.
//
//===----------------------------------------------------------------------===//

#ifndef KERF_LIB_BUFFERS_LIVENESS_H
#define KERF_LIB_BUFFERS_LIVENESS_H

#include "Chains.h"
#include "Effects.h"
#include "Place.h"
#include "Timeline.h"

namespace mlir::kerf {

/// A read that a write would spoil.
struct Conflict {
  /// The tensor that is read, or null if an op holds on to the buffer.
  Value tensor;
  /// The use of that tensor that leads to the read.
  OpOperand *use = nullptr;
  Operation *reader = nullptr;
  bool isInOtherIteration = false;
};

struct Conflicts {
  bool empty() const { return list.empty() && isComplete; }

  SmallVector<Conflict, 2> list;
  /// Whether the search came to its end.
  bool isComplete = true;
};

class Liveness {
public:
  Liveness(Timeline &timeline, Effects &effects, IndexAnalysis &indices,
           Places &places, Chains &chains)
      : timeline(timeline), effects(effects), indices(indices), places(places),
        chains(chains) {}

  /// From now on `tensor` is read from `place`, and from nowhere else.
  void settle(Value tensor, const Place *place);
  /// All of `place` counts as read by `holder` up to the position `end`.
  void hold(const Place *place, Operation *holder, unsigned end);
  /// `use` no longer reads its tensor from now on.
  void retire(OpOperand &use) { retired.insert(&use); }

  /// What stands in the way of writing `place` now. If the op at hand writes it
  /// through the operand `written`, that operand does not, nor does an input
  /// that is read from there element by element.
  Conflicts findConflicts(const Place *place, OpOperand *written = nullptr);

  /// Whether any element of `tensor`, which is settled, is still to be read.
  bool isLive(Value tensor);

  /// Where the result of the view `op` lives if its source lives in `source`.
  const Place *getViewPlace(Operation *op, const Place *source);

private:
  struct Occupant {
    Value tensor;
    Operation *holder;
    /// Where it lives, and what of the buffer at hand that may be.
    const Place *home, *place;
    unsigned end;
  };
  /// The occupants of one buffer. Those that last are moved to an index.
  struct Occupants {
    SmallVector<Occupant, 1> recent;
    SmallVector<Occupant, 0> indexed;
    std::unique_ptr<BoxIndex> index;
    unsigned numWastedVisits = 0;
  };
  struct Query {
    const Place *place;
    OpOperand *written;
    Conflicts conflicts;
    int stepsLeft = 256;
  };

  void add(Occupant occupant);
  bool isGone(const Occupant &occupant) const;
  void tidy(Occupants &occupants, const Buffer &buffer);
  void search(const Place *place, Query &query);
  void examine(const Occupant &occupant, const Place *place, Query &query);

  /// An op that reads `target` through `use`, whose tensor is in `home`.
  Operation *findReader(OpOperand &use, const Place *home, const Place *target,
                        Query &query);
  Operation *findReader(Value tensor, const Place *home, const Place *target,
                        Query &query);
  Operation *findReaderPastInsert(Operation *insert, const Place *home,
                                  const Place *target, Query &query);

  Timeline &timeline;
  Effects &effects;
  IndexAnalysis &indices;
  Places &places;
  Chains &chains;
  DenseMap<Value, const Place *> homes;
  DenseMap<const Buffer *, Occupants> buffers;
  DenseSet<OpOperand *> retired;
};

/// The sizes of `tensor`; none if it has no rank.
Shape getShapeIfRanked(Value tensor, IndexAnalysis &indices);

} // namespace mlir::kerf

#endif // KERF_LIB_BUFFERS_LIVENESS_H
