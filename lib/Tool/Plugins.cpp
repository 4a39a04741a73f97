//===- Plugins.cpp - Load a user's passes and dialects --------------------===//

#include "Tool/Plugins.h"

#include "Tool/Tool.h"
#include "mlir/IR/DialectRegistry.h"
#include "mlir/IR/MLIRContext.h"
#include "mlir/Tools/Plugins/DialectPlugin.h"
#include "mlir/Tools/Plugins/PassPlugin.h"

using namespace mlir;
using namespace mlir::kerf;
namespace cl = llvm::cl;

template <typename Plugin>
static LogicalResult loadAll(const cl::list<std::string> &paths,
                             function_ref<void(Plugin &)> use) {
  for (const std::string &path : paths) {
    llvm::Expected<Plugin> plugin = Plugin::load(path);
    if (!plugin)
      return reportToolError("--" + paths.ArgStr + ": " +
                             llvm::toString(plugin.takeError()));
    // The tool has all that Kerf's own plugin holds, and MLIR aborts on a pass
    // that is registered twice.
    if (plugin->getPluginName() != "Kerf")
      use(*plugin);
  }
  return success();
}

DialectPluginFlag::DialectPluginFlag()
    : list("load-dialect-plugin", cl::value_desc("library"),
           cl::desc("Load dialects from a plugin"),
           cl::cat(getToolCategory())) {}

LogicalResult DialectPluginFlag::load(MLIRContext &context) const {
  DialectRegistry registry;
  LogicalResult loaded = loadAll<DialectPlugin>(*this, [&](auto &plugin) {
    plugin.registerDialectRegistryCallbacks(registry);
  });
  context.appendDialectRegistry(registry);
  return loaded;
}

PassPluginFlag::PassPluginFlag()
    : list("load-pass-plugin", cl::value_desc("library"),
           cl::desc("Load passes from a plugin"), cl::cat(getToolCategory())) {}

LogicalResult PassPluginFlag::load() const {
  return loadAll<PassPlugin>(
      *this, [](auto &plugin) { plugin.registerPassRegistryCallbacks(); });
}
