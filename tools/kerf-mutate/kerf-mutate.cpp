//===- kerf-mutate.cpp - Look for false proofs ----------------------------===//

#include "Experiment.h"
#include "Mutations.h"
#include "Tool/ModuleLoader.h"
#include "Tool/Output.h"
#include "Tool/Tool.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassRegistry.h"
#include "mlir/Support/ToolUtilities.h"

using namespace mlir;
using namespace mlir::kerf;
using namespace mlir::kerf::mutate;
namespace cl = llvm::cl;

namespace {
struct Flags {
  cl::cat category{getToolCategory()};
  cl::list<std::string> paths{cl::Positional, cl::OneOrMore, category,
                              cl::desc("<files, split at '// -----'>")};
  cl::opt<std::string> passes{"passes", cl::init("kerf-simplify"), category,
                              cl::desc("The rewrite whose output is mutated")};
  cl::opt<unsigned> mutants{"mutants", cl::init(4), category,
                            cl::desc("The mutants of each function")};
  cl::opt<unsigned> inputs{
      "inputs", cl::init(200), category,
      cl::desc("The random inputs for an accepted mutant")};
  cl::opt<uint64_t> seed{"seed", category,
                         cl::desc("The seed of the mutations")};
  cl::opt<bool> guards{"guards", category,
                       cl::desc("Drop or weaken guards, and no slices")};
  cl::opt<bool> buffers{
      "buffers", category,
      cl::desc("Erase a copy, merge buffers, move a view or free too early")};
  cl::opt<bool> compiled{
      "compiled", category,
      cl::desc("Also compare each accepted mutant as compiled code")};
  cl::opt<bool> poison{
      "poison", category,
      cl::desc(
          "Take an invalid access for poison, which compiled code refutes")};
};
} // namespace

static ExperimentOptions getExperimentOptions(const Flags &flags) {
  return {flags.buffers  ? mutateBuffers
          : flags.guards ? mutateGuard
                         : mutate::mutate,
          flags.mutants,
          flags.inputs,
          flags.seed,
          flags.poison ? InvalidAccess::Poison : InvalidAccess::Undefined,
          /*scoresDetection=*/flags.buffers};
}

static LogicalResult runOnFile(Experiment &experiment, const Flags &flags,
                               StringRef path) {
  ModuleLoader loader(/*allowUnregisteredDialects=*/true);
  loader.getContext().loadDialect<arith::ArithDialect, vector::VectorDialect>();
  loader.getContext().disableMultithreading();
  std::optional<execute::Compiler> compiler;
  experiment.compiler =
      flags.compiled ? &compiler.emplace(loader.getContext()) : nullptr;
  PassManager manager(&loader.getContext(), ModuleOp::getOperationName(),
                      PassManager::Nesting::Implicit);
  if (failed(parsePassPipeline(flags.passes, manager)))
    return failure();
  for (OwningOpRef<ModuleOp> &input :
       loader.loadParts(path, kDefaultSplitMarker)) {
    if (!input)
      return failure();
    OwningOpRef<ModuleOp> output = input->clone();
    // A bufferizer rejects some programs, which says nothing of the others.
    if (failed(manager.run(*output))) {
      if (flags.buffers)
        continue;
      return failure();
    }
    // A transform script cannot be compiled.
    for (ModuleOp module : {*input, *output})
      for (ModuleOp inner :
           llvm::make_early_inc_range(module.getOps<ModuleOp>()))
        if (inner->hasAttr("transform.with_named_sequence"))
          inner.erase();
    for (func::FuncOp original : input->getOps<func::FuncOp>())
      if (auto rewritten =
              output->lookupSymbol<func::FuncOp>(original.getName());
          rewritten && !original.isExternal())
        experiment.run(original, rewritten);
  }
  return success();
}

int main(int argc, char **argv) {
  InitTool tool(argc, argv, /*errorStatus=*/2);
  registerAllToolPasses();
  Flags flags;
  tool.parseCommandLine("kerf-mutate: looks for false proofs by the validator");
  bool hadError = false, hasFault = false;
  hadError |= failed(writeOutput("-", [&](raw_ostream &os) {
    Experiment experiment(getExperimentOptions(flags), os);
    for (const std::string &path : flags.paths)
      hadError |= failed(runOnFile(experiment, flags, path));
    experiment.printSummary(flags.compiled);
    hasFault = experiment.hasFoundFault();
    return success();
  }));
  if (hasFault)
    return 1;
  return hadError ? 2 : 0;
}
