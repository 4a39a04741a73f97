//===- ArgumentLayout.h - Where a caller puts a memref ----------*- C++ -*-===//

#ifndef KERF_LIB_INTERPRETER_ARGUMENTLAYOUT_H
#define KERF_LIB_INTERPRETER_ARGUMENTLAYOUT_H

#include "Layout.h"

namespace mlir::kerf::interpreter {

/// The offset and strides that `RunOptions::layoutSeed` gives to argument
/// `number` of `type` and `shape`. What the type leaves open never makes
/// elements overlap. Nothing if they exceed 64 bits.
std::optional<Layout> chooseLayout(BaseMemRefType type, ArrayRef<int64_t> shape,
                                   uint64_t seed, unsigned number);

} // namespace mlir::kerf::interpreter

#endif // KERF_LIB_INTERPRETER_ARGUMENTLAYOUT_H
