//===- ForeignOpsTest.cpp - What upstream's interfaces add to forms -------===//

#include "kerf/Analysis/IndexAnalysis.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/Interfaces/InferTypeOpInterface.h"
#include "mlir/Interfaces/ValueBoundsOpInterface.h"

#include <gtest/gtest.h>
#include <random>

using namespace mlir;
using namespace mlir::kerf;

namespace {

using ForeignOp = UnrealizedConversionCastOp;

/// An index is a quarter of the operand, and a size is at most the operand's.
struct Bounds : ValueBoundsOpInterface::ExternalModel<Bounds, ForeignOp> {
  static void populateBoundsForIndexValue(Operation *op, Value value,
                                          ValueBoundsConstraintSet &set) {
    set.bound(value) == set.getExpr(op->getOperand(0)).floorDiv(4);
  }
  static void populateBoundsForShapedValueDim(Operation *op, Value value,
                                              int64_t dim,
                                              ValueBoundsConstraintSet &set) {
    set.bound(value)[dim] <= set.getExpr(op->getOperand(0), dim);
  }
};

/// The size is that of the first operand plus the second.
struct Sizes
    : ReifyRankedShapedTypeOpInterface::ExternalModel<Sizes, ForeignOp> {
  static LogicalResult reifyResultShapes(Operation *op, OpBuilder &builder,
                                         ReifiedRankedShapedTypeDims &shapes) {
    Location loc = op->getLoc();
    Value size = tensor::DimOp::create(builder, loc, op->getOperand(0), 0);
    size = arith::AddIOp::create(builder, loc, size, op->getOperand(1));
    shapes.emplace_back().push_back(size);
    return success();
  }
};

class ForeignOpsTest : public testing::Test {
protected:
  ForeignOpsTest() {
    context.loadDialect<arith::ArithDialect, tensor::TensorDialect>();
    builder.setInsertionPointToEnd(&block);
  }

  Value addForeign(ValueRange operands) {
    return ForeignOp::create(builder, loc, operands[0].getType(), operands)
        .getResult(0);
  }

  MLIRContext context{MLIRContext::Threading::DISABLED};
  OpBuilder builder{&context};
  Location loc = builder.getUnknownLoc();
  Block block;
  Value number = block.addArgument(builder.getIndexType(), loc);
  Value data = block.addArgument(
      RankedTensorType::get({ShapedType::kDynamic}, builder.getF32Type()), loc);
  IndexAnalysis indices;
};

TEST_F(ForeignOpsTest, ValueBounds) {
  ForeignOp::attachInterface<Bounds>(context);
  EXPECT_TRUE(indices.getValue(addForeign(number)) ==
              floorDiv(indices.getValue(number), 4));
  SymInt size = indices.getDim(addForeign(addForeign(data)), 0);
  EXPECT_TRUE(Facts().provesNonNegative(size));
  EXPECT_TRUE(Facts().provesAtMost(size, indices.getDim(data, 0)));
  EXPECT_FALSE(Facts().provesAtMost(indices.getDim(data, 0), size));
}

TEST_F(ForeignOpsTest, ReifiedSizesLeaveNoOp) {
  ForeignOp::attachInterface<Sizes>(context);
  Value grown = data;
  for (int i = 0; i < 500; ++i)
    grown = addForeign({grown, number});
  EXPECT_TRUE(indices.getDim(grown, 0) ==
              indices.getDim(data, 0) + 500 * indices.getValue(number));
  EXPECT_EQ(block.getOperations().size(), 500U);
  EXPECT_TRUE(data.hasOneUse());
}

TEST_F(ForeignOpsTest, APromisedModelMayBeMissing) {
  Value rank = tensor::RankOp::create(builder, loc, data);
  ASSERT_TRUE(
      (rank.getDefiningOp()
           ->getDialect()
           ->hasPromisedInterface<tensor::RankOp, ValueBoundsOpInterface>()));
  EXPECT_EQ(indices.getValue(rank).getTerms().size(), 1U);
}

TEST_F(ForeignOpsTest, ACycleEnds) {
  ForeignOp::attachInterface<Sizes>(context);
  Value first = addForeign({data, number});
  Value last = addForeign({addForeign({first, number}), number});
  first.getDefiningOp()->setOperand(0, last);
  EXPECT_TRUE(indices.getDim(last, 0).isKnown());
}

TEST_F(ForeignOpsTest, RangesHoldEveryResult) {
  Type type = builder.getIntegerType(4);
  auto constant = [&](int64_t value) -> Value {
    return arith::ConstantOp::create(builder, loc,
                                     builder.getIntegerAttr(type, value));
  };
  auto apply = [&](StringRef name, Value lhs, Value rhs) {
    return builder
        .create(loc, builder.getStringAttr("arith." + name), {lhs, rhs}, type)
        ->getResult(0);
  };
  std::mt19937 random(1); // NOLINT: each run is to be the same.
  auto pickOperand = [&](int &low, int &high) {
    low = int(random() % 16) - 8;
    high = std::min(7, low + int(random() % 6));
    Value any = block.addArgument(type, loc);
    return apply("minsi", apply("maxsi", any, constant(low)), constant(high));
  };
  int numBounded = 0;
  for (StringRef name :
       {"addi", "subi", "muli", "andi", "ori", "xori", "shli", "shrsi", "shrui",
        "divsi", "divui", "remsi", "remui", "ceildivsi", "ceildivui",
        "floordivsi", "minui", "maxui"})
    for (int round = 0; round < 400; ++round) {
      int a = 0, lastA = 0, firstB = 0, lastB = 0;
      Value lhs = pickOperand(a, lastA), rhs = pickOperand(firstB, lastB);
      Value result = apply(name, lhs, rhs);
      SymInt form = indices.getValue(result);
      numBounded += Facts().provesLess(form, 7);
      for (; a <= lastA; ++a)
        for (int b = firstB; b <= lastB; ++b) {
          SmallVector<OpFoldResult, 1> folded;
          bool isUndefined = (name.contains("div") || name.contains("rem")) &&
                             (b == 0 || (a == -8 && b == -1));
          if (isUndefined ||
              failed(result.getDefiningOp()->fold(
                  {builder.getIntegerAttr(type, a),
                   builder.getIntegerAttr(type, b)},
                  folded)) ||
              folded.empty())
            continue;
          auto exact = dyn_cast_if_present<IntegerAttr>(
              dyn_cast<Attribute>(folded.front()));
          ASSERT_FALSE(exact && Facts().provesDifferent(form, exact.getInt()))
              << name.str() << " " << a << ", " << b;
        }
    }
  EXPECT_GT(numBounded, 2000);
}

} // namespace
