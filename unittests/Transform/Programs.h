//===- Programs.h - Inputs on which the simplifier's rules fire -*- C++ -*-===//

#ifndef KERF_UNITTESTS_TRANSFORM_PROGRAMS_H
#define KERF_UNITTESTS_TRANSFORM_PROGRAMS_H

#include "kerf/Generate/Generate.h"
#include "kerf/Transform/TransformOps.h"
#include "mlir/InitAllDialects.h"
#include "mlir/Parser/Parser.h"
#include "llvm/Support/FileSystem.h"
#include "gtest/gtest.h"

namespace mlir::kerf {

class ProgramTest : public testing::Test {
protected:
  ProgramTest() {
    DialectRegistry registry;
    registerAllDialects(registry);
    registerTransformExtension(registry);
    context.appendDialectRegistry(registry);
  }

  /// Calls `check` on the kernels, known faults, rule tests and random
  /// programs.
  void forEachProgram(function_ref<void(ModuleOp)> check) {
    for (const char *folder :
         {KERF_SOURCE_DIR "/bench/kernels", KERF_SOURCE_DIR "/test/Faults",
          KERF_SOURCE_DIR "/test/Simplify/Rules"}) {
      std::error_code error;
      for (llvm::sys::fs::directory_iterator file(folder, error), end;
           file != end; file.increment(error)) {
        if (!StringRef(file->path()).ends_with(".mlir"))
          continue;
        SCOPED_TRACE(file->path());
        auto module = parseSourceFile<ModuleOp>(file->path(), &context);
        ASSERT_TRUE(module);
        check(*module);
      }
      ASSERT_FALSE(error) << folder;
    }
    for (uint64_t seed = 0; seed < 1000 && !HasFailure(); ++seed) {
      SCOPED_TRACE("kerf-gen --seed=" + std::to_string(seed));
      check(*generateProgram(context, seed).module);
    }
  }

  MLIRContext context{MLIRContext::Threading::DISABLED};
};

} // namespace mlir::kerf

#endif // KERF_UNITTESTS_TRANSFORM_PROGRAMS_H
