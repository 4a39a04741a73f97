//===- SolveTest.cpp - Conditions against enumerated points ---------------===//

#include "kerf/Geometry/Solve.h"

#include "RandomGeometry.h"
#include "gtest/gtest.h"

using namespace mlir;
using namespace mlir::kerf;

static bool holds(const Condition &condition, RandomGeometry &random) {
  auto partHolds = [&](const Condition &part) { return holds(part, random); };
  if (condition.getKind() == Condition::Kind::NonNegative)
    return random.valueOf(condition.getValue()) >= 0;
  return condition.getKind() == Condition::Kind::All
             ? llvm::all_of(condition.getParts(), partHolds)
             : llvm::any_of(condition.getParts(), partHolds);
}

static Condition pickCondition(RandomGeometry &random, unsigned depth = 2) {
  if (depth == 0) {
    SymInt lhs = random.pickSpan(true).getLast();
    return Condition::atMost(lhs, random.pickSpan(true).offset);
  }
  Condition first = pickCondition(random, depth - 1);
  Condition second = pickCondition(random, depth - 1);
  return random.pick(0, 2) ? first & !second : first | second;
}

static const Atom *getSymbol(SymInt value) {
  return value.getTerms().front().atom;
}

TEST(Solve, DecidesBoundedConditions) {
  for (unsigned seed = 0; seed < 1000; ++seed) {
    RandomGeometry random(seed);
    Condition goal = pickCondition(random);
    bool isPossible = false;
    random.forEachAssignment([&] { isPossible |= holds(goal, random); });
    Model model;
    ASSERT_EQ(solve(goal, Condition(), &model),
              isPossible ? Truth::Yes : Truth::No)
        << seed;
    Substitution values([&](const Atom *each) { return model.lookup(each); });
    ASSERT_EQ(values(goal).isTrue(), isPossible) << seed;
  }
}

TEST(Solve, LeavesBoundsIsExact) {
  for (unsigned seed = 0; seed < 1000; ++seed) {
    RandomGeometry random(seed);
    Span span = random.pickSpan(true);
    span.size = span.size - random.pick(0, 1);
    SymInt extent = random.n + random.pick(0, 6);
    Condition leaves = leavesBounds(span, extent);
    random.forEachAssignment([&] {
      ASSERT_NE(holds(leaves, random), random.isSpanInBounds(span, extent))
          << seed;
    });
  }
}

TEST(Solve, MeetingsAreCommonPoints) {
  for (unsigned seed = 0; seed < 1000; ++seed) {
    RandomGeometry random(seed);
    Box lhs = random.pickBox(1 + seed % 2, false);
    Box rhs = random.pickBox(lhs.size(), false);
    std::set<Point> common, others = random.pointsOf(rhs);
    for (const Point &at : random.pointsOf(lhs))
      if (others.count(at))
        common.insert(at);
    Meeting meeting = getMeeting(lhs, rhs, random.context);
    std::optional<Model> model =
        findWitness(Condition(), meeting.indices, meeting.condition);
    ASSERT_EQ(model.has_value(), !common.empty()) << seed;
    if (!model)
      continue;
    Valuation valuation(*model);
    Point position;
    for (SymInt coordinate : meeting.position)
      position.push_back(valuation(coordinate).value());
    ASSERT_TRUE(common.count(position)) << seed;
  }
}

TEST(Solve, AWitnessMeansThatEveryValueHasAChoice) {
  unsigned numTrue = 0, numFound = 0;
  for (unsigned seed = 0; seed < 500; ++seed) {
    RandomGeometry random(seed);
    Condition goal = pickCondition(random);
    std::set<int64_t> served;
    random.forEachAssignment([&] {
      if (holds(goal, random))
        served.insert(random.valueOf(random.x));
    });
    bool isFound =
        findWitness(Condition(), getSymbol(random.n), goal).has_value();
    ASSERT_TRUE(!isFound || served.size() == 6) << seed;
    numTrue += served.size() == 6;
    numFound += isFound;
  }
  EXPECT_GT(numTrue, 50U);
  EXPECT_GT(numFound, numTrue * 3 / 4);
}

TEST(Solve, TheUnknownValueProvesNothing) {
  Condition vague = Condition::nonNegative(SymInt::unknown());
  EXPECT_EQ(solve(vague), Truth::Unknown);
  EXPECT_EQ(solve(!vague), Truth::Unknown);
  EXPECT_FALSE(findWitness(Condition(), {}, vague));
}
