//===- Lifting.h - From functions on buffers to ones on tensors -*- C++ -*-===//
//
// "Buffers" in docs/validator.md says how.
//
//===----------------------------------------------------------------------===//

#ifndef KERF_LIB_VALIDATE_BUFFERS_LIFTING_H
#define KERF_LIB_VALIDATE_BUFFERS_LIFTING_H

#include "Interpreter/FunctionPair.h"
#include "mlir/IR/BuiltinOps.h"

namespace mlir::kerf::validate {

/// Whether a value in `function` is a memref.
bool usesBuffers(Operation *function);

/// How the signatures of two functions with bodies correspond, if they do and
/// either function uses memrefs.
std::optional<interpreter::FunctionPair> matchBuffers(Operation *before,
                                                      Operation *after);

/// What a proof about `rewritten` takes for granted of its caller.
std::vector<std::string>
getBufferAssumptions(FunctionOpInterface rewritten,
                     const interpreter::FunctionPair &pair);

/// Two functions of one signature that use no memref. If `after` refines
/// `before`, the same holds of the functions that they stand for.
struct LiftedPair {
  Operation *before = nullptr, *after = nullptr;
  SmallVector<OwningOpRef<ModuleOp>, 2> owners;
};

/// `pair` says how the signatures correspond. The error names the op that is
/// not modelled.
llvm::Expected<LiftedPair> liftPair(FunctionOpInterface before,
                                    FunctionOpInterface after,
                                    const interpreter::FunctionPair &pair);

} // namespace mlir::kerf::validate

#endif // KERF_LIB_VALIDATE_BUFFERS_LIFTING_H
