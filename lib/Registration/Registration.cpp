//===- Registration.cpp - Make Kerf known to an MLIR tool -----------------===//

#include "kerf/Registration.h"
#include "kerf/Cost/Passes.h"

using namespace mlir;

void kerf::registerPasses() { registerCostPasses(); }

void kerf::registerExtensions(DialectRegistry &registry) {}
