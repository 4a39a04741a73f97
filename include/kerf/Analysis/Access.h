//===- Access.h - Ops that read or write a box of a tensor ------*- C++ -*-===//

#ifndef KERF_ANALYSIS_ACCESS_H
#define KERF_ANALYSIS_ACCESS_H

#include "kerf/Analysis/IndexAnalysis.h"

namespace mlir::kerf {

/// An op that touches exactly one box of a tensor: a slice op, `tensor.extract`
/// or `tensor.insert`, a vector transfer with no mask and no permutation whose
/// lanes are all in bounds, or another op with `BoxAccessOpInterface`. It is
/// invalid if the box is out of bounds.
struct Access {
  /// Returns the access that `op`, which may be null, makes.
  static std::optional<Access> get(Operation *op, IndexAnalysis &indices);

  /// The tensor that is read, or written over.
  Value getTensor() const { return tensorOperand->get(); }
  /// The tensor, vector or scalar that is read out, or written in.
  Value getData() const;
  /// The shape of the data; empty for a single element.
  ArrayRef<int64_t> getDataShape() const;
  /// The dimensions of the box that the data has with a size other than a
  /// static 1. The others have size 1.
  SmallVector<unsigned, 4> getExtentDims() const;

  /// If the data is a tensor, the dimension of the box that each of its own
  /// stands for.
  std::optional<SmallVector<unsigned, 4>> getKeptDims() const;

  /// Adds to `facts` that the box is in bounds, which holds for all that
  /// depends on the op's result.
  void assumeValid(IndexAnalysis &indices, Facts &facts) const {
    assumeInBounds(box, indices.getShape(getTensor()), facts);
  }

  Operation *op;
  OpOperand *tensorOperand;
  bool isWrite;
  Box box;
};

/// Whether `op` is the body of a `vector.mask`, which can hold nothing else.
bool isMasked(Operation *op);

} // namespace mlir::kerf

#endif // KERF_ANALYSIS_ACCESS_H
