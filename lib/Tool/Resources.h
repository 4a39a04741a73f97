//===- Resources.h - Resources without data, across files -------*- C++ -*-===//

#ifndef KERF_LIB_TOOL_RESOURCES_H
#define KERF_LIB_TOOL_RESOURCES_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/DialectResourceBlobManager.h"
#include "llvm/ADT/StringMap.h"

namespace mlir::kerf {

/// Calls `visit` once with each `dense_resource` in `root`.
void forEachResource(Operation *root,
                     function_ref<void(DenseResourceElementsAttr)> visit);

/// Whether MLIR printed `resource` in place of a large constant.
bool isElided(DenseResourceElementsAttr resource);

/// A context renames a resource whose name it has seen before. One without data
/// has nothing but its name, so this undoes that.
class ResourceNames {
public:
  /// With `sharesData`, a resource without data gets that of the last one of
  /// its name, or else of the next.
  explicit ResourceNames(bool sharesData) : sharesData(sharesData) {}

  /// Has `module` use the resources without data that earlier modules had under
  /// the same names. `parse` must read it once more, into the given context.
  void unify(ModuleOp module,
             function_ref<OwningOpRef<ModuleOp>(MLIRContext &)> parse);

private:
  DenseResourceElementsHandle choose(StringRef name,
                                     DenseResourceElementsHandle own);

  bool sharesData;
  llvm::StringMap<DenseResourceElementsHandle> byWrittenName;
};

} // namespace mlir::kerf

#endif // KERF_LIB_TOOL_RESOURCES_H
