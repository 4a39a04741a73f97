//===- ShapeInferenceTest.cpp - Inferred shapes keep what is known --------===//

#include "kerf/Analysis/ShapeInference.h"

#include "mlir/AsmParser/AsmParser.h"
#include "mlir/Dialect/SparseTensor/IR/SparseTensor.h"
#include "mlir/IR/MLIRContext.h"

#include <gtest/gtest.h>

using namespace mlir;
using namespace mlir::kerf;

namespace {

constexpr int64_t kAny = ShapedType::kDynamic;
using Sizes = SmallVector<int64_t, 4>;

/// Failures are null types and missing sizes here, so that they compare.
class ShapeInferenceTest : public testing::Test {
protected:
  RankedTensorType type(const Twine &text) {
    return cast<RankedTensorType>(
        parseType(("tensor<" + text + ">").str(), &context));
  }

  RankedTensorType pad(StringRef source, const Sizes &low, const Sizes &high,
                       const Sizes &known = {}) {
    return inferPadResultType(type(source), low, high, known)
        .value_or(RankedTensorType());
  }

  std::optional<Sizes> concat(unsigned dim, StringRef lhs, StringRef rhs,
                              const Sizes &known) {
    SmallVector<Type> inputs{type(lhs), type(rhs)};
    return inferConcatShape(dim, inputs, known);
  }

  static std::optional<Sizes> merge(const Sizes &lhs, const Sizes &rhs) {
    return mergeShapes(lhs, rhs);
  }

  MLIRContext context{MLIRContext::Threading::DISABLED};
};

TEST_F(ShapeInferenceTest, PadIsStaticWhereAllItsPartsAre) {
  EXPECT_EQ(pad("4x?x4x4xf32", {1, 1, kAny, 1}, {2, 2, 2, kAny}),
            type("7x?x?x?xf32"));
  EXPECT_EQ(pad("f32", {}, {}), type("f32"));
}

TEST_F(ShapeInferenceTest, PadKeepsSizesThatThePaddingCannotGive) {
  EXPECT_EQ(pad("8x?xf32", {0, 0}, {0, kAny}, {8, 32}), type("8x32xf32"));
  EXPECT_EQ(pad("8x?xf32", {1, 0}, {1, kAny}, {kAny, 32}), type("10x32xf32"));
  EXPECT_EQ(pad("4xf32", {1}, {kAny}, {5}), type("5xf32"));
}

TEST_F(ShapeInferenceTest, PadKeepsTheEncodingOfItsSource) {
  EXPECT_EQ(pad("4xf16, \"abc\"", {1}, {1}), type("6xf16, \"abc\""));
}

TEST_F(ShapeInferenceTest, PadFailsOnAContradiction) {
  EXPECT_FALSE(pad("5xf32", {1}, {1}, {9}));
  EXPECT_FALSE(pad("5xf32", {1}, {kAny}, {5}));
  EXPECT_FALSE(pad("?xf32", {3}, {3}, {5}));
}

TEST_F(ShapeInferenceTest, PadFailsOnBadAmounts) {
  EXPECT_FALSE(pad("5xf32", {-1}, {3}));
  EXPECT_FALSE(pad("5xf32", {0}, {INT64_MAX}));
  EXPECT_FALSE(pad("5xf32", {0, 0}, {0}));
  EXPECT_FALSE(pad("5xf32", {0}, {}));
  EXPECT_FALSE(pad("5xf32", {0}, {0}, {5, 5}));
}

TEST_F(ShapeInferenceTest, ConcatTakesSizesFromAnyOperandAndTheResult) {
  EXPECT_EQ(concat(0, "3x?xf32", "2x7xf32", {kAny, kAny}), Sizes({5, 7}));
  EXPECT_EQ(concat(1, "7x?xf32", "?x2xf32", {kAny, kAny}), Sizes({7, kAny}));
  EXPECT_EQ(concat(0, "?x?xf32", "2x?xf32", {9, 7}), Sizes({9, 7}));
}

TEST_F(ShapeInferenceTest, ConcatFailsOnAContradictionOrOverflow) {
  EXPECT_FALSE(concat(0, "3x6xf32", "2x7xf32", {kAny, kAny}));
  EXPECT_FALSE(concat(0, "3x?xf32", "2x7xf32", {kAny, 6}));
  EXPECT_FALSE(concat(0, "3xf32", "2xf32", {6}));
  EXPECT_FALSE(concat(0, "9223372036854775807xf32", "1xf32", {kAny}));
}

TEST_F(ShapeInferenceTest, MergeKeepsEveryStaticSize) {
  EXPECT_EQ(merge({4, kAny, kAny, 0}, {kAny, 8, kAny, 0}),
            Sizes({4, 8, kAny, 0}));
  EXPECT_FALSE(merge({4}, {5}));
  EXPECT_FALSE(merge({4}, {4, 1}));
}

TEST_F(ShapeInferenceTest, AnEncodingMustVerifyOnTheNewShape) {
  context.loadDialect<sparse_tensor::SparseTensorDialect>();
  StringRef row = "#sparse_tensor.encoding<{map = (i) -> (i : compressed)}>";
  RankedTensorType sparse = type("?xf32, " + row);
  EXPECT_EQ(getWithShape(sparse, {4}).value_or(sparse), type("4xf32, " + row));
  EXPECT_TRUE(failed(getWithShape(sparse, {1, 4})));
}

} // namespace
