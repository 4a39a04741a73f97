//===- Extension.cpp - Add Kerf's ops to the transform dialect ------------===//

#include "kerf/Transform/TransformOps.h"

using namespace mlir;

namespace {
class KerfExtension
    : public transform::TransformDialectExtension<KerfExtension> {
public:
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(KerfExtension)

  void init() {
    registerTransformOps<
#define GET_OP_LIST
#include "kerf/Transform/TransformOps.cpp.inc"
        >();
  }
};
} // namespace

void kerf::registerTransformExtension(DialectRegistry &registry) {
  registry.addExtensions<KerfExtension>();
}
