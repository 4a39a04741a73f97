//===- BufferJudge.h - Hold compiled buffers to their tensors ---*- C++ -*-===//

#ifndef KERF_TOOLS_KERF_FUZZ_BUFFERJUDGE_H
#define KERF_TOOLS_KERF_FUZZ_BUFFERJUDGE_H

#include "Runner.h"

namespace mlir::kerf::fuzz {

/// Whether `after` is `before` with a memref in place of each tensor.
bool isBufferized(FunctionType before, FunctionType after);

/// Compiled, `output`, which is on buffers, must do what the interpreter says
/// of the original. So no bufferizer has a say in what is right. Returns false
/// if it does not.
bool checkBuffers(Runner &runner, ModuleOp output);

/// After upstream's deallocation it must still do so, and leak nothing.
bool checkDeallocation(Runner &runner, ModuleOp output);

} // namespace mlir::kerf::fuzz

#endif // KERF_TOOLS_KERF_FUZZ_BUFFERJUDGE_H
