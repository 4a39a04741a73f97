//===- RefinementTest.cpp - Comparing two runs ----------------------------===//

#include "kerf/Interpreter/Refinement.h"

#include "Fixture.h"

using namespace mlir;
using namespace mlir::kerf;

namespace {

using Kind = Comparison::Kind;

class RefinementTest : public InterpreterFixture {
protected:
  Comparison compareResults(StringRef before, StringRef after) {
    FunctionOpInterface identity = parse(R"(
      func.func @f(%n: i8, %t: tensor<*xf32>) -> (i8, tensor<*xf32>) {
        return %n, %t : i8, tensor<*xf32>
      })");
    return checkRefinement(run(identity, {"?", before}),
                           run(identity, {"1", after}));
  }

  /// Prints `%x` as often as `%n` says, after dividing by `%d` and asserting.
  Outcome runEffects(StringRef x, StringRef n, StringRef d = "1",
                     StringRef holds = "true") {
    FunctionOpInterface function = parse(R"(
      func.func @f(%x: i8, %n: index, %d: i8, %holds: i1) {
        %q = arith.divsi %x, %d : i8
        affine.for %i = 0 to %n { vector.print %x : i8 }
        cf.assert %holds, "no"
        return
      })");
    RunOptions options;
    options.maxSteps = 1000;
    return run(function, {x, n, d, holds}, options);
  }

  static std::string getMessage(const Comparison &comparison) {
    return comparison.difference ? comparison.difference->message : "none";
  }
};

TEST_F(RefinementTest, AcceptsWhatIsMoreDefined) {
  EXPECT_EQ(compareResults("[1, ?]", "[1, 5]").kind, Kind::Refines);
  EXPECT_EQ(compareResults("[1, ?]", "[1, ?]").kind, Kind::Refines);
  EXPECT_EQ(compareResults("[1, ?, poison]", "[1, poison, 2]").kind,
            Kind::Refines);
  EXPECT_EQ(compareResults("[nan]", "[0xFFC00001]").kind, Kind::Refines);
  EXPECT_EQ(compareResults("poison", "[1]").kind, Kind::NothingSpecified);
  EXPECT_EQ(compareResults("[?]", "[1]").kind, Kind::NothingSpecified);
  EXPECT_EQ(compareResults("[]", "[]").kind, Kind::NothingSpecified);
}

TEST_F(RefinementTest, FindsTheFirstElementThatDiffers) {
  Comparison comparison =
      compareResults("[[1, 2], [3, 4]]", "[[1, 2], [7, 8]]");
  ASSERT_EQ(comparison.kind, Kind::Differs);
  EXPECT_EQ(comparison.difference->kind, Difference::Kind::Element);
  EXPECT_EQ(comparison.difference->number, 1U);
  EXPECT_EQ(comparison.difference->element, 2);
  EXPECT_EQ(comparison.difference->position, (SmallVector<int64_t>{1, 0}));
  EXPECT_EQ(getMessage(comparison), "result 1 at [1, 0] is 7.0, but was 3.0");
}

TEST_F(RefinementTest, RejectsWhatIsLessDefined) {
  EXPECT_EQ(getMessage(compareResults("0", "-0")),
            "result 1 is -0.0, but was 0.0");
  EXPECT_EQ(getMessage(compareResults("[0]", "[?]")),
            "result 1 at [0] is unspecified, but was 0.0");
  EXPECT_EQ(getMessage(compareResults("[0]", "[poison]")),
            "result 1 at [0] is poison, but was 0.0");
  EXPECT_EQ(getMessage(compareResults("[?]", "poison")), "result 1 is poison");
  EXPECT_EQ(getMessage(compareResults("0x2:[]", "0x3:[]")),
            "result 1 has shape 0x3, but had 0x2");
}

TEST_F(RefinementTest, ComparesEffects) {
  Outcome twice = runEffects("5", "2");
  EXPECT_EQ(checkRefinement(twice, twice).kind, Kind::Refines);
  EXPECT_EQ(checkRefinement(runEffects("?", "2"), twice).kind, Kind::Refines);
  EXPECT_EQ(getMessage(checkRefinement(twice, runEffects("6", "2"))),
            "effect 0 (`print`), operand 0 is 6, but was 5");
  EXPECT_EQ(getMessage(checkRefinement(twice, runEffects("5", "1"))),
            "effect 1 is absent, but was `print`");
  Outcome aborted = runEffects("5", "2", "1", "false");
  EXPECT_EQ(checkRefinement(aborted, aborted).kind, Kind::Refines);
  EXPECT_EQ(getMessage(checkRefinement(twice, aborted)),
            "effect 2 is `abort \"no\"`, but was absent");
  EXPECT_EQ(checkRefinement(aborted, twice).kind, Kind::Differs);
}

TEST_F(RefinementTest, JudgesOnlyConclusiveRuns) {
  Outcome defined = runEffects("5", "1");
  Outcome undefined = runEffects("5", "1", "0");
  Outcome tooLong = runEffects("5", "5000");
  EXPECT_EQ(checkRefinement(undefined, tooLong).kind, Kind::OriginalUndefined);
  EXPECT_EQ(getMessage(checkRefinement(defined, undefined)),
            "undefined behaviour in 'arith.divsi': division by zero");
  EXPECT_EQ(checkRefinement(defined, tooLong).kind, Kind::Inconclusive);
  EXPECT_EQ(checkRefinement(tooLong, defined).kind, Kind::Inconclusive);
}

TEST_F(RefinementTest, KeepsACallThatMayNotReturn) {
  if (LLVM_VERSION_MAJOR < 22)
    GTEST_SKIP() << "ub.unreachable is new in MLIR 22";
  FunctionOpInterface function = parse(R"(
    func.func private @exit(i8)
    func.func @f(%calls: index, %status: i8, %prints: index) {
      affine.for %i = 0 to %calls { func.call @exit(%status) : (i8) -> () }
      affine.for %i = 0 to %prints { vector.print %status : i8 }
      ub.unreachable
    })");
  auto compareWith = [&](ArrayRef<StringRef> after) {
    return checkRefinement(run(function, {"1", "0", "1"}),
                           run(function, after));
  };
  EXPECT_EQ(compareWith({"1", "0", "0"}).kind, Kind::OriginalUndefined);
  EXPECT_EQ(compareWith({"2", "0", "0"}).kind, Kind::OriginalUndefined);
  EXPECT_EQ(getMessage(compareWith({"0", "0", "0"})),
            "undefined behaviour in 'ub.unreachable': it was reached");
  EXPECT_EQ(getMessage(compareWith({"1", "7", "0"})),
            "effect 0 (`call @exit`), operand 0 is 7, but was 0");
}

TEST_F(RefinementTest, LetsThreadsRunInAnyOrder) {
  auto print = [&](const std::string &loop, StringRef values) {
    return run(parse("func.func @f(%t: tensor<2xi8>) {" + loop + R"( {
        %x = tensor.extract %t[%i] : tensor<2xi8>
        vector.print %x : i8
      }
      return
    })"),
               {values});
  };
  std::string threads = "scf.forall (%i) in (2)";
  std::string trips = "affine.for %i = 0 to 2";
  Outcome unordered = print(threads, "[1, 2]");
  EXPECT_EQ(checkRefinement(unordered, unordered).kind, Kind::Refines);
  EXPECT_EQ(checkRefinement(unordered, print(trips, "[1, 2]")).kind,
            Kind::Refines);
  EXPECT_EQ(checkRefinement(unordered, print(trips, "[2, 1]")).kind,
            Kind::Inconclusive);
  EXPECT_EQ(checkRefinement(unordered, print(trips, "[1, 3]")).kind,
            Kind::Differs);
  EXPECT_EQ(getMessage(checkRefinement(print(trips, "[1, 2]"), unordered)),
            "effect 1 (`print`) may come before effect 0, but did not");
  EXPECT_EQ(checkRefinement(print(trips, "1"), print(threads, "1")).kind,
            Kind::Refines);
}

} // namespace
