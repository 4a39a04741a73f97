//===- tiny-opt.cpp - A small compiler with Kerf in its pipeline ----------===//

#include "kerf/Simplify/Passes.h"
#include "mlir/Dialect/Bufferization/Transforms/Passes.h"
#include "mlir/InitAllDialects.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassRegistry.h"
#include "mlir/Tools/mlir-opt/MlirOptMain.h"
#include "mlir/Transforms/Passes.h"

using namespace mlir;

static void buildPipeline(OpPassManager &passes) {
  passes.addPass(kerf::createSimplifyPass());

  bufferization::OneShotBufferizePassOptions options;
  options.bufferizeFunctionBoundaries = true;
  passes.addPass(bufferization::createOneShotBufferizePass(options));
  passes.addPass(createCSEPass());
}

int main(int argc, char **argv) {
  DialectRegistry registry;
  registerAllDialects(registry);
  PassPipelineRegistration<> pipeline(
      "tiny-compile", "Simplify slices, then bufferize", buildPipeline);
  return asMainReturnCode(MlirOptMain(argc, argv, "Tiny compiler\n", registry));
}
