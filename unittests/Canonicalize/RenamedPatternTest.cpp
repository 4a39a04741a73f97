//===- RenamedPatternTest.cpp - An MLIR whose patterns Kerf does not know -===//

#include "kerf/Canonicalize/Canonicalize.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/Parser/Parser.h"
#include "gtest/gtest.h"

using namespace mlir;
using namespace mlir::kerf;

namespace {
struct NewName : RewritePattern {
  NewName(StringRef root, MLIRContext *context)
      : RewritePattern(root, /*benefit=*/1, context) {}

  LogicalResult matchAndRewrite(Operation *op,
                                PatternRewriter &rewriter) const override {
    rewriter.eraseOp(op);
    return success();
  }
};

/// An op whose one pattern erases it.
template <const StringLiteral &name>
struct ErasedOp : Op<ErasedOp<name>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(ErasedOp)
  using Op<ErasedOp>::Op;

  static StringRef getOperationName() { return name; }
  static ArrayRef<StringRef> getAttributeNames() { return {}; }
  static void getCanonicalizationPatterns(RewritePatternSet &set,
                                          MLIRContext *context) {
    set.add<NewName>(name, context);
  }
};

constexpr StringLiteral kOverridden = "vector.transfer_read";
constexpr StringLiteral kOther = "vector.print";

/// Stands for the vector dialect of a later release.
struct LaterDialect : Dialect {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(LaterDialect)

  explicit LaterDialect(MLIRContext *context)
      : Dialect(getDialectNamespace(), context, TypeID::get<LaterDialect>()) {
    addOperations<ErasedOp<kOverridden>, ErasedOp<kOther>>();
  }
  static constexpr StringLiteral getDialectNamespace() { return "vector"; }
};

TEST(RenamedPattern, IsReportedOnceAndDoesNotRun) {
  MLIRContext context;
  context.loadDialect<LaterDialect>();
  SmallVector<std::string> warnings;
  context.getDiagEngine().registerHandler(
      [&](Diagnostic &diagnostic) { warnings.push_back(diagnostic.str()); });
  auto module = parseSourceString<ModuleOp>(
      R"("vector.transfer_read"() : () -> () "vector.print"() : () -> ())",
      &context);
  ASSERT_TRUE(module);
  for (int times = 0; times < 2; ++times)
    EXPECT_TRUE(succeeded(Canonicalizer(&context).run(*module)));

  ASSERT_EQ(module->getBody()->getOperations().size(), 1u);
  EXPECT_EQ(module->getBody()->front().getName().getStringRef(), kOverridden);
  ASSERT_EQ(warnings.size(), 1u);
  EXPECT_NE(warnings[0].find("TransferReadAfterWriteToBroadcast of "
                             "'vector.transfer_read'"),
            std::string::npos);
  EXPECT_NE(warnings[0].find("FoldWaw of 'vector.transfer_write'"),
            std::string::npos);
}
} // namespace
