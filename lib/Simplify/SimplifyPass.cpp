//===- SimplifyPass.cpp - The slice simplifier as a pass ------------------===//

#include "kerf/Simplify/Passes.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "llvm/Support/FormatVariadic.h"

#include <mutex>

namespace mlir::kerf {
#define GEN_PASS_DEF_SIMPLIFYPASS
#include "kerf/Simplify/Passes.h.inc"
} // namespace mlir::kerf

using namespace mlir;
using namespace mlir::kerf;

namespace {
struct SimplifyPass : kerf::impl::SimplifyPassBase<SimplifyPass> {
  using Base::Base;

  LogicalResult initialize(MLIRContext *context) override {
    if (listPatterns)
      for (RuleInfo rule : getRules())
        llvm::errs() << rule.name << ": " << rule.summary << "\n";
    return success();
  }

  void runOnOperation() override {
    bufferization::BufferizationOptions host;
    host.bufferizeFunctionBoundaries = bufferizeFunctionBoundaries;
    host.setFunctionBoundaryTypeConversion(functionBoundaryTypeConversion);
    SimplifyOptions options{goal, llvm::to_vector(enabledPatterns),
                            llvm::to_vector(disabledPatterns)};
    options.bufferizer = bufferizer;
    options.bufferizationOptions = &host;
    FailureOr<RuleCounts> counts = simplify(getOperation(), options);
    if (failed(counts))
      return signalPassFailure();
    if (!printCounts)
      return;
    // The pass manager may run this pass on several functions at once.
    static std::mutex streamMutex;
    std::scoped_lock lock(streamMutex);
    for (auto [name, count] : *counts)
      llvm::errs() << llvm::formatv("{0,8} {1}\n", count, name);
  }
};
} // namespace
