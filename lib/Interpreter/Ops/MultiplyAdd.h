//===- MultiplyAdd.h - Contractions on the host's floats --------*- C++ -*-===//

#ifndef KERF_LIB_INTERPRETER_OPS_MULTIPLYADD_H
#define KERF_LIB_INTERPRETER_OPS_MULTIPLYADD_H

#include "Frame.h"

#include <array>

namespace mlir::kerf::interpreter {

/// A tensor, and its cell for each position of some loops.
struct LoopOperand {
  RuntimeValue value;
  Layout layout;
};

/// Adds the rounded product of the first two operands to the third, at each
/// position of `sizes`. They hold `f32` or `f64`, and the loops that move in
/// the third never meet in a cell. Each sum is taken in lexicographic order.
///
/// Does nothing and fails unless all elements are specified, without leeway.
bool multiplyAdd(Operation *op, ArrayRef<int64_t> sizes,
                 std::array<LoopOperand, 3> &operands, Frame &frame);

} // namespace mlir::kerf::interpreter

#endif // KERF_LIB_INTERPRETER_OPS_MULTIPLYADD_H
