//===- Contents.h - Where the elements of a tensor come from ----*- C++ -*-===//
//
// A tensor is a list of boxes written over a base. Each prefix of the list is a
// *version* of the tensor, and is an SSA value.
//
// This header serves Kerf's own passes. It keeps working, but is no base to
// build on: `simplify` gives its results.
//
//===----------------------------------------------------------------------===//

#ifndef KERF_ANALYSIS_CONTENTS_H
#define KERF_ANALYSIS_CONTENTS_H

#include "kerf/Analysis/Access.h"

namespace mlir::kerf {

/// The one element that fills a tensor: an SSA value, or a constant.
using Uniform = OpFoldResult;

/// Searches chains of writes. It indexes each write once, so the cost of all
/// searches is about linear where the offsets differ by constants.
class Contents {
public:
  explicit Contents(IndexAnalysis &indices);
  ~Contents();

  /// Goes back from `tensor` past writes that are provably disjoint from `box`.
  /// Returns the version at which that stops: the result of a write that may
  /// overlap, the base, or wherever the budget ran out.
  Value skipDisjointWrites(Value tensor, BoxRef box, const Facts &facts);

  /// The one element that `tensor` holds throughout `box`, if it provably has
  /// one: from a uniform base, from padding, or from a uniform write.
  Uniform findUniformElement(Value tensor, BoxRef box, const Facts &facts);

  /// Must be called after `op` is changed in place.
  void notifyChanged(Operation *op);
  /// Must be called before `op` is erased.
  void notifyErased(Operation *op);

private:
  struct Chain;
  struct Place {
    Chain *chain = nullptr;
    unsigned position = 0;
  };

  Place getPlace(Value version);
  void truncate(Place place);

  IndexAnalysis &indices;
  SmallVector<std::unique_ptr<Chain>, 2> chains;
  DenseMap<Operation *, Place> places;
};

/// The element of a `linalg.fill`, a `tensor.splat` or a splat constant; null
/// for any other tensor.
Uniform getUniformElement(Value tensor);
/// The element that an insert of one element, or of a uniform tensor, writes.
Uniform getWrittenElement(Operation *write);
/// The element with which a `tensor.pad` pads; null if it is not uniform.
Uniform getPaddingElement(Operation *pad);

} // namespace mlir::kerf

#endif // KERF_ANALYSIS_CONTENTS_H
