//===- OnDemandTest.cpp - Runs on demand, beside full runs ----------------===//

#include "Interpreter/OnDemand.h"
#include "Programs.h"
#include "kerf/Interpreter/Literal.h"
#include "gtest/gtest.h"

using namespace mlir;
using namespace mlir::kerf;

static void compare(func::FuncOp function, ArrayRef<RuntimeValue> input,
                    Tally &tally) {
  Outcome full = interpret(function, input);
  interpreter::RunOnDemand run(function, input, getRunOptions());
  if (!full.isConclusive() || !run.getOutcome().isConclusive()) {
    ++tally["runs without an answer"];
    return;
  }
  ++tally[full.isDefined() ? "defined runs" : "undefined runs"];
  ASSERT_EQ(full.kind, run.getOutcome().kind) << run.getOutcome().describe();
  for (auto [number, expected, actual] :
       llvm::enumerate(full.results, run.getOutcome().results)) {
    ASSERT_EQ(expected.isPoison(), actual.isPoison());
    if (expected.isPoison())
      continue;
    ASSERT_EQ(expected.getShape(), actual.getShape());
    for (int64_t place : llvm::seq(expected.getNumElements())) {
      std::optional<Element> element = run.getElement(number, place);
      ASSERT_TRUE(element);
      ASSERT_EQ(toLiteral(expected.getElement(place), expected.getType()),
                toLiteral(*element, expected.getType()))
          << "element " << place << " of result " << number;
    }
  }
}

TEST(OnDemandTest, GivesWhatAFullRunGives) {
  std::unique_ptr<MLIRContext> context = createContext();
  Tally tally = forEachProgram(
      *context, 100, [](BufferizedProgram &program, Tally &tally) {
        SCOPED_TRACE("seed " + std::to_string(program.seed));
        for (ArrayRef<RuntimeValue> input : program.inputs)
          compare(getFirstFunction(*program.original), input, tally);
      });
  EXPECT_GT(tally["defined runs"], 150);
  EXPECT_GT(tally["undefined runs"], 10);
}
