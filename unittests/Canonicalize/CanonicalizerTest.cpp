//===- CanonicalizerTest.cpp - The canonicalizer in another compiler ------===//

#include "../../lib/Support/Compat.h"
#include "kerf/Canonicalize/Canonicalize.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Parser/Parser.h"
#include "gtest/gtest.h"

using namespace mlir;
using namespace mlir::kerf;

static LogicalResult markSlice(tensor::ExtractSliceOp slice,
                               PatternRewriter &rewriter) {
  if (slice->hasAttr("seen"))
    return failure();
  rewriter.modifyOpInPlace(
      slice, [&] { slice->setAttr("seen", rewriter.getUnitAttr()); });
  return success();
}

/// Undoes the rule static-slice.
static LogicalResult makeOffsetDynamic(tensor::ExtractSliceOp slice,
                                       PatternRewriter &rewriter) {
  if (!slice->hasAttr("dynamic") || slice.isDynamicOffset(0))
    return failure();
  Value offset = compat::create<arith::ConstantIndexOp>(
      rewriter, slice.getLoc(), slice.getStaticOffset(0));
  rewriter.modifyOpInPlace(slice, [&] {
    slice.getOffsetsMutable().append(offset);
    slice.setStaticOffsets({ShapedType::kDynamic});
  });
  return success();
}

namespace {
/// A dialect that roots patterns at a slice op.
struct DownstreamDialect : Dialect {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(DownstreamDialect)

  explicit DownstreamDialect(MLIRContext *context)
      : Dialect(getDialectNamespace(), context,
                TypeID::get<DownstreamDialect>()) {}
  static constexpr StringLiteral getDialectNamespace() { return "downstream"; }

  void getCanonicalizationPatterns(RewritePatternSet &set) const override {
    set.add(markSlice);
    set.add(makeOffsetDynamic);
  }
};

struct CanonicalizerTest : testing::Test {
  CanonicalizerTest() {
    context.loadDialect<arith::ArithDialect, DownstreamDialect,
                        func::FuncDialect, tensor::TensorDialect>();
  }

  /// Parses a function of `%t` that returns `%r`.
  void parse(const std::string &body) {
    module = parseSourceString<ModuleOp>(
        "func.func @f(%t: tensor<8xf32>) -> tensor<2xf32> {" + body +
            "\nreturn %r : tensor<2xf32> }",
        &context);
    ASSERT_TRUE(module);
  }

  SmallVector<tensor::ExtractSliceOp> getSlices() {
    SmallVector<tensor::ExtractSliceOp> slices;
    module->walk([&](tensor::ExtractSliceOp op) { slices.push_back(op); });
    return slices;
  }

  MLIRContext context;
  OwningOpRef<ModuleOp> module;
};
} // namespace

static constexpr const char *kNestedSlices = R"(
  %c1 = arith.constant 1 : index
  %c2 = arith.addi %c1, %c1 : index
  %a = tensor.extract_slice %t[%c2] [4] [1] : tensor<8xf32> to tensor<4xf32>
  %r = tensor.extract_slice %a[1] [2] [1] : tensor<4xf32> to tensor<2xf32>)";

TEST_F(CanonicalizerTest, RunsDownstreamPatternsOnSlices) {
  parse(kNestedSlices);
  EXPECT_TRUE(succeeded(Canonicalizer(&context).run(*module)));
  ASSERT_EQ(getSlices().size(), 1U);
  EXPECT_EQ(getSlices().front().getStaticOffset(0), 3);
  EXPECT_TRUE(getSlices().front()->hasAttr("seen"));
}

TEST_F(CanonicalizerTest, StopsWhenAPatternUndoesARule) {
  parse("%r = tensor.extract_slice %t[1] [2] [1] {dynamic}"
        " : tensor<8xf32> to tensor<2xf32>");
  EXPECT_TRUE(failed(Canonicalizer(&context).run(*module)));
  EXPECT_TRUE(succeeded(verify(*module)));
}

TEST_F(CanonicalizerTest, TellsTheListenerOfFoldersAndRules) {
  struct : RewriterBase::Listener {
    void notifyOperationErased(Operation *op) override {
      erased.push_back(op->getName().getStringRef());
    }
    SmallVector<StringRef> erased;
  } listener;
  CanonicalizeOptions options;
  options.config.setListener(&listener);
  parse(kNestedSlices);
  EXPECT_TRUE(succeeded(Canonicalizer(&context, options).run(*module)));
  EXPECT_TRUE(llvm::is_contained(listener.erased, "arith.addi"));
  EXPECT_TRUE(llvm::is_contained(listener.erased, "tensor.extract_slice"));
}
