//===- ControlTest.cpp - A host refuses rewrites --------------------------===//

#include "Programs.h"
#include "kerf/Simplify/Simplify.h"
#include "llvm/ADT/StringSet.h"

using namespace mlir;
using namespace mlir::kerf;

using ControlTest = ProgramTest;

TEST_F(ControlTest, NoRuleGetsPastTheCallback) {
  llvm::StringSet<> asked;
  SimplifyOptions options;
  options.controlFn = [&](StringRef rule, Operation *) {
    asked.insert(rule);
    return false;
  };
  forEachProgram([&](ModuleOp module) {
    EXPECT_TRUE(
        simplify(module, options).value_or(RuleCounts{{"failed", 1}}).empty());
  });
  EXPECT_GT(asked.size(), getRules().size() * 9 / 10);
}

TEST_F(ControlTest, RefusesAtOneOp) {
  auto module = parseSourceString<ModuleOp>(R"(
    func.func @f(%t: tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>) {
      %a = tensor.extract_slice %t[0] [4] [1] {pinned} : tensor<4xf32> to tensor<4xf32>
      %b = tensor.extract_slice %t[0] [4] [1] : tensor<4xf32> to tensor<4xf32>
      return %a, %b : tensor<4xf32>, tensor<4xf32>
    })",
                                            &context);
  SimplifyOptions options;
  options.controlFn = [](StringRef, Operation *op) {
    return !op->hasAttr("pinned");
  };
  EXPECT_EQ(simplify(*module, options).value_or(RuleCounts()),
            (RuleCounts{{"whole-extract", 1}}));
}
