//===- InterpreterTest.cpp - What only the library shows ------------------===//

#include "Fixture.h"

using namespace mlir;
using namespace mlir::kerf;

namespace {

using InterpreterTest = InterpreterFixture;

constexpr StringLiteral writeLoop = R"(
  func.func @f(%t: tensor<?xi32>, %p: tensor<1xi32>, %n: index)
      -> tensor<?xi32> {
    %r = affine.for %i = 0 to %n iter_args(%a = %t) -> tensor<?xi32> {
      %w = tensor.insert_slice %p into %a[%i] [1] [1]
          : tensor<1xi32> into tensor<?xi32>
      affine.yield %w : tensor<?xi32>
    }
    return %r : tensor<?xi32>
  })";

TEST_F(InterpreterTest, LeavesItsArgumentsAlone) {
  FunctionOpInterface function = parse(writeLoop);
  SmallVector<RuntimeValue> arguments;
  for (auto [text, type] :
       llvm::zip(std::array{"[1, 2]", "[9]", "1"}, function.getArgumentTypes()))
    arguments.push_back(llvm::cantFail(parseLiteral(text, type)));
  Interpreter interpreter(function);
  Outcome first = interpreter.run(arguments);
  arguments[1].setElement(0, {APInt(32, 8)});
  EXPECT_EQ(toLiteral(interpreter.run(arguments).results[0]), "[8, 2]");
  EXPECT_EQ(toLiteral(first.results[0]), "[9, 2]");
  EXPECT_EQ(toLiteral(arguments[0]), "[1, 2]");
}

TEST_F(InterpreterTest, WritesInPlace) {
  // A copy on each trip would take a million steps, and room for two tensors.
  RunOptions options;
  options.maxElements = 1000;
  options.maxSteps = 10000;
  Outcome outcome = run(parse(writeLoop), {"1000:0", "[9]", "1000"}, options);
  EXPECT_EQ(outcome.describe(), "returned");
}

TEST_F(InterpreterTest, TracksWriters) {
  FunctionOpInterface function = parse(R"(
    func.func @f(%t: tensor<2xi32>, %x: i32) -> tensor<1x3xi32> {
      %e = tensor.empty() : tensor<4xi32>
      %a = tensor.insert_slice %t into %e[0] [2] [1]
          : tensor<2xi32> into tensor<4xi32>
      %c1 = arith.constant 1 : index
      %b = tensor.insert %x into %a[%c1] : tensor<4xi32>
      %s = tensor.extract_slice %b[0] [3] [1] : tensor<4xi32> to tensor<3xi32>
      %r = tensor.expand_shape %s [[0, 1]] output_shape [1, 3]
          : tensor<3xi32> into tensor<1x3xi32>
      return %r : tensor<1x3xi32>
    })");
  RunOptions options;
  options.trackWriters = true;
  RuntimeValue result = run(function, {"[1, 2]", "7"}, options).results[0];
  std::vector<std::string> writers;
  for (int64_t number : llvm::seq(result.getNumElements()))
    writers.emplace_back(
        result.getElement(number).writer->getName().getStringRef());
  EXPECT_EQ(writers,
            (std::vector<std::string>{"tensor.insert_slice", "tensor.insert",
                                      "tensor.empty"}));
  EXPECT_EQ(run(function, {"[1, 2]", "7"}).results[0].getElement(0).writer,
            nullptr);
}

TEST_F(InterpreterTest, RefusesArgumentsThatDoNotFit) {
  Interpreter interpreter(parse("func.func @f(%t: tensor<2xi32>) { return }"));
  EXPECT_EQ(interpreter.run({}).reason, "expected 1 arguments, but got 0");
  Type other = RankedTensorType::get({3}, IntegerType::get(&context, 32));
  Outcome outcome = interpreter.run({RuntimeValue::getUnspecified(other, {3})});
  EXPECT_EQ(outcome.kind, Outcome::Kind::InvalidArguments);
  EXPECT_EQ(outcome.reason, "argument 0 is no tensor<2xi32>");
}

TEST_F(InterpreterTest, StopsAtTheDeadline) {
  // Each would run for years.
  for (const char *body : {"cf.br ^loop\n^loop:\ncf.br ^loop", R"(
      %r = linalg.generic {
        indexing_maps = [affine_map<(i, j, k) -> (i)>,
                         affine_map<(i, j, k) -> (j)>,
                         affine_map<(i, j, k) -> (k)>],
        iterator_types = ["reduction", "reduction", "parallel"]}
        ins(%t, %t : tensor<?xi8>, tensor<?xi8>) outs(%t : tensor<?xi8>) {
      ^bb0(%a: i8, %b: i8, %c: i8):
        linalg.yield %a : i8
      } -> tensor<?xi8>
      return)"}) {
    FunctionOpInterface function =
        parse(std::string("func.func @f(%t: tensor<?xi8>) {") + body + "}");
    RuntimeValue argument =
        RuntimeValue::getUnspecified(function.getArgumentTypes()[0], {1 << 20});
    RunOptions options;
    options.maxSteps = std::numeric_limits<int64_t>::max();
    options.deadline =
        std::chrono::steady_clock::now() + std::chrono::milliseconds(50);
    Outcome outcome = Interpreter(function).run({argument}, options);
    EXPECT_EQ(outcome.kind, Outcome::Kind::LimitReached);
    EXPECT_EQ(outcome.reason, "out of time");
  }
}

} // namespace
