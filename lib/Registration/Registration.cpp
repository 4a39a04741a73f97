//===- Registration.cpp - Make Kerf known to an MLIR tool -----------------===//

#include "kerf/Registration.h"

#include "kerf/Bufferize/Passes.h"
#include "kerf/Canonicalize/Passes.h"
#include "kerf/Check/Passes.h"
#include "kerf/Cost/Passes.h"
#include "kerf/Simplify/Passes.h"
#include "kerf/Transform/TransformOps.h"

using namespace mlir;

void kerf::registerPasses() {
  registerBufferizePasses();
  registerCanonicalizePasses();
  registerCheckPasses();
  registerCostPasses();
  registerSimplifyPasses();
}

void kerf::registerExtensions(DialectRegistry &registry) {
  registerTransformExtension(registry);
}
