//===- TinyPlugin.cpp - The dialect, for kerf-tv and kerf-opt -------------===//

#include "TinyOps.h"

#include "mlir/Tools/Plugins/DialectPlugin.h"

extern "C" LLVM_ATTRIBUTE_WEAK mlir::DialectPluginLibraryInfo
mlirGetDialectPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "Tiny", "1",
          [](mlir::DialectRegistry *registry) {
            tiny::registerTinyDialect(*registry);
          }};
}
