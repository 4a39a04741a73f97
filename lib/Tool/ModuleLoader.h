//===- ModuleLoader.h - Parse a tool's input files --------------*- C++ -*-===//

#ifndef KERF_LIB_TOOL_MODULELOADER_H
#define KERF_LIB_TOOL_MODULELOADER_H

#include "Tool/Resources.h"
#include "mlir/IR/AsmState.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/Diagnostics.h"
#include "mlir/IR/MLIRContext.h"
#include "mlir/IR/OwningOpRef.h"
#include "llvm/Support/SourceMgr.h"

namespace mlir::kerf {

/// A context with all dialects, and the files parsed into it. Diagnostics go to
/// standard error with their source line. Must outlive the modules it returns.
class ModuleLoader {
public:
  explicit ModuleLoader(bool allowUnregisteredDialects);

  MLIRContext &getContext() { return context; }

  /// Reads (see `readInput`), parses and verifies `path`. Prints an error and
  /// returns null if any of that fails.
  OwningOpRef<ModuleOp> load(StringRef path);

  /// Like `load`, with one module for each part between two `marker`s, unless
  /// that is empty. A part that fails is null, and a file that cannot
  /// be read is one such part. Locations count lines from the top of the file.
  SmallVector<OwningOpRef<ModuleOp>> loadParts(StringRef path,
                                               StringRef marker);

  /// From now on, resources without data are the same if their names are.
  void unifyResources(bool sharesData) { resourceNames.emplace(sharesData); }
  /// Only after that.
  ResourceNames &getResourceNames() { return *resourceNames; }

private:
  llvm::SourceMgr files;
  /// Keeps the resources of unknown dialects.
  FallbackAsmResourceMap foreignResources;
  MLIRContext context;
  SourceMgrDiagnosticHandler diagnostics;
  std::optional<ResourceNames> resourceNames;
};

/// Parses `input` as `ModuleLoader::loadParts` does. Resources in bytecode go
/// on pointing into `input`.
SmallVector<OwningOpRef<ModuleOp>>
parseModules(llvm::MemoryBufferRef input, const ParserConfig &config,
             StringRef marker, ResourceNames *resourceNames = nullptr);

} // namespace mlir::kerf

#endif // KERF_LIB_TOOL_MODULELOADER_H
