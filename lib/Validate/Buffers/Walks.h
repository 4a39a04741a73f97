//===- Walks.h - Whether two operands go over a buffer in step --*- C++ -*-===//

#ifndef KERF_LIB_VALIDATE_BUFFERS_WALKS_H
#define KERF_LIB_VALIDATE_BUFFERS_WALKS_H

#include "Validate/Buffers/Lifter.h"

namespace mlir::kerf::validate {

/// How the iterations of an op come to the elements of one operand.
struct Walk {
  const BufferView *view;
  AffineMap map;
};

/// What an op sees of `read`, if it also writes `written`, each element in an
/// iteration of its own. An iteration may read the element that it writes,
/// however the two views are spelled.
Value readInStep(Lifter &lifter, const Walk &read, const Walk &written);

} // namespace mlir::kerf::validate

#endif // KERF_LIB_VALIDATE_BUFFERS_WALKS_H
