//===- RandomInputsTest.cpp - Seeded arguments ----------------------------===//

#include "kerf/Interpreter/RandomInputs.h"

#include "Fixture.h"
#include "kerf/Interpreter/Refinement.h"

#include <set>

using namespace mlir;
using namespace mlir::kerf;

namespace {

class RandomInputsTest : public InterpreterFixture {
protected:
  /// Of 200 inputs.
  int countDefined(StringRef source) {
    FunctionOpInterface function = parse(source);
    InputGenerator generator(function);
    Interpreter interpreter(function);
    return llvm::count_if(llvm::seq(200), [&](int seed) {
      return hasSpecifiedBehavior(
          interpreter.run(llvm::cantFail(generator.generate(seed))));
    });
  }
};

TEST_F(RandomInputsTest, DependOnTheSeedAlone) {
  StringRef source = "func.func @f(%t: tensor<*xf32>, %i: index) { return }";
  auto draw = [&](uint64_t seed) {
    auto values = llvm::cantFail(InputGenerator(parse(source)).generate(seed));
    return toLiteral(values[0]) + toLiteral(values[1]);
  };
  EXPECT_EQ(draw(3), draw(3));
  EXPECT_NE(draw(3), draw(4));
}

TEST_F(RandomInputsTest, CoverTheRangeAndStayInIt) {
  InputGenerator generator(
      parse("func.func @f(%t: tensor<?xf32>, %i: index) { return }"));
  std::set<int64_t> sizes, indices;
  for (uint64_t seed = 0; seed < 1000; ++seed) {
    InputOptions options;
    options.maxSize = 3;
    auto values = llvm::cantFail(generator.generate(seed, options));
    sizes.insert(values[0].getShape()[0]);
    indices.insert(values[1].getElement(0).bits.getSExtValue());
  }
  EXPECT_EQ(sizes, (std::set<int64_t>{0, 1, 2, 3}));
  EXPECT_EQ(indices, (std::set<int64_t>{-2, -1, 0, 1, 2, 3}));
}

TEST_F(RandomInputsTest, HaveDistinctElements) {
  InputGenerator generator(parse("func.func @f(%a: tensor<9x9xf32>, %b: "
                                 "vector<7xf32>, %c: f32) { return }"));
  std::set<uint64_t> seen;
  for (const RuntimeValue &value : llvm::cantFail(generator.generate(1)))
    for (int64_t number : llvm::seq(value.getNumElements()))
      seen.insert(value.getElement(number).bits.getZExtValue());
  EXPECT_EQ(seen.size(), 89U);
}

TEST_F(RandomInputsTest, MostlyAgreeOnTiedSizes) {
  EXPECT_GT(countDefined(R"(
    func.func @f(%a: tensor<?x?xf32>, %b: tensor<?x40xf32>, %c: tensor<?x?xf32>)
        -> tensor<?x?xf32> {
      %r = linalg.matmul ins(%a, %b : tensor<?x?xf32>, tensor<?x40xf32>)
                         outs(%c : tensor<?x?xf32>) -> tensor<?x?xf32>
      return %r : tensor<?x?xf32>
    })"),
            150);
}

TEST_F(RandomInputsTest, OftenFitSlices) {
  EXPECT_GT(countDefined(R"(
    func.func @f(%p: tensor<?x?xf32>, %t: tensor<?x?xf32>, %o: index,
                 %m: index, %n: index) -> tensor<?x?xf32> {
      %r = tensor.insert_slice %p into %t[%o, 20] [%m, %n] [1, 1]
          : tensor<?x?xf32> into tensor<?x?xf32>
      return %r : tensor<?x?xf32>
    })"),
            100);
}

TEST_F(RandomInputsTest, OftenPadToAStaticSize) {
  EXPECT_GT(countDefined(R"(
    func.func @f(%t: tensor<?xf32>, %high: index, %x: f32) -> tensor<100xf32> {
      %r = tensor.pad %t low[3] high[%high] {
      ^bb0(%i: index):
        tensor.yield %x : f32
      } : tensor<?xf32> to tensor<100xf32>
      return %r : tensor<100xf32>
    })"),
            150);
}

TEST_F(RandomInputsTest, OftenHoldWhatALoopWrites) {
  EXPECT_GT(countDefined(R"(
    func.func @f(%t: tensor<?xf32>, %v: vector<4xf32>) -> tensor<?xf32> {
      %r = affine.for %i = 0 to 30 step 4 iter_args(%a = %t) -> tensor<?xf32> {
        %w = vector.transfer_write %v, %a[%i] {in_bounds = [true]}
            : vector<4xf32>, tensor<?xf32>
        affine.yield %w : tensor<?xf32>
      }
      return %r : tensor<?xf32>
    })"),
            150);
}

TEST_F(RandomInputsTest, RefuseHugeArguments) {
  InputGenerator generator(
      parse("func.func @f(%t: tensor<9223372036854775807x4xf32>) { return }"));
  EXPECT_EQ(toString(generator.generate(0).takeError()),
            "the arguments have more than 67108864 elements");
}

} // namespace
