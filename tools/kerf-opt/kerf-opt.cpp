//===- kerf-opt.cpp - mlir-opt with Kerf's passes -------------------------===//

#include "kerf/Registration.h"
#include "mlir/IR/DialectRegistry.h"
#include "mlir/InitAllDialects.h"
#include "mlir/InitAllExtensions.h"
#include "mlir/InitAllPasses.h"
#include "mlir/Tools/mlir-opt/MlirOptMain.h"

using namespace mlir;

int main(int argc, char **argv) {
  DialectRegistry registry;
  registerAllDialects(registry);
  registerAllExtensions(registry);
  registerAllPasses();
  kerf::registerExtensions(registry);
  kerf::registerPasses();
  return asMainReturnCode(
      MlirOptMain(argc, argv, "Kerf optimizer driver\n", registry));
}
