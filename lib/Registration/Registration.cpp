//===- Registration.cpp - Make Kerf known to an MLIR tool -----------------===//

#include "kerf/Registration.h"

using namespace mlir;

void kerf::registerPasses() {}

void kerf::registerExtensions(DialectRegistry &registry) {}
