//===- BareHostTest.cpp - The passes in a host with dialects alone --------===//

#include "Analysis/HostModels.h"
#include "kerf/Registration.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/ValueBoundsOpInterfaceImpl.h"
#include "mlir/Dialect/Arith/Transforms/BufferizableOpInterfaceImpl.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Bufferization/Transforms/FuncBufferizableOpInterfaceImpl.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlow.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Linalg/IR/ValueBoundsOpInterfaceImpl.h"
#include "mlir/Dialect/Linalg/Transforms/BufferizableOpInterfaceImpl.h"
#include "mlir/Dialect/Linalg/Transforms/SubsetInsertionOpInterfaceImpl.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Tensor/IR/TensorInferTypeOpInterfaceImpl.h"
#include "mlir/Dialect/Tensor/IR/ValueBoundsOpInterfaceImpl.h"
#include "mlir/Dialect/Tensor/Transforms/BufferizableOpInterfaceImpl.h"
#include "mlir/Dialect/Tensor/Transforms/SubsetInsertionOpInterfaceImpl.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassRegistry.h"
#include "gtest/gtest.h"

#include <filesystem>

using namespace mlir;
using namespace mlir::kerf;

namespace {
constexpr StringLiteral kSlice = R"(
  func.func @f(%t: tensor<16xf32>) -> tensor<4xf32> {
    %r = tensor.extract_slice %t[8] [4] [1] : tensor<16xf32> to tensor<4xf32>
    return %r : tensor<4xf32>
  })";

struct BareHost : testing::Test {
  static void SetUpTestSuite() { registerPasses(); }

  BareHost() {
    context.loadDialect<
        affine::AffineDialect, bufferization::BufferizationDialect,
        cf::ControlFlowDialect, func::FuncDialect, linalg::LinalgDialect,
        scf::SCFDialect, tensor::TensorDialect, ub::UBDialect,
        vector::VectorDialect>();
    context.allowUnregisteredDialects();
    context.getDiagEngine().registerHandler([this](Diagnostic &diagnostic) {
      if (diagnostic.getSeverity() == DiagnosticSeverity::Error)
        errors += diagnostic.str();
    });
  }

  /// Returns the errors.
  std::string run(ModuleOp module, StringRef pipeline) {
    errors.clear();
    PassManager passes(&context);
    EXPECT_TRUE(succeeded(parsePassPipeline(pipeline, passes)));
    bool hasFailed = failed(passes.run(module));
    EXPECT_EQ(hasFailed, !errors.empty());
    return errors;
  }

  std::string runOnSlice(StringRef pipeline) {
    return run(*parseSourceString<ModuleOp>(kSlice, &context), pipeline);
  }

  void add(std::initializer_list<void (*)(DialectRegistry &)> models) {
    DialectRegistry registry;
    for (auto registerModels : models)
      registerModels(registry);
    context.appendDialectRegistry(registry);
  }

  /// So that the same models are missing with any MLIR.
  void addWhatAssertionsNeed() {
    if (BufferizationUse().upstreamAsserts)
      add({arith::registerValueBoundsOpInterfaceExternalModels,
           linalg::registerSubsetOpInterfaceExternalModels,
           linalg::registerValueBoundsOpInterfaceExternalModels,
           tensor::registerInferTypeOpInterfaceExternalModels,
           tensor::registerSubsetOpInterfaceExternalModels,
           tensor::registerValueBoundsOpInterfaceExternalModels});
  }

  MLIRContext context;
  std::string errors;
};

TEST_F(BareHost, CostNamesWhatToRegister) {
  addWhatAssertionsNeed();
  EXPECT_EQ(
      runOnSlice("kerf-cost{output=/dev/null}"),
      "'builtin.module' does not bufferize: interface models are missing; on "
      "the DialectRegistry, call "
      "bufferization::func_ext::registerBufferizableOpInterfaceExternalModels, "
      "tensor::registerBufferizableOpInterfaceExternalModels");
  add({bufferization::func_ext::registerBufferizableOpInterfaceExternalModels,
       tensor::registerBufferizableOpInterfaceExternalModels});
  EXPECT_EQ(runOnSlice("kerf-cost{output=/dev/null}"), "");
}

TEST_F(BareHost, BufferizeNamesWhatToRegister) {
  addWhatAssertionsNeed();
  EXPECT_EQ(runOnSlice("kerf-bufferize"),
            "interface models are missing; on the DialectRegistry, call "
            "arith::registerBufferizableOpInterfaceExternalModels, "
            "linalg::registerBufferizableOpInterfaceExternalModels, "
            "tensor::registerBufferizableOpInterfaceExternalModels");
  add({arith::registerBufferizableOpInterfaceExternalModels,
       linalg::registerBufferizableOpInterfaceExternalModels,
       tensor::registerBufferizableOpInterfaceExternalModels});
  EXPECT_EQ(runOnSlice("kerf-bufferize"), "");

  StringRef whole = "kerf-bufferize{bufferize-function-boundaries}";
  EXPECT_NE(runOnSlice(whole).find("func_ext::register"), std::string::npos);
  add({bufferization::func_ext::registerBufferizableOpInterfaceExternalModels});
  EXPECT_EQ(runOnSlice(whole), "");
}

TEST_F(BareHost, AnMLIRWithAssertionsNeedsMore) {
  add({bufferization::func_ext::registerBufferizableOpInterfaceExternalModels,
       tensor::registerBufferizableOpInterfaceExternalModels});
  BufferizationUse use;
  use.upstreamAsserts = true;
  EXPECT_EQ(
      findMissingModels(*parseSourceString<ModuleOp>(kSlice, &context), use),
      "interface models are missing; on the DialectRegistry, call "
      "tensor::registerValueBoundsOpInterfaceExternalModels");
}

// Where Kerf has assertions, a cast to an interface that is only promised
// aborts.
TEST_F(BareHost, TheOtherPassesNeedNoModel) {
  unsigned count = 0;
  for (const char *folder : {"/test/Simplify/Rules", "/bench/kernels"})
    for (const auto &file : std::filesystem::directory_iterator(
             std::string(KERF_SOURCE_DIR) + folder)) {
      SCOPED_TRACE(file.path());
      auto module = parseSourceFile<ModuleOp>(file.path().string(), &context);
      // It has other dialects, or several parts.
      if (!module)
        continue;
      ++count;
      run(*module, "kerf-check");
      for (StringRef pass :
           {"kerf-simplify", "kerf-simplify{goal=ops}", "kerf-canonicalize"})
        EXPECT_EQ(run(*OwningOpRef<ModuleOp>(module->clone()), pass), "");
    }
  EXPECT_GT(count, 50u);
}
} // namespace
