//===- JudgeTest.cpp - The judge against one-shot analysis ----------------===//
//
// An edit is put to the judge, and then made by hand. Upstream's analysis says
// what it really costs, in every setting that a few ops around it can give.
//
//===----------------------------------------------------------------------===//

#include "Buffers/Judge/Judge.h"

#include "kerf/Cost/Cost.h"
#include "mlir/Dialect/Bufferization/Transforms/OneShotAnalysis.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/InitAllDialects.h"
#include "mlir/Parser/Parser.h"
#include "llvm/Support/FormatVariadic.h"
#include "gtest/gtest.h"

using namespace mlir;
using namespace mlir::kerf;

namespace {
/// What the program does to a tensor at one place.
enum Use : uint8_t { None, Read, Write, NumUses };

class JudgeTest : public testing::TestWithParam<bool> {
protected:
  JudgeTest() {
    DialectRegistry registry;
    registerAllDialects(registry);
    context.appendDialectRegistry(registry);
    host.bufferizeFunctionBoundaries = GetParam();
    host.setFunctionBoundaryTypeConversion(
        bufferization::LayoutMapOption::IdentityLayoutMap);
  }

  /// In `body`, each `?x ` stands for a use of `%x` or for none. `describe`
  /// gives the edit at the op with the attribute `here`, and `apply` makes it.
  void check(StringRef body, function_ref<Edit(Operation *)> describe,
             function_ref<void(Operation *)> apply);

  unsigned numAllowed = 0, numHarmful = 0;

private:
  int64_t countBytes(ModuleOp module) {
    CostOptions options;
    options.bufferizationOptions = &host;
    return computeCost(module, options).totals.total.number.value_or(INT64_MAX);
  }

  MLIRContext context{MLIRContext::Threading::DISABLED};
  bufferization::OneShotBufferizationOptions host;
};
} // namespace

/// The digits of `setting` choose the uses. `%t` and `%w` are the large
/// tensors.
static std::string spell(StringRef body, unsigned setting) {
  std::string text =
      "func.func @f(%t: tensor<64xf32>, %x: tensor<8xf32>, %v: f32, %i: index, "
      "%out: memref<?xf32>) {\n";
  for (unsigned count = 0; body.contains('?'); ++count, setting /= NumUses) {
    auto [before, after] = body.split('?');
    std::string name = "%" + after.take_front().str(),
                number = std::to_string(count);
    StringRef type =
        name == "%t" || name == "%w" ? "tensor<64xf32>" : "tensor<8xf32>";
    text += before;
    if (setting % NumUses == Write) {
      text += llvm::formatv("%u{0} = tensor.insert %v into {1}[%i] : {2}\n",
                            number, name, type)
                  .str();
      name = "%u" + number;
    }
    if (setting % NumUses != None)
      text += llvm::formatv("%e{0} = tensor.extract {1}[%i] : {2}\n"
                            "memref.store %e{0}, %out[%i] : memref<?xf32>\n",
                            number, name, type)
                  .str();
    body = after.drop_front();
  }
  return text + body.str() + "return }";
}

void JudgeTest::check(StringRef body, function_ref<Edit(Operation *)> describe,
                      function_ref<void(Operation *)> apply) {
  unsigned numSettings = 1;
  for (size_t count = body.count('?'); count > 0; --count)
    numSettings *= NumUses;
  for (unsigned setting = 0; setting < numSettings; ++setting) {
    std::string text = spell(body, setting);
    OwningOpRef<ModuleOp> module = parseSourceString<ModuleOp>(text, &context);
    ASSERT_TRUE(module) << text;
    Operation *here = nullptr;
    module->walk(
        [&](Operation *op) { here = op->hasAttr("here") ? op : here; });
    // The simplifier erases such an op before it tries a rule.
    if (here->use_empty())
      continue;

    IndexAnalysis indices;
    OpOrder order;
    Speculator speculator(here->getParentOp(), indices, order);
    JudgeOptions options;
    options.host = &host;
    bool isAllowed =
        Judge(options, indices, order, speculator).allows(describe(here));
    int64_t before = countBytes(*module);
    apply(here);
    bool isHarmful = countBytes(*module) > before;
    EXPECT_FALSE(isAllowed && isHarmful) << text;
    numAllowed += isAllowed;
    numHarmful += isHarmful;
  }
}

static void replace(Operation *op, Value value) {
  op->getResult(0).replaceAllUsesWith(value);
  op->erase();
}

TEST_P(JudgeTest, ForwardsWhatWasInserted) {
  auto getInsert = [](Operation *op) {
    return op->getOperand(0).getDefiningOp();
  };
  check(
      R"(%w = tensor.insert_slice %x into %t[8] [8] [1] : tensor<8xf32> into tensor<64xf32> ?x
           %r = tensor.extract_slice %w[8] [8] [1] {here} : tensor<64xf32> to tensor<8xf32> ?x ?r ?x ?w )",
      [&](Operation *op) {
        return edit::Forward{op->getResult(0), getInsert(op)->getOperand(0),
                             getInsert(op)};
      },
      [&](Operation *op) { replace(op, getInsert(op)->getOperand(0)); });
  EXPECT_GT(numAllowed, 0U);
  EXPECT_GT(numHarmful, 0U);
}

TEST_P(JudgeTest, DropsAWholeInsert) {
  check(
      R"(%d = tensor.empty() : tensor<8xf32>
           %r = tensor.insert_slice %x into %d[0] [8] [1] {here} : tensor<8xf32> into tensor<8xf32> ?x ?r ?r ?x )",
      [](Operation *op) {
        return edit::Forward{op->getResult(0), op->getOperand(0), op};
      },
      [](Operation *op) { replace(op, op->getOperand(0)); });
  EXPECT_GT(numAllowed, 0U);
}

TEST_P(JudgeTest, ReadsTheOlderVersion) {
  auto getOlder = [](Operation *op) {
    return op->getOperand(0).getDefiningOp()->getOperand(1);
  };
  check(
      R"(%w = tensor.insert_slice %x into %t[8] [8] [1] : tensor<8xf32> into tensor<64xf32>
           %r = tensor.extract_slice %w[0] [8] [1] {here} : tensor<64xf32> to tensor<8xf32> ?r ?w ?t )",
      [&](Operation *op) {
        return edit::UseOlder{&op->getOpOperand(0), getOlder(op)};
      },
      [&](Operation *op) { op->setOperand(0, getOlder(op)); });
  EXPECT_GT(numHarmful, 0U);
}

INSTANTIATE_TEST_SUITE_P(WithAndWithoutBoundaries, JudgeTest, testing::Bool());
