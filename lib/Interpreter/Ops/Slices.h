//===- Slices.h - The cells that a slice op selects -------------*- C++ -*-===//

#ifndef KERF_LIB_INTERPRETER_OPS_SLICES_H
#define KERF_LIB_INTERPRETER_OPS_SLICES_H

#include "Frame.h"
#include "mlir/Interfaces/ViewLikeInterface.h"

namespace mlir::kerf::interpreter {

/// A slice of a tensor, with one size for each dimension of that tensor.
struct Slice {
  /// Reads the offsets, sizes and strides of `op`, none of which may be poison,
  /// as a slice of a tensor of `shape`.
  static Slice read(OffsetSizeAndStrideOpInterface op, ArrayRef<int64_t> shape,
                    bool isWrite, Frame &frame);

  /// The shape of the slice as a value of `type`, which may lack unit sizes.
  Shape getShapeAs(Type type) const;

  /// Sets `error` unless `source` has the slice's shape.
  void checkSource(const RuntimeValue &source);

  /// Why the slice is invalid. Empty if it is valid.
  std::string error;
  Shape offsets, sizes, strides;
  Layout layout;

private:
  ArrayRef<int64_t> staticSizes;
};

} // namespace mlir::kerf::interpreter

#endif // KERF_LIB_INTERPRETER_OPS_SLICES_H
