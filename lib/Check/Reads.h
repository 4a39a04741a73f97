//===- Reads.h - Which elements of a tensor its users read ------*- C++ -*-===//

#ifndef KERF_LIB_CHECK_READS_H
#define KERF_LIB_CHECK_READS_H

#include "kerf/Analysis/IndexAnalysis.h"
#include "kerf/Geometry/Condition.h"

namespace mlir::kerf::check {

/// Where the elements of one tensor lie in another that it was cut from.
struct View {
  static View getWhole(Value tensor, IndexAnalysis &indices);

  /// Where `inner`, a box of the viewing tensor, lies in the viewed one.
  Box place(BoxRef inner) const;
  /// The view from the part that `slice` selects of the viewing tensor.
  View narrow(SliceOp slice, IndexAnalysis &indices) const;

  Box box;
  /// For each dimension of the viewing tensor, its dimension in `box`.
  SmallVector<unsigned, 4> dims;
};

/// What an op does with the elements of a tensor operand.
enum class Usage : uint8_t {
  /// It needs only the shape.
  ReadsNone,
  ReadsAll,
  /// It reads some, or passes some on.
  ReadsPart,
  /// The op is not known.
  Unknown,
};
Usage getUsage(OpOperand &use);

struct Read {
  /// The slice that selects the box, or else the op that reads it.
  Operation *op;
  /// The op that reads it.
  Operation *user;
  Box box;
  /// Whether `user` reads all of the box where `when` holds, and not just may.
  bool isCertain;
  Condition when;
};

/// The reads of `tensor`, through slices, casts and the inits of loops. A slice
/// that is only cut further reads no more than its own users do.
SmallVector<Read, 0> collectReads(Value tensor, IndexAnalysis &indices);

} // namespace mlir::kerf::check

#endif // KERF_LIB_CHECK_READS_H
