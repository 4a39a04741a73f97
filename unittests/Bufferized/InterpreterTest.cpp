//===- InterpreterTest.cpp - The interpreter beside compiled code ---------===//

#include "Execute/Execute.h"
#include "Programs.h"
#include "gtest/gtest.h"

using namespace mlir;
using namespace mlir::kerf;
using namespace mlir::kerf::execute;

static Datum toDatum(const RuntimeValue &value) {
  Datum datum{llvm::to_vector<4>(value.getShape()), {}};
  for (int64_t number : llvm::seq(value.getNumElements())) {
    Element element = value.getElement(number);
    Bits &bits = datum.elements.emplace_back();
    if (element.specified && element.leeway == Leeway::None)
      bits = unifyNaNs(element.bits.getZExtValue(),
                       getScalarType(value.getType()));
  }
  return datum;
}

/// In compiled code, a function without a body exits if it is passed `false`.
static bool exits(const Effect &effect) {
  return llvm::any_of(effect.operands, [](const RuntimeValue &operand) {
    return operand.getType().isInteger(1) &&
           operand.getElement(0).bits.isZero();
  });
}

/// Compares results, and then what is left in memref arguments.
static std::optional<std::string> compare(const Outcome &outcome,
                                          Behavior actual) {
  Behavior expected;
  expected.events = actual.events;
  for (const RuntimeValue &result : outcome.results)
    expected.results.push_back(toDatum(result));
  for (auto [left, own] : llvm::zip(outcome.arguments, actual.arguments)) {
    if (!left.getType())
      continue;
    expected.results.push_back(toDatum(left));
    actual.results.push_back(own);
  }
  return findDifference(expected, actual);
}

TEST(BufferizedTest, TheInterpreterAgreesWithCompiledCode) {
  std::unique_ptr<MLIRContext> context = createContext();
  Compiler compiler(*context);
  Tally tally = forEachProgram(
      *context, 30, [&](BufferizedProgram &program, Tally &counts) {
        func::FuncOp function = program.getFunction();
        auto code = llvm::expectedToOptional(
            compiler.compile(*program.module, function.getName(),
                             Bufferizer::None, Lowering::ExplicitRanks));
        if (!code)
          return (void)++counts["programs that do not compile"];
        int64_t numRuns = 0;
        for (auto [number, input] : llvm::enumerate(program.inputs)) {
          Outcome outcome = interpret(function, input);
          EXPECT_NE(outcome.kind, Outcome::Kind::Unsupported)
              << "seed " << program.seed << ": " << outcome.describe();
          if (outcome.kind != Outcome::Kind::Returned ||
              outcome.isOneOfSeveral || llvm::any_of(outcome.effects, exits) ||
              llvm::any_of(outcome.results,
                           std::mem_fn(&RuntimeValue::isPoison))) {
            if (number == 0 && outcome.kind != Outcome::Kind::Returned)
              llvm::outs() << "seed " << program.seed
                           << " stops on its witness: " << outcome.describe()
                           << '\n';
            continue;
          }
          ++numRuns;
          EXPECT_EQ(compare(outcome, (*code)->run(llvm::map_to_vector<0>(
                                         input, toDatum)))
                        .value_or(""),
                    "")
              << "seed " << program.seed << ", input " << number;
        }
        counts["runs compared"] += numRuns;
        counts["programs compared"] += numRuns > 0;
      });
  EXPECT_GE(tally["programs compared"], 20);
}
