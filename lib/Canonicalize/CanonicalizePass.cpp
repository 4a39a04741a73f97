//===- CanonicalizePass.cpp - The canonicalizer as a pass -----------------===//

#include "Overrides.h"
#include "kerf/Canonicalize/Passes.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

namespace mlir::kerf {
#define GEN_PASS_DEF_CANONICALIZEPASS
#include "kerf/Canonicalize/Passes.h.inc"
} // namespace mlir::kerf

using namespace mlir;
using namespace mlir::kerf;

namespace {
struct CanonicalizePass : kerf::impl::CanonicalizePassBase<CanonicalizePass> {
  using Base::Base;

  LogicalResult initialize(MLIRContext *context) override {
    if (listPatterns)
      printOverrides(context, llvm::errs());
    CanonicalizeOptions options;
    options.goal = goal;
    options.enabledPatterns = llvm::to_vector(enabledPatterns);
    options.disabledPatterns = llvm::to_vector(disabledPatterns);
    options.placement = placement;
    options.config.setUseTopDownTraversal(topDownProcessingEnabled)
        .setRegionSimplificationLevel(regionSimplifyLevel)
        .setMaxIterations(maxIterations)
        .setMaxNumRewrites(maxNumRewrites);
    canonicalizer.emplace(context, options);
    return success();
  }

  void runOnOperation() override {
    if (succeeded(canonicalizer->run(getOperation())) || !testConvergence)
      return;
    emitError(getOperation()->getLoc(),
              "kerf-canonicalize reached its limit before the IR settled");
    signalPassFailure();
  }

  std::optional<Canonicalizer> canonicalizer;
};
} // namespace
