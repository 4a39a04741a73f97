//===- Functions.h - Find the functions to compare --------------*- C++ -*-===//

#ifndef KERF_LIB_VALIDATE_FUNCTIONS_H
#define KERF_LIB_VALIDATE_FUNCTIONS_H

#include "mlir/IR/Operation.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringMap.h"

#include <string>

namespace mlir::kerf::validate {

/// Null unless `op` is a function, of any dialect, registered or not.
Type getSignature(Operation *op);

/// Null if `op` has none.
StringAttr getSymbolName(Operation *op);

/// Only bufferization and what follows it may change a signature.
bool haveFittingSignatures(Operation *before, Operation *after);

/// Whether only its own module can call `function`.
bool isPrivateFunction(Operation *function);

/// Whether the bodies, or the symbols that they use, differ in structure.
bool differ(Operation *before, Operation *after);
bool haveOneSignature(Operation *before, Operation *after);

using Functions =
    llvm::MapVector<std::string, Operation *, llvm::StringMap<unsigned>>;

/// The functions with a body that `root` is or holds, by names such as
/// `inner::f`. A module with ops outside all functions counts as one.
Functions findFunctions(Operation *root);

} // namespace mlir::kerf::validate

#endif // KERF_LIB_VALIDATE_FUNCTIONS_H
