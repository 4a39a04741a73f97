//===- Views.h - Views of part of a memref ----------------------*- C++ -*-===//

#ifndef KERF_LIB_INTERPRETER_OPS_VIEWS_H
#define KERF_LIB_INTERPRETER_OPS_VIEWS_H

#include "Frame.h"
#include "mlir/Interfaces/ViewLikeInterface.h"

namespace mlir::kerf::interpreter {

/// Narrows `view` to the slice that `op` gives as its result, or says why that
/// is out of bounds. No operand of `op` may be poison.
std::optional<std::string>
narrowToSlice(View &view, OffsetSizeAndStrideOpInterface op, Frame &frame);

} // namespace mlir::kerf::interpreter

#endif // KERF_LIB_INTERPRETER_OPS_VIEWS_H
