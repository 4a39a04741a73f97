//===- IndexAnalysisTest.cpp - The forms that values are given ------------===//

#include "kerf/Analysis/IndexAnalysis.h"

#include "../../lib/Support/Compat.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/MLIRContext.h"

#include <gtest/gtest.h>

using namespace mlir;
using namespace mlir::kerf;

namespace {

class IndexAnalysisTest : public testing::Test {
protected:
  IndexAnalysisTest() {
    context.loadDialect<arith::ArithDialect, tensor::TensorDialect>();
    builder.setInsertionPointToEnd(&block);
  }

  Value addTensor() {
    return block.addArgument(
        RankedTensorType::get({ShapedType::kDynamic}, builder.getF32Type()),
        loc);
  }

  Value addSize(Value sum, Value part) {
    return arith::AddIOp::create(builder, loc, sum,
                                 tensor::DimOp::create(builder, loc, part, 0));
  }

  Value addSizes(ValueRange parts) {
    Value sum = compat::create<arith::ConstantIndexOp>(builder, loc, 0);
    for (Value part : parts)
      sum = addSize(sum, part);
    return sum;
  }

  MLIRContext context{MLIRContext::Threading::DISABLED};
  OpBuilder builder{&context};
  Location loc = builder.getUnknownLoc();
  Block block;
  IndexAnalysis indices;
};

TEST_F(IndexAnalysisTest, RunningSumsAgree) {
  SmallVector<Value> parts;
  Value sum = addSizes({});
  SymInt offset = 0;
  for (int i = 0; i < 200; ++i) {
    // Some sizes are too far away to be read in one go.
    Value part = addTensor();
    for (int casts = 0; casts < i % 3 * 20; ++casts)
      part = tensor::CastOp::create(builder, loc, part.getType(), part);
    parts.push_back(part);
  }
  SymInt total =
      indices.getDim(tensor::ConcatOp::create(builder, loc, 0, parts), 0);
  for (Value part : parts) {
    SymInt end = offset + indices.getDim(part, 0);
    offset = indices.abbreviate(end);
    sum = addSize(sum, part);
    ASSERT_TRUE(indices.getValue(sum) == offset);
    ASSERT_TRUE(Facts().provesEqual(offset, end));
    ASSERT_TRUE(Facts().provesNonNegative(offset));
  }
  EXPECT_TRUE(total == offset);
}

TEST_F(IndexAnalysisTest, ASharedAbbreviationHasNoOrigin) {
  SmallVector<Value> parts;
  while (parts.size() < 15)
    parts.push_back(addTensor());
  Value first = addSizes(parts), second = addSizes(parts);
  SymInt form = indices.getValue(first);
  ASSERT_EQ(form.getTerms().size(), 1U);
  const Atom *symbol = form.getTerms().front().atom;
  EXPECT_EQ(indices.getOrigin(symbol).value, first);
  EXPECT_TRUE(indices.getValue(second) == form);
  EXPECT_FALSE(indices.getOrigin(symbol).value);
}

} // namespace
