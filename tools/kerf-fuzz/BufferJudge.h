//===- BufferJudge.h - Hold buffers to their tensors ------------*- C++ -*-===//

#ifndef KERF_TOOLS_KERF_FUZZ_BUFFERJUDGE_H
#define KERF_TOOLS_KERF_FUZZ_BUFFERJUDGE_H

#include "Runner.h"

namespace mlir::kerf::fuzz {

/// Whether `output` has buffers and `input` has none, and its function has the
/// same signature but for memrefs in place of tensors.
bool isBufferized(ModuleOp input, ModuleOp output);

// Each holds `output`, which is on buffers, to what the interpreter says of the
// original, so that no bufferizer has a say in what is right. Each returns
// false if it has found a fault.

bool interpretBuffers(Runner &runner, ModuleOp output);
bool compileBuffers(Runner &runner, ModuleOp output);

/// Compiles it after upstream's deallocation, and also looks for leaks.
bool checkDeallocation(Runner &runner, ModuleOp output);

} // namespace mlir::kerf::fuzz

#endif // KERF_TOOLS_KERF_FUZZ_BUFFERJUDGE_H
