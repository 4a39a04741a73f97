//===- Plugin.cpp - Kerf's entry points for stock mlir-opt ----------------===//

#include "kerf/Registration.h"
#include "kerf/Version.h"
#include "mlir/Tools/Plugins/DialectPlugin.h"
#include "mlir/Tools/Plugins/PassPlugin.h"

using namespace mlir;

extern "C" PassPluginLibraryInfo mlirGetPassPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "Kerf", KERF_VERSION_STRING,
          kerf::registerPasses};
}

extern "C" DialectPluginLibraryInfo mlirGetDialectPluginInfo() {
  return {
      MLIR_PLUGIN_API_VERSION, "Kerf", KERF_VERSION_STRING,
      [](DialectRegistry *registry) { kerf::registerExtensions(*registry); }};
}
