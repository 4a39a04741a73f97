//===- Arenas.h - Whether a rewrite only packs buffers ----------*- C++ -*-===//

#ifndef KERF_LIB_VALIDATE_BUFFERS_ARENAS_H
#define KERF_LIB_VALIDATE_BUFFERS_ARENAS_H

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

namespace mlir::kerf::validate {

/// Bytes from `begin` up to, but without, `end`.
struct ByteRange {
  int64_t begin, end;
};

/// The bytes that `view` shows, if they are constant, aligned and in its
/// source.
std::optional<ByteRange> getByteRange(memref::ViewOp view,
                                      std::optional<int64_t> begin,
                                      int64_t sourceSize);

/// Whether `after` is `before` with views of arenas in place of allocations,
/// and no view can be used after the bytes that it was using went to another.
bool onlyPacksBuffers(FunctionOpInterface before, FunctionOpInterface after);

} // namespace mlir::kerf::validate

#endif // KERF_LIB_VALIDATE_BUFFERS_ARENAS_H
