//===- Chains.h - Runs of inserts into one tensor ---------------*- C++ -*-===//

#ifndef KERF_LIB_BUFFERS_CHAINS_H
#define KERF_LIB_BUFFERS_CHAINS_H

#include "kerf/Analysis/IndexAnalysis.h"
#include "kerf/Geometry/BoxIndex.h"

#include <deque>

namespace mlir::kerf {

/// `tensor.insert_slice` ops in one block, each of which writes into the result
/// of the one before. No search along it takes time for each op.
class Chain {
public:
  explicit Chain(unsigned rank) : boxes(rank) {}

  ArrayRef<Operation *> getInserts() const { return inserts; }
  /// The tensor that the first `count` inserts give.
  Value getVersion(unsigned count) const {
    return count ? inserts[count - 1]->getResult(0)
                 : inserts.front()->getOperand(1);
  }
  BoxRef getBox(unsigned position) const { return boxes[position]; }
  /// The first insert from `position` on whose result is used by any op but the
  /// next insert.
  unsigned getFirstSeen(unsigned position) const;

  /// Whether the box of insert `position` misses those from `first` up to it.
  bool isClearSince(unsigned first, unsigned position);
  /// Whether one of the inserts from `first` through `last` contains `box`.
  bool isCovered(BoxRef box, unsigned first, unsigned last);

private:
  friend class Chains;

  SmallVector<Operation *> inserts;
  SmallVector<unsigned, 2> seen;
  BoxIndex boxes;
};

/// Finds chains on demand. The IR must not change while it lives.
class Chains {
public:
  struct Link {
    Chain *chain;
    unsigned position;
  };

  explicit Chains(IndexAnalysis &indices) : indices(indices) {}

  Link get(Operation *insert);

private:
  IndexAnalysis &indices;
  std::deque<Chain> chains;
  DenseMap<Operation *, Link> links;
};

} // namespace mlir::kerf

#endif // KERF_LIB_BUFFERS_CHAINS_H
