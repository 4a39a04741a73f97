//===- kerf-opt.cpp - mlir-opt with Kerf's passes -------------------------===//

#include "Support/Compat.h"
#include "Tool/Input.h"
#include "Tool/Output.h"
#include "Tool/Tool.h"
#include "mlir/IR/DialectRegistry.h"
#include "mlir/Tools/mlir-opt/MlirOptMain.h"
#include "llvm/Support/Process.h"

using namespace mlir;
using namespace mlir::kerf;

static LogicalResult run(StringRef inputPath, StringRef outputPath,
                         DialectRegistry &registry) {
  MlirOptMainConfig config = MlirOptMainConfig::createFromCLOptions();
  if (config.shouldShowDialects() || config.shouldListPasses())
    return MlirOptMain(llvm::outs(), llvm::MemoryBuffer::getMemBuffer(""),
                       registry, config);

  if (inputPath == "-" && llvm::sys::Process::StandardInIsUserInput())
    llvm::errs() << "(reading IR from the terminal; end it with Ctrl-D)\n";
  std::unique_ptr<llvm::MemoryBuffer> input = readInput(inputPath, registry);
  if (!input)
    return failure();
  return writeOutput(outputPath, [&](raw_ostream &os) {
    return MlirOptMain(os, std::move(input), registry, config);
  });
}

int main(int argc, char **argv) {
  InitTool tool(argc, argv);
  DialectRegistry registry;
  registerAllToolDialects(registry);
  registerAllToolPasses();

  auto [inputPath, outputPath] = compat::parseOptOptions(
      argc, argv, "all options, with those of mlir-opt\n", registry, [&] {
        if (tool.printOwnHelpIfAsked(
                "kerf-opt: mlir-opt with Kerf's passes for tensor slices",
                /*listPasses=*/true))
          llvm::outs() << "\n";
      });
  return asMainReturnCode(run(inputPath, outputPath, registry));
}
