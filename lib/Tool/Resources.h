//===- Resources.h - Resources without data, across files -------*- C++ -*-===//

#ifndef KERF_LIB_TOOL_RESOURCES_H
#define KERF_LIB_TOOL_RESOURCES_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/DialectResourceBlobManager.h"
#include "llvm/ADT/StringMap.h"

namespace mlir::kerf {

/// A context renames a resource whose name it has seen before. One without data
/// has nothing but its name, so this undoes that.
class ResourceNames {
public:
  /// Has `module` use the resources without data that earlier modules had under
  /// the same names. `parse` must read it once more, into the given context.
  void unify(ModuleOp module,
             function_ref<OwningOpRef<ModuleOp>(MLIRContext &)> parse);

private:
  llvm::StringMap<DenseResourceElementsHandle> byWrittenName;
};

} // namespace mlir::kerf

#endif // KERF_LIB_TOOL_RESOURCES_H
