//===- InstrumentationTest.cpp - Validate the passes of a host ------------===//

#include "kerf/Validate/Instrumentation.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/Extensions/InlinerExtension.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Transforms/Passes.h"
#include "gtest/gtest.h"

using namespace mlir;
using namespace mlir::kerf;

namespace {
/// Swaps the operands of each `Op`.
template <typename Op>
struct SwapPass : PassWrapper<SwapPass<Op>, OperationPass<>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(SwapPass)

  StringRef getArgument() const override { return "swap"; }
  void runOnOperation() override {
    this->getOperation()->walk(
        [](Op op) { op->setOperands({op.getRhs(), op.getLhs()}); });
  }
};

/// Has each function return twice as many results.
struct RepeatPass : PassWrapper<RepeatPass, OperationPass<func::FuncOp>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(RepeatPass)

  StringRef getArgument() const override { return "repeat"; }
  void runOnOperation() override {
    func::FuncOp function = getOperation();
    Operation *end = function.front().getTerminator();
    end->insertOperands(0, llvm::to_vector(end->getOperands()));
    function.setType(FunctionType::get(
        &getContext(), function.getArgumentTypes(), end->getOperandTypes()));
  }
};

constexpr StringLiteral kCalls = R"mlir(
  func.func @caller(%x: i32, %y: i32) -> i32 {
    %d = call @difference(%x, %y) : (i32, i32) -> i32
    %r = arith.addi %d, %x : i32
    return %r : i32
  }
  func.func private @difference(%x: i32, %y: i32) -> i32 {
    %r = arith.subi %x, %y : i32
    return %r : i32
  }
)mlir";

class InstrumentationTest : public testing::Test {
protected:
  InstrumentationTest() {
    DialectRegistry registry;
    func::registerInlinerExtension(registry);
    context.appendDialectRegistry(registry);
    context.loadDialect<arith::ArithDialect, func::FuncDialect>();
    context.getDiagEngine().registerHandler([this](Diagnostic &report) {
      bool isError = report.getSeverity() == DiagnosticSeverity::Error;
      messages.push_back((isError ? "error: " : "warning: ") + report.str());
    });
  }

  bool run(StringRef text) {
    return succeeded(manager.run(*parseSourceString<ModuleOp>(text, &context)));
  }

  /// Collects the verdicts in `messages`.
  PassValidationOptions listVerdicts() {
    PassValidationOptions options;
    options.report = [this](Pass *pass, StringRef function,
                            const Validation &result) {
      messages.push_back((pass->getArgument() + " " + function + " " +
                          toString(result.verdict))
                             .str());
    };
    return options;
  }

  MLIRContext context;
  PassManager manager{&context};
  std::vector<std::string> messages;
};

TEST_F(InstrumentationTest, ReportsEachChangedFunction) {
  manager.addNestedPass<func::FuncOp>(
      std::make_unique<SwapPass<arith::AddIOp>>());
  manager.addPass(createCSEPass());
  manager.addPass(createInlinerPass());
  enablePassValidation(manager, listVerdicts());
  EXPECT_TRUE(run(kCalls));
  EXPECT_EQ(messages, (std::vector<std::string>{"swap caller proved",
                                                "inline caller proved"}));
}

TEST_F(InstrumentationTest, FailsTheWrongPassAndBlamesNoCaller) {
  OpPassManager &functions = manager.nest<func::FuncOp>();
  functions.addPass(std::make_unique<SwapPass<arith::AddIOp>>());
  functions.addPass(std::make_unique<SwapPass<arith::SubIOp>>());
  enablePassValidation(manager);
  EXPECT_FALSE(run(kCalls));
  ASSERT_EQ(messages.size(), 1U);
  EXPECT_TRUE(
      StringRef(messages[0])
          .starts_with(
              "error: @difference: refuted after pass 'swap': result 0 is "))
      << messages[0];

  // The failure does not carry over.
  EXPECT_TRUE(run("func.func @nothing() { return }"));
}

TEST_F(InstrumentationTest, FailsALastPassOnTheModule) {
  manager.addPass(std::make_unique<SwapPass<arith::SubIOp>>());
  enablePassValidation(manager);
  EXPECT_FALSE(run(kCalls));
  EXPECT_EQ(messages.size(), 2U);
}

TEST_F(InstrumentationTest, ChecksManyFunctionsWhileOthersChange) {
  constexpr size_t count = 40;
  std::string text = kCalls.str();
  for (size_t number = 1; number < count; ++number)
    text += "func.func @f" + std::to_string(number) + R"((%x: i32) -> i32 {
      %d = call @caller(%x, %x) : (i32, i32) -> i32
      %r = arith.addi %d, %x : i32
      return %r : i32
    })";
  manager.addNestedPass<func::FuncOp>(
      std::make_unique<SwapPass<arith::AddIOp>>());
  PassValidationOptions options = listVerdicts();
  options.accepted = Verdict::Proved;
  enablePassValidation(manager, options);
  EXPECT_TRUE(run(text));
  EXPECT_EQ(messages.size(), count);
}

TEST_F(InstrumentationTest, LetsAPassSpecializeAPrivateFunction) {
  manager.addPass(createSCCPPass());
  enablePassValidation(manager, listVerdicts());
  EXPECT_TRUE(run(R"mlir(
    func.func @caller(%x: i32) -> i32 {
      %two = arith.constant 2 : i32
      %r = call @scale(%x, %two) : (i32, i32) -> i32
      return %r : i32
    }
    func.func private @scale(%x: i32, %factor: i32) -> i32 {
      %r = arith.muli %x, %factor : i32
      return %r : i32
    }
  )mlir"));
  EXPECT_EQ(messages, std::vector<std::string>{"sccp caller proved"});
}

constexpr StringLiteral kIdentity =
    "func.func @f(%x: i32) -> i32 { return %x : i32 }";

TEST_F(InstrumentationTest, WarnsOfWhatItCannotCompare) {
  manager.addNestedPass<func::FuncOp>(std::make_unique<RepeatPass>());
  enablePassValidation(manager);
  EXPECT_TRUE(run(kIdentity));
  EXPECT_EQ(messages, std::vector<std::string>{
                          "warning: @f: unknown after pass "
                          "'repeat': the pass changes the signature"});
}

TEST_F(InstrumentationTest, CanDemandAProof) {
  manager.addNestedPass<func::FuncOp>(std::make_unique<RepeatPass>());
  PassValidationOptions options;
  options.accepted = Verdict::Proved;
  enablePassValidation(manager, options);
  EXPECT_FALSE(run(kIdentity));
}
} // namespace
