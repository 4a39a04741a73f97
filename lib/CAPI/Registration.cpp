//===- Registration.cpp - Make Kerf known to MLIR's C API -----------------===//

#include "kerf-c/Registration.h"

#include "kerf/Registration.h"
#include "mlir/CAPI/IR.h"

void kerfRegisterPasses() { mlir::kerf::registerPasses(); }

void kerfRegisterExtensions(MlirDialectRegistry registry) {
  mlir::kerf::registerExtensions(*unwrap(registry));
}
