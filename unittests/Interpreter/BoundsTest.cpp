//===- BoundsTest.cpp - Slice bounds against two other judges -------------===//

#include "Fixture.h"
#include "kerf/Interpreter/RandomInputs.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Transforms/Passes.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace mlir::kerf;

namespace {

struct SliceCase {
  int64_t dim, offset, size, stride;

  /// The definition, position by position.
  bool isInBounds() const {
    if (size <= 0)
      return size == 0 && offset >= 0 && offset <= dim;
    return llvm::all_of(llvm::seq(size), [&](int64_t i) {
      return offset + i * stride >= 0 && offset + i * stride < dim;
    });
  }
};

} // namespace

static std::string describe(const SliceCase &slice) {
  return llvm::formatv("offset {0}, size {1}, stride {2} of {3}", slice.offset,
                       slice.size, slice.stride, slice.dim);
}

static std::vector<SliceCase> getAllSmallSlices() {
  std::vector<SliceCase> slices;
  for (int64_t dim : llvm::seq_inclusive(0, 5))
    for (int64_t offset : llvm::seq_inclusive(-2, 7))
      for (int64_t size : llvm::seq_inclusive(-2, 6))
        for (int64_t stride : llvm::seq_inclusive(-3, 3))
          slices.push_back({dim, offset, size, stride});
  return slices;
}

namespace {

class BoundsTest : public InterpreterFixture {
protected:
  FunctionOpInterface parseExtract() {
    return parse(R"(
      func.func @f(%t: tensor<?xi32>, %o: index, %n: index, %s: index)
          -> tensor<?xi32> {
        %r = tensor.extract_slice %t[%o] [%n] [%s]
            : tensor<?xi32> to tensor<?xi32>
        return %r : tensor<?xi32>
      })");
  }

  /// Element `i` of the tensor is `i`.
  Outcome runOn(FunctionOpInterface function, const SliceCase &slice) {
    SmallVector<RuntimeValue> arguments = {
        getCountingValue(function.getArgumentTypes()[0], {slice.dim}, 0)};
    for (int64_t index : {slice.offset, slice.size, slice.stride})
      arguments.push_back(
          getCountingValue(IndexType::get(&context), {}, index));
    return Interpreter(function).run(arguments);
  }
};

TEST_F(BoundsTest, ExtractFollowsTheDefinition) {
  FunctionOpInterface extract = parseExtract();
  for (const SliceCase &slice : getAllSmallSlices()) {
    RuntimeValue result = runOn(extract, slice).results[0];
    ASSERT_EQ(result.isPoison(), !slice.isInBounds()) << describe(slice);
    if (result.isPoison())
      continue;
    ASSERT_EQ(result.getNumElements(), slice.size) << describe(slice);
    for (int64_t i : llvm::seq(slice.size))
      EXPECT_EQ(result.getElement(i).bits, slice.offset + i * slice.stride);
  }
}

TEST_F(BoundsTest, InsertFollowsTheDefinition) {
  FunctionOpInterface insert = parse(R"(
    func.func @f(%t: tensor<?xi32>, %o: index, %n: index, %s: index)
        -> tensor<?xi32> {
      %p = tensor.generate %n {
      ^bb0(%i: index):
        %c100 = arith.constant 100 : i32
        %v = arith.index_cast %i : index to i32
        %w = arith.addi %v, %c100 : i32
        tensor.yield %w : i32
      } : tensor<?xi32>
      %r = tensor.insert_slice %p into %t[%o] [%n] [%s]
          : tensor<?xi32> into tensor<?xi32>
      return %r : tensor<?xi32>
    })");
  for (const SliceCase &slice : getAllSmallSlices()) {
    Outcome outcome = runOn(insert, slice);
    bool collides = slice.stride == 0 && slice.size > 1;
    ASSERT_EQ(outcome.kind, slice.isInBounds() && !collides
                                ? Outcome::Kind::Returned
                                : Outcome::Kind::UndefinedBehavior)
        << describe(slice);
    if (!outcome.isDefined())
      continue;
    RuntimeValue result = outcome.results[0];
    auto expected = llvm::to_vector(llvm::seq(slice.dim));
    for (int64_t i : llvm::seq(slice.size))
      expected[slice.offset + i * slice.stride] = 100 + i;
    for (int64_t i : llvm::seq(slice.dim))
      EXPECT_EQ(result.getElement(i).bits, expected[i]) << describe(slice);
  }
}

TEST_F(BoundsTest, ExtractAgreesWithRuntimeVerification) {
  if (LLVM_VERSION_MAJOR != 22)
    GTEST_SKIP() << "these are the checks of MLIR 22";
  FunctionOpInterface checked = parseExtract();
  PassManager passes(&context);
  passes.addPass(createGenerateRuntimeVerificationPass());
  ASSERT_TRUE(succeeded(passes.run(checked->getParentOp())));

  for (const SliceCase &slice : getAllSmallSlices()) {
    Outcome outcome = runOn(checked, slice);
    ASSERT_TRUE(outcome.isDefined()) << outcome.describe();
    bool upstreamAccepts = outcome.kind == Outcome::Kind::Returned;
    // The one difference, which docs/interpreter.md explains.
    if (slice.size < 0)
      EXPECT_EQ(upstreamAccepts, slice.offset >= 0 && slice.offset < slice.dim)
          << describe(slice);
    else
      EXPECT_EQ(upstreamAccepts, slice.isInBounds()) << describe(slice);
  }
}

} // namespace
