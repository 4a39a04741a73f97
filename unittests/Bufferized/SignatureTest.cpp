//===- SignatureTest.cpp - Results that move into arguments ---------------===//

#include "Interpreter/FunctionPair.h"
#include "Programs.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassRegistry.h"
#include "gtest/gtest.h"

using namespace mlir;
using namespace mlir::kerf;
using namespace mlir::kerf::interpreter;

static void testPlaces(BufferizedProgram &program, func::FuncOp moved,
                       Tally &tally) {
  func::FuncOp original = getFirstFunction(*program.original);
  FunctionPair plain =
      llvm::cantFail(FunctionPair::match(original, program.getFunction()));
  std::optional<FunctionPair> pair =
      llvm::expectedToOptional(FunctionPair::match(original, moved));
  if (!pair)
    FAIL() << "seed " << program.seed << ": the signatures do not match";
  for (auto [number, input] : llvm::enumerate(program.inputs)) {
    RunOptions options = getRunOptions();
    options.layoutSeed = number;
    PairedRuns runs = plain.compare(input, options);
    // The copy of an invalid view into an out-parameter is undefined.
    if (runs.comparison.kind != Comparison::Kind::Refines ||
        llvm::any_of(runs.before.results, std::mem_fn(&RuntimeValue::isPoison)))
      continue;
    Comparison comparison = pair->compare(input, options).comparison;
    if (comparison.difference)
      ADD_FAILURE() << "seed " << program.seed << ": "
                    << comparison.difference->message;
    ++tally[comparison.kind == Comparison::Kind::Refines ? "runs that refine"
                                                         : "other runs"];
  }
  for (ResultPlace place : pair->getResultPlaces()) {
    tally["results in arguments"] += place.kind == ResultPlace::Kind::Argument;
    tally["results in out-parameters"] +=
        place.kind == ResultPlace::Kind::OutParameter;
  }
}

TEST(BufferizedTest, ResultsAreFoundWhereverTheyMove) {
  std::unique_ptr<MLIRContext> context = createContext();
  PassManager passes(context.get());
  ASSERT_TRUE(succeeded(
      parsePassPipeline("symbol-privatize,drop-equivalent-buffer-results,"
                        "buffer-results-to-out-params",
                        passes)));
  Tally tally = forEachProgram(
      *context, 100, [&](BufferizedProgram &program, Tally &counts) {
        OwningOpRef<ModuleOp> moved = program.module->clone();
        if (succeeded(passes.run(*moved)))
          testPlaces(program, getFirstFunction(*moved), counts);
      });
  EXPECT_GT(tally["results in arguments"], 2);
  EXPECT_GT(tally["results in out-parameters"], 10);
  EXPECT_GT(tally["runs that refine"], 10 * tally["other runs"]);
}
