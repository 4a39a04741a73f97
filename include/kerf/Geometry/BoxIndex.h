//===- BoxIndex.h - A list of boxes, searchable by overlap ------*- C++ -*-===//

#ifndef KERF_GEOMETRY_BOXINDEX_H
#define KERF_GEOMETRY_BOXINDEX_H

#include "kerf/Geometry/Box.h"

namespace mlir::kerf {

/// A list of boxes of one rank that finds those which may overlap a given box.
///
/// A search takes about constant time among boxes whose offsets differ by
/// constants in some dimension, and logarithmic time among those that provably
/// follow one another. Among others it passes a fixed number and then gives up.
class BoxIndex {
public:
  /// What a search may assume of the boxes before its `end`.
  enum class Sizes : uint8_t { Any, NonNegative };

  explicit BoxIndex(unsigned rank, Sizes sizes = Sizes::Any);
  ~BoxIndex();

  unsigned size() const { return count; }
  BoxRef operator[](unsigned position) const {
    return BoxRef(spans).slice(size_t(position) * rank, rank);
  }

  void append(BoxRef box);
  /// Drops the boxes from `position` on.
  void truncate(unsigned position);

  /// Calls `visit` on each position before `end` whose box is not provably
  /// disjoint from `box`, last first, until it returns false. Returns the
  /// number of leading boxes that were not passed: 0 if the search was
  /// complete, and one more than the position at which it was stopped or gave
  /// up otherwise.
  unsigned visitOverlapping(BoxRef box, unsigned end, const Facts &facts,
                            function_ref<bool(unsigned)> visit);

private:
  class Grid;
  class Runs;

  unsigned rank;
  Sizes sizes;
  unsigned count = 0;
  SmallVector<Span, 4> spans;
  /// Built by the first search that gets past the last few boxes.
  std::unique_ptr<Grid> grid;
  /// Built by the first search that the grid cannot help.
  std::unique_ptr<Runs> runs;
};

} // namespace mlir::kerf

#endif // KERF_GEOMETRY_BOXINDEX_H
