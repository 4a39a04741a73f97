//===- LeewayTest.cpp - Where several results are right -------------------===//

#include "Fixture.h"
#include "kerf/Interpreter/Refinement.h"

using namespace mlir;
using namespace mlir::kerf;

namespace {

class LeewayTest : public InterpreterFixture {
protected:
  /// Runs ops that compute `%r` from `%x` and `%y`.
  Outcome compute(const std::string &body, StringRef x, StringRef y) {
    return run(parse("func.func @f(%x: f32, %y: f32) -> f32 {" + body +
                     " return %r : f32 }"),
               {x, y});
  }

  Leeway getLeeway(const std::string &body, StringRef x, StringRef y) {
    return compute(body, x, y).results[0].getElement(0).leeway;
  }

  Comparison::Kind compare(const Outcome &before, StringRef after) {
    return checkRefinement(before, compute("%r = arith.bitcast %x : f32 to f32",
                                           after, "0"))
        .kind;
  }
};

TEST_F(LeewayTest, FollowsTheSignOfAZero) {
  std::string zero = "%z = arith.maxnumf %x, %y : f32 ";
  std::string product = zero + "%r = arith.mulf %z, %x : f32";
  EXPECT_EQ(getLeeway(product, "0", "-0"), Leeway::SignOfZero);
  EXPECT_EQ(getLeeway(product, "0", "0"), Leeway::None);
  EXPECT_EQ(getLeeway(zero + "%r = arith.addf %z, %x : f32", "0", "-0"),
            Leeway::None);
  EXPECT_EQ(getLeeway(zero + "%one = arith.constant 1.0 : f32 "
                             "%r = arith.divf %one, %z : f32",
                      "0", "-0"),
            Leeway::Value);

  Outcome before =
      compute("%r = arith.mulf %x, %y fastmath<nsz> : f32", "-2", "0");
  EXPECT_EQ(compare(before, "0"), Comparison::Kind::Refines);
  EXPECT_EQ(compare(before, "1"), Comparison::Kind::Differs);
}

TEST_F(LeewayTest, ComesFromFlagsOnlyWhereTheyMatter) {
  std::string fused = "%r = arith.mulf %x, %y fastmath<contract> : f32";
  EXPECT_EQ(getLeeway(fused, "3", "5"), Leeway::None);
  EXPECT_EQ(getLeeway(fused, "0.1", "0.3"), Leeway::Value);
  EXPECT_EQ(getLeeway("%r = arith.addf %x, %y fastmath<arcp,afn,nsz> : f32",
                      "1", "2"),
            Leeway::None);
  EXPECT_EQ(getLeeway("%r = arith.divf %x, %y fastmath<arcp> : f32", "1", "3"),
            Leeway::Value);

  Outcome before =
      compute("%r = arith.addf %x, %y fastmath<reassoc> : f32", "1", "2");
  EXPECT_EQ(compare(before, "3"), Comparison::Kind::Refines);
  EXPECT_EQ(compare(before, "4"), Comparison::Kind::Inconclusive);
}

TEST_F(LeewayTest, SparesAContractionThatIsExact) {
  std::string dot = R"(
    %v = vector.from_elements %x, %y : vector<2xf32>
    %r = vector.contract {
      indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>,
                       affine_map<(k) -> ()>],
      iterator_types = ["reduction"]} %v, %v, %x
      : vector<2xf32>, vector<2xf32> into f32)";
  EXPECT_EQ(getLeeway(dot, "3", "-0.25"), Leeway::None);
  EXPECT_EQ(getLeeway(dot, "3", "0.1"), Leeway::Value);
  EXPECT_EQ(getLeeway(dot, "1", "8192"), Leeway::Value);
}

TEST_F(LeewayTest, TaintsTheRunThatItSteers) {
  Outcome before = compute(R"(
    %sum = arith.addf %x, %y fastmath<reassoc> : f32
    %less = arith.cmpf olt, %sum, %y : f32
    %r = scf.if %less -> f32 { scf.yield %x : f32 } else { scf.yield %y : f32 }
  )",
                           "1", "2");
  EXPECT_TRUE(before.isOneOfSeveral);
  EXPECT_EQ(compare(before, "1"), Comparison::Kind::Inconclusive);
}

} // namespace
