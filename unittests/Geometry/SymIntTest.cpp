//===- SymIntTest.cpp - Normal forms and proofs against evaluation --------===//

#include "RandomGeometry.h"
#include "kerf/Geometry/IntegerSystem.h"
#include "llvm/Support/MathExtras.h"

#include <gtest/gtest.h>

using namespace mlir;
using namespace mlir::kerf;

namespace {

/// A random expression, as a normal form and as plain arithmetic.
struct Expression {
  SymInt form;
  std::function<int64_t()> compute;
};

} // namespace

static Expression pickExpression(RandomGeometry &random, int depth) {
  if (depth == 0) {
    const SymInt leaves[] = {random.x, random.n, random.pick(-5, 5)};
    SymInt leaf = leaves[random.pick(0, 2)];
    return {leaf, [leaf, &random] { return random.valueOf(leaf); }};
  }
  Expression lhs = pickExpression(random, depth - 1);
  Expression rhs = pickExpression(random, int(random.pick(0, depth - 1)));
  SymInt a = lhs.form, b = rhs.form;
  auto f = lhs.compute, g = rhs.compute;
  int64_t k = random.pick(1, 4);
  switch (random.pick(0, 7)) {
  case 0:
    return {a + b, [=] { return f() + g(); }};
  case 1:
    return {a - b, [=] { return f() - g(); }};
  case 2:
    return {a * b, [=] { return f() * g(); }};
  case 3:
    return {minOf({a, b}), [=] { return std::min(f(), g()); }};
  case 4:
    return {maxOf({a, b}), [=] { return std::max(f(), g()); }};
  case 5:
    return {floorDiv(a, k), [=] { return llvm::divideFloorSigned(f(), k); }};
  case 6:
    return {ceilDiv(a, k), [=] { return llvm::divideCeilSigned(f(), k); }};
  default:
    return {floorMod(a, k), [=] { return llvm::mod(f(), k); }};
  }
}

TEST(SymIntTest, NormalFormsKeepTheValue) {
  RandomGeometry random(1);
  int known = 0;
  for (int i = 0; i < 3000; ++i) {
    Expression e = pickExpression(random, 1 + i % 4);
    if (!e.form.isKnown())
      continue;
    ++known;
    random.forEachAssignment(
        [&] { ASSERT_EQ(random.valueOf(e.form), e.compute()); });
  }
  EXPECT_GT(known, 2900);
}

TEST(SymIntTest, ProofsAndModelsAreRight) {
  RandomGeometry random(2);
  int proved = 0, models = 0, contradictions = 0;
  for (int i = 0; i < 2000; ++i) {
    Expression given = pickExpression(random, i % 3);
    Expression goal = pickExpression(random, 1 + i % 3);
    if (given.form.isConstant())
      continue;
    bool holds = true;
    random.forEachAssignment(
        [&] { holds &= given.compute() < 0 || goal.compute() >= 0; });
    Facts facts;
    facts.assumeNonNegative(given.form);
    if (facts.provesNonNegative(goal.form)) {
      ++proved;
      ASSERT_TRUE(holds);
    }
    IntegerSystem system(facts);
    system.requireNonNegative(-goal.form - 1);
    IntegerSystem::Model model;
    Truth fails = system.isSatisfiable(&model);
    ASSERT_NE(fails, holds ? Truth::Yes : Truth::No);
    contradictions += fails == Truth::No;
    if (fails == Truth::Yes) {
      ++models;
      ASSERT_LT(evaluate(goal.form,
                         [&](const Atom *atom) { return model.lookup(atom); }),
                0);
    }
  }
  EXPECT_GT(std::min({proved, models, contradictions}), 200);
}

TEST(SymIntTest, EqualValuesShareAForm) {
  SymContext context;
  SymInt i = context.createSymbol(), n = context.createSymbol();
  EXPECT_TRUE(minOf({i + 4, n}) - i == minOf({n - i, 4}));
  EXPECT_TRUE(floorDiv(8 * i + 5, 4) == 2 * i + 1);
  EXPECT_TRUE((i + 1) * (n - 1) == i * n + n - i - 1);
  EXPECT_TRUE(divideExactly(i * n + 2 * n, n) == i + 2);
  EXPECT_FALSE(divideExactly(i * n + 2, n).isKnown());
}

TEST(SymIntTest, OverflowGivesUp) {
  SymContext context;
  SymInt i = context.createSymbol();
  EXPECT_FALSE((SymInt(INT64_MAX) + 1).isKnown());
  EXPECT_FALSE((i * INT64_MAX * 2).isKnown());
  EXPECT_FALSE((-SymInt(INT64_MIN)).isKnown());
  EXPECT_FALSE(SymInt::unknown() == SymInt::unknown());
  EXPECT_FALSE((SymInt::unknown() * 0).isKnown());
  EXPECT_FALSE(Facts().provesAtMost(INT64_MAX, -2));
}
