//===- BoxGrid.h - A hashed grid over a list of boxes -----------*- C++ -*-===//

#ifndef KERF_LIB_GEOMETRY_BOXGRID_H
#define KERF_LIB_GEOMETRY_BOXGRID_H

#include "kerf/Geometry/BoxIndex.h"
#include "llvm/ADT/DenseMap.h"

#include <vector>

namespace mlir::kerf {

/// Boxes are grouped by the symbolic part of their offsets, their strides and
/// the magnitude of their sizes. Each group has a grid whose cells are about as
/// large as its boxes, and a box is filed in the cell of its least corner.
class BoxIndex::Grid {
public:
  using List = ArrayRef<unsigned>;

  Grid();
  ~Grid();

  unsigned size() const { return places.size(); }

  void append(BoxRef box);
  void removeLast();

  /// Adds rising lists of positions that hold every box overlapping `box`.
  void findCandidates(BoxRef box, SmallVectorImpl<List> &lists) const;

private:
  struct Interval;
  struct Group;

  /// Whether few of the groups have these terms in dimension `dim`.
  bool isRare(SymInt terms, unsigned dim) const;
  void addCells(uint64_t key, ArrayRef<Interval> ranges,
                SmallVectorImpl<List> &lists) const;

  std::vector<Group> groups;
  DenseMap<uint64_t, SmallVector<unsigned, 2>> cells;
  /// The group and cell of each box.
  std::vector<std::pair<unsigned, uint64_t>> places;
};

} // namespace mlir::kerf

#endif // KERF_LIB_GEOMETRY_BOXGRID_H
