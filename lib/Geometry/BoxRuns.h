//===- BoxRuns.h - Boxes that provably follow one another -------*- C++ -*-===//

#ifndef KERF_LIB_GEOMETRY_BOXRUNS_H
#define KERF_LIB_GEOMETRY_BOXRUNS_H

#include "kerf/Geometry/BoxIndex.h"

#include <vector>

namespace mlir::kerf {

/// A run is a stretch of the list along which, in one dimension, both ends of
/// the boxes only rise or only fall. One proof about a box of a run then holds
/// for all on one side of it, however little their offsets have in common.
class BoxIndex::Runs {
public:
  explicit Runs(const BoxIndex &boxes);

  void truncate(unsigned position);

  /// Returns a position from which all boxes before `end` are provably disjoint
  /// from `box`; that is `end` if no run helps.
  unsigned skipDisjoint(BoxRef box, unsigned end, const Facts &facts);

private:
  /// The run that ends with some box.
  struct Run {
    unsigned start;
    /// It is in order if this is not negative, as `s` for offsets `i * s`.
    /// Unknown while its boxes differ only by constants.
    SymInt premise;
  };
  /// The runs of one dimension in one direction, by their last box.
  struct Track {
    unsigned dim;
    bool isFalling;
    std::vector<Run> runs;
  };

  Run extend(const Track &track) const;
  unsigned skipAlong(const Track &track, BoxRef box, unsigned end,
                     const Facts &facts) const;

  const BoxIndex &boxes;
  SmallVector<Track, 4> tracks;
};

} // namespace mlir::kerf

#endif // KERF_LIB_GEOMETRY_BOXRUNS_H
