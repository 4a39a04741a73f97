//===- OptionsTest.cpp - The bufferizer in another compiler ---------------===//

#include "Tool/Tool.h"
#include "kerf/Bufferize/Passes.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Pass/PassManager.h"
#include "gtest/gtest.h"

using namespace mlir;
using namespace mlir::kerf;

namespace {
struct OptionsTest : testing::Test {
  OptionsTest() {
    DialectRegistry registry;
    registerAllToolDialects(registry);
    context.appendDialectRegistry(registry);
    context.getDiagEngine().registerHandler(
        [this](Diagnostic &diagnostic) { errors += diagnostic.str(); });
    options.bufferizeFunctionBoundaries = true;
  }

  /// Bufferizes a function that needs one allocation and one copy.
  LogicalResult run() {
    module = parseSourceString<ModuleOp>(R"mlir(
      func.func @f(%t: tensor<4xf32>, %x: f32, %i: index)
          -> (tensor<4xf32>, tensor<4xf32>) {
        %new = tensor.insert %x into %t[%i] : tensor<4xf32>
        return %new, %t : tensor<4xf32>, tensor<4xf32>
      })mlir",
                                         &context);
    PassManager passes(&context);
    passes.addPass(createBufferizePass(options));
    return passes.run(*module);
  }

  template <typename OpType>
  int count() {
    int found = 0;
    module->walk([&](OpType) { ++found; });
    return found;
  }

  MLIRContext context;
  bufferization::OneShotBufferizationOptions options;
  OwningOpRef<ModuleOp> module;
  std::string errors;
};
} // namespace

TEST_F(OptionsTest, CallbacksAllocateAndCopy) {
  options.allocationFn = [](OpBuilder &builder, Location loc, MemRefType type,
                            ValueRange sizes, unsigned) -> FailureOr<Value> {
    return memref::AllocaOp::create(builder, loc, type, sizes).getResult();
  };
  options.memCpyFn = [](OpBuilder &builder, Location loc, Value from,
                        Value to) {
    linalg::CopyOp::create(builder, loc, from, to);
    return success();
  };
  ASSERT_TRUE(succeeded(run())) << errors;
  EXPECT_EQ(count<memref::AllocaOp>(), 1);
  EXPECT_EQ(count<linalg::CopyOp>(), 1);
  EXPECT_EQ(count<memref::AllocOp>() + count<memref::CopyOp>(), 0);
}

TEST_F(OptionsTest, FailingCallbackFailsThePass) {
  options.allocationFn = [](OpBuilder &, Location loc, MemRefType, ValueRange,
                            unsigned) -> FailureOr<Value> {
    return emitError(loc, "no heap");
  };
  EXPECT_TRUE(failed(run()));
  EXPECT_TRUE(StringRef(errors).starts_with("no heap")) << errors;
}

TEST_F(OptionsTest, DeniedOpStaysOnTensors) {
  options.opFilter.denyOperation<tensor::InsertOp>();
  ASSERT_TRUE(succeeded(run())) << errors;
  EXPECT_EQ(count<tensor::InsertOp>(), 1);
  EXPECT_EQ(count<memref::StoreOp>(), 0);
}

TEST_F(OptionsTest, AnalysisOptionIsRefusedByName) {
  options.copyBeforeWrite = true;
  EXPECT_TRUE(failed(run()));
  EXPECT_TRUE(StringRef(errors).contains("'copyBeforeWrite'")) << errors;
  EXPECT_EQ(count<tensor::InsertOp>(), 1);
}
