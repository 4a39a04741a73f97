//===- kerf-gen.cpp - Print seeded random slice programs ------------------===//

#include "Tool/Output.h"
#include "Tool/Tool.h"
#include "kerf/Generate/Generate.h"
#include "llvm/Support/CommandLine.h"

using namespace mlir;
using namespace mlir::kerf;
namespace cl = llvm::cl;

static cl::opt<uint64_t> firstSeed("seed", cl::desc("The first seed"),
                                   cl::init(0), cl::cat(getToolCategory()));

static cl::opt<uint64_t>
    count("count",
          cl::desc("How many programs to print, with '// -----' between them"),
          cl::init(1), cl::cat(getToolCategory()));

static cl::opt<GeneratorProfile> profile(
    "profile", cl::desc("Which programs to draw from"),
    cl::values(clEnumValN(GeneratorProfile::Any, "any", "Any that verifies"),
               clEnumValN(GeneratorProfile::Bufferizable, "bufferizable",
                          "Those that nearly always bufferize"),
               clEnumValN(GeneratorProfile::Runnable, "runnable",
                          "Those that also run under mlir-runner")),
    cl::init(GeneratorProfile::Any), cl::cat(getToolCategory()));

static cl::opt<unsigned>
    maxSteps("max-steps",
             cl::desc("The most steps in a program, each of a few tensor ops"),
             cl::init(GeneratorOptions().maxSteps), cl::cat(getToolCategory()));

static cl::opt<bool>
    guards("guards", cl::desc("Draw ops that are valid only under a guard"),
           cl::init(GeneratorOptions().guards), cl::cat(getToolCategory()));

static cl::opt<bool> frontEnd(
    "front-end",
    cl::desc(
        "Draw while loops, switches, calls, narrow integers and index ops"),
    cl::init(GeneratorOptions().frontEnd), cl::cat(getToolCategory()));

static cl::opt<std::string> output("o", cl::desc("The output file"),
                                   cl::value_desc("file"), cl::init("-"),
                                   cl::cat(getToolCategory()));

static LogicalResult printPrograms(raw_ostream &os) {
  MLIRContext context(MLIRContext::Threading::DISABLED);
  for (uint64_t i = 0; i < count; ++i) {
    GeneratedProgram program = generateProgram(
        context, firstSeed + i, {profile, maxSteps, guards, frontEnd});
    if (i != 0)
      os << "\n// -----\n\n";
    os << "// witness: " << formatInputSketch(program.witness) << "\n";
    for (const InputSketch &input : program.guardedOff)
      os << "// guarded off: " << formatInputSketch(input) << "\n";
    if (profile == GeneratorProfile::Runnable)
      os << "// index: " << kRunnableIndex << "\n";
    for (Operation &function : *program.module->getBody()) {
      function.print(os, OpPrintingFlags().useLocalScope());
      os << "\n";
    }
  }
  return success();
}

int main(int argc, char **argv) {
  InitTool tool(argc, argv, /*errorStatus=*/2);
  tool.parseCommandLine("kerf-gen: prints seeded random slice programs");
  return succeeded(writeOutput(output, printPrograms)) ? 0 : 2;
}
