//===- Plugins.h - Load a user's passes and dialects ------------*- C++ -*-===//

#ifndef KERF_LIB_TOOL_PLUGINS_H
#define KERF_LIB_TOOL_PLUGINS_H

#include "mlir/Support/LLVM.h"
#include "llvm/Support/CommandLine.h"

#include <string>

namespace mlir {
class MLIRContext;
} // namespace mlir

namespace mlir::kerf {

// These flags take what `mlir-opt`'s do, but a plugin that does not load is an
// error. `load` prints it.

struct DialectPluginFlag : llvm::cl::list<std::string> {
  DialectPluginFlag();
  LogicalResult load(MLIRContext &context) const;
};

struct PassPluginFlag : llvm::cl::list<std::string> {
  PassPluginFlag();
  LogicalResult load() const;
};

} // namespace mlir::kerf

#endif // KERF_LIB_TOOL_PLUGINS_H
