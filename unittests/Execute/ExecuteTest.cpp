//===- ExecuteTest.cpp - Compiled code under watch ------------------------===//

#include "Execute/Execute.h"
#include "Tool/Tool.h"
#include "mlir/Parser/Parser.h"
#include "gtest/gtest.h"

using namespace mlir;
using namespace mlir::kerf;
using namespace mlir::kerf::execute;
using Ending = Behavior::Ending;
using Elements = std::vector<Bits>;

namespace {
class ExecuteTest : public testing::Test {
protected:
  static void SetUpTestSuite() { registerAllToolPasses(); }

  static DialectRegistry getRegistry() {
    DialectRegistry registry;
    registerAllToolDialects(registry);
    return registry;
  }

  llvm::Expected<std::unique_ptr<Executable>>
  tryToCompile(StringRef source, Bufferizer bufferizer = Bufferizer::OneShot) {
    return compiler.compile(*parseSourceString<ModuleOp>(source, &context), "f",
                            bufferizer);
  }

  std::unique_ptr<Executable>
  compile(StringRef source, Bufferizer bufferizer = Bufferizer::OneShot) {
    return llvm::cantFail(tryToCompile(source, bufferizer));
  }

  MLIRContext context{getRegistry(), MLIRContext::Threading::DISABLED};
  Compiler compiler{context};
};
} // namespace

static Datum scalar(int64_t value) { return {{}, {value}}; }
static Datum four() { return {{4}, {10, 11, 12, 13}}; }

TEST_F(ExecuteTest, ReturnsViewsVectorsAndScalars) {
  Behavior behavior =
      compile(R"(
    func.func @f(%t: tensor<2x?xi16>, %v: vector<2x1xi8>, %k: index)
        -> (tensor<2xi16>, vector<2x1xi8>, index) {
      %s = tensor.extract_slice %t[1, %k] [1, 2] [1, -2]
          : tensor<2x?xi16> to tensor<2xi16>
      %w = arith.addi %v, %v : vector<2x1xi8>
      return %s, %w, %k : tensor<2xi16>, vector<2x1xi8>, index
    })")
          ->run({{{2, 3}, {1, 2, 3, 4, 5, 6}}, {{2, 1}, {3, 255}}, scalar(2)});
  ASSERT_EQ(behavior.ending, Ending::Returned);
  EXPECT_EQ(behavior.results[0].elements, (Elements{6, 4}));
  EXPECT_EQ(behavior.results[1].elements, (Elements{6, 254}));
  EXPECT_EQ(behavior.results[2].elements, Elements{2});
}

TEST_F(ExecuteTest, FindsAWrongValueButNoneInUnwrittenElements) {
  std::unique_ptr<Executable> code = compile(R"(
    func.func @f(%x: i32, %k: index) -> tensor<2xi32> {
      %e = tensor.empty() : tensor<2xi32>
      %r = tensor.insert %x into %e[%k] : tensor<2xi32>
      return %r : tensor<2xi32>
    })");
  Behavior expected = code->run({scalar(5), scalar(1)});
  EXPECT_EQ(expected.results[0].elements, (Elements{std::nullopt, 5}));
  EXPECT_EQ(findDifference(expected, expected), std::nullopt);
  EXPECT_EQ(findDifference(expected, code->run({scalar(6), scalar(1)})),
            "result 0 at element 1 is 0x6, but was 0x5");
  EXPECT_EQ(findDifference(expected, code->run({scalar(5), scalar(0)})),
            "result 0 at element 1 is unwritten, but was 0x5");
}

TEST_F(ExecuteTest, CatchesAccessesOnBothSidesOfEachBuffer) {
  for (StringRef access : {"%x = memref.load %m[%k] : memref<4xi32>",
                           "%x = memref.load %a[%k] : memref<4xi32>",
                           "memref.store %y, %m[%k] : memref<4xi32>\n"
                           "%x = arith.constant 0 : i32",
                           "memref.store %y, %a[%k] : memref<4xi32>\n"
                           "%x = arith.constant 0 : i32"}) {
    SCOPED_TRACE(access.str());
    std::unique_ptr<Executable> code =
        compile(("func.func @f(%m: memref<4xi32>, %k: index, %y: i32) -> i32 {"
                 "%a = memref.alloc() {alignment = 64} : memref<4xi32>\n" +
                 access + "\nreturn %x : i32 }")
                    .str(),
                Bufferizer::None);
    for (int64_t k : {-1L, 0L, 3L, 4L, 5000L, 1L << 40})
      EXPECT_EQ(code->run({four(), scalar(k), scalar(7)}).ending,
                k == 0 || k == 3 ? Ending::Returned : Ending::StrayAccess)
          << k;
  }
}

TEST_F(ExecuteTest, ShowsWhatArgumentsHoldAndCatchesUseAfterFree) {
  std::unique_ptr<Executable> code = compile(R"(
    func.func @f(%m: memref<4xi32>, %early: i1) {
      %c1 = arith.constant 1 : index
      %x = arith.constant 7 : i32
      %a = memref.alloc() : memref<4xi32>
      memref.copy %m, %a : memref<4xi32> to memref<4xi32>
      memref.store %x, %a[%c1] : memref<4xi32>
      scf.if %early { memref.dealloc %a : memref<4xi32> }
      memref.copy %a, %m : memref<4xi32> to memref<4xi32>
      return
    })",
                                             Bufferizer::None);
  EXPECT_EQ(code->run({four(), scalar(1)}).ending, Ending::StrayAccess);
  EXPECT_EQ(code->run({four(), scalar(0)}).arguments[0].elements,
            (Elements{10, 7, 12, 13}));
}

TEST_F(ExecuteTest, SurvivesTrapsAssertionsAndExits) {
  std::unique_ptr<Executable> code = compile(R"(
    func.func private @require(i1)
    func.func @f(%first: i1, %second: i1, %n: i32) {
      %twelve = arith.constant 12 : i32
      cf.assert %first, "first"
      call @require(%second) : (i1) -> ()
      %q = arith.divsi %twelve, %n : i32
      vector.print %q : i32
      return
    })");
  auto run = [&](int64_t first, int64_t second, int64_t n) {
    return code->run({scalar(first), scalar(second), scalar(n)});
  };
  EXPECT_EQ(run(0, 1, 0).reason, "a failed assertion");
  EXPECT_EQ(run(1, 0, 0).reason, "an exit");
  EXPECT_EQ(run(1, 1, 0).ending, Ending::Trapped);
  EXPECT_EQ(findDifference(run(1, 1, 4), run(1, 1, 3)),
            "event 1 at element 0 is 0x4, but was 0x3");
  EXPECT_EQ(findDifference(run(1, 0, 1), run(0, 0, 1)),
            "0 events in place of 1");
}

TEST_F(ExecuteTest, SaysWhyItCannotCompile) {
  auto getError = [&](StringRef source) {
    return llvm::toString(tryToCompile(source).takeError());
  };
  EXPECT_EQ(getError("func.func @g() { return }"),
            "no function @f with a body");
  EXPECT_EQ(getError("func.func @f(%x: i128) { return }"),
            "cannot call a function of this type");
  EXPECT_EQ(getError(R"(
    func.func private @g() -> i32
    func.func @f() -> i32 {
      %x = call @g() : () -> i32
      return %x : i32
    })"),
            "cannot stand in for @g");
}

TEST_F(ExecuteTest, CatchesAWriteToAReadOnlyArgumentThatChangesNothing) {
  std::unique_ptr<Executable> code = compile(R"(
    func.func @f(%m: memref<4xi32>) {
      %c1 = arith.constant 1 : index
      %x = memref.load %m[%c1] : memref<4xi32>
      memref.store %x, %m[%c1] : memref<4xi32>
      return
    })",
                                             Bufferizer::None);
  Datum readOnly = four();
  readOnly.isReadOnly = true;
  EXPECT_EQ(code->run(readOnly).reason, "a write to a read-only argument");
  EXPECT_EQ(code->run(four()).ending, Ending::Returned);
}

TEST_F(ExecuteTest, CountsBuffersThatAreNeitherReleasedNorReturned) {
  std::unique_ptr<Executable> code = compile(R"(
    func.func @f(%m: memref<4xi32>, %frees: i1) -> memref<4xi32> {
      %a = memref.alloc() : memref<4xi32>
      %b = memref.alloc() : memref<4xi32>
      scf.if %frees { memref.dealloc %a : memref<4xi32> }
      return %b : memref<4xi32>
    })",
                                             Bufferizer::None);
  EXPECT_EQ(code->run({four(), scalar(0)}).leakedBuffers, 1U);
  EXPECT_EQ(code->run({four(), scalar(1)}).leakedBuffers, 0U);
}

TEST_F(ExecuteTest, CopiesTheSourceOfAParallelInsert) {
  StringRef source = R"(
    func.func @f(%t: tensor<4xi32>, %u: tensor<4xi32>, %x: tensor<1xi32>)
        -> tensor<4xi32> {
      %r:2 = scf.forall (%i) in (1) shared_outs(%a = %t, %b = %u)
          -> (tensor<4xi32>, tensor<4xi32>) {
        %old = tensor.extract_slice %a[0] [1] [1] : tensor<4xi32> to tensor<1xi32>
        scf.forall.in_parallel {
          tensor.parallel_insert_slice %x into %a[0] [1] [1]
              : tensor<1xi32> into tensor<4xi32>
          tensor.parallel_insert_slice %old into %b[1] [1] [1]
              : tensor<1xi32> into tensor<4xi32>
        }
      }
      return %r#1 : tensor<4xi32>
    })";
  Behavior behavior = compile(source, Bufferizer::CopyBeforeWrite)
                          ->run({four(), four(), {{1}, {7}}});
  EXPECT_EQ(behavior.results[0].elements, (Elements{10, 10, 12, 13}));
}

TEST_F(ExecuteTest, CopiesWhatAMaskedWriteLeaves) {
  StringRef source = R"(
    func.func @f(%t: tensor<4xi32>, %v: vector<4xi32>) -> tensor<4xi32> {
      %c0 = arith.constant 0 : index
      %mask = vector.constant_mask [1] : vector<4xi1>
      %r = vector.transfer_write %v, %t[%c0], %mask : vector<4xi32>, tensor<4xi32>
      return %r : tensor<4xi32>
    })";
  Behavior behavior = compile(source, Bufferizer::CopyBeforeWrite)
                          ->run({four(), {{4}, {1, 2, 3, 4}}});
  EXPECT_EQ(behavior.results[0].elements, (Elements{1, 11, 12, 13}));
}
