//===- CoordinatesTest.cpp - Index arithmetic, point by point -------------===//

#include "Geometry/Coordinates.h"

#include "RandomGeometry.h"
#include "gtest/gtest.h"

#include <map>

using namespace mlir;
using namespace mlir::kerf;

namespace {
struct CoordinatesTest : testing::Test, RandomGeometry {
  CoordinatesTest() : RandomGeometry(1) {}

  /// `check` returns whether there was an answer to check, as there often must
  /// be.
  void repeat(function_ref<bool(bool symbolic)> check) {
    int answers = 0;
    for (int turn = 0; turn < 5000 && !HasFailure(); ++turn)
      answers += check(turn % 2);
    EXPECT_GT(answers, 100);
  }

  /// The row-major numbers of the positions of `box`, in order.
  Point numbersOf(BoxRef box, ArrayRef<SymInt> shape) const {
    Point numbers{0};
    for (auto [span, extent] : llvm::zip_equal(box, shape))
      for (int64_t outer : std::exchange(numbers, {}))
        for (int64_t position : positionsOf(span))
          numbers.push_back(outer * valueOf(extent) + position);
    return numbers;
  }

  /// The positions of `outer` that `inner` selects.
  Point select(Span outer, Span inner) const {
    Point positions = positionsOf(inner);
    for (int64_t &position : positions)
      position = valueOf(outer.offset) + position * valueOf(outer.stride);
    return positions;
  }

  Point keepWithin(Span span, Span window) const {
    Point kept = positionsOf(span), allowed = positionsOf(window);
    llvm::erase_if(
        kept, [&](int64_t at) { return !llvm::is_contained(allowed, at); });
    return kept;
  }
};
} // namespace

TEST_F(CoordinatesTest, Flatten) {
  repeat([&](bool symbolic) {
    Box box = pickBox(2, symbolic);
    Shape shape{12, pick(0, 1) ? box[1].size : pick(1, 12)};
    std::optional<Span> flat = flatten(box, shape);
    if (flat)
      forEachAssignment(
          [&] { EXPECT_EQ(positionsOf(*flat), numbersOf(box, shape)); });
    return flat.has_value();
  });
}

TEST_F(CoordinatesTest, Split) {
  repeat([&](bool symbolic) {
    Span flat = pickSpan(symbolic);
    Shape shape{pick(2, 6), pick(1, 4)};
    std::optional<Box> box = split(flat, shape);
    if (box)
      forEachAssignment([&] {
        if (valueOf(flat.size) <= 0 ||
            !isSpanInBounds(flat, shape[0] * shape[1]))
          return;
        EXPECT_EQ(numbersOf(*box, shape), positionsOf(flat));
        EXPECT_TRUE(isSpanInBounds((*box)[0], shape[0]) &&
                    isSpanInBounds((*box)[1], shape[1]));
      });
    return box.has_value();
  });
}

TEST_F(CoordinatesTest, ListPositions) {
  repeat([&](bool symbolic) {
    Box box = pickBox(2, symbolic);
    auto listed = listPositions(box, {9, 10}, 12);
    if (listed) {
      EXPECT_EQ(Point(listed->begin(), listed->end()), numbersOf(box, {9, 10}));
      EXPECT_LE(listed->size(), 12U);
    }
    return listed.has_value();
  });
}

TEST_F(CoordinatesTest, Intersect) {
  repeat([&](bool symbolic) {
    Span first = pickSpan(symbolic), second = pickSpan(symbolic);
    second.stride = 1;
    std::optional<Intersection> common = intersect(first, second);
    if (common)
      forEachAssignment([&] {
        EXPECT_EQ(select(first, common->inFirst[0]), keepWithin(first, second));
        EXPECT_EQ(select(second, common->inSecond[0]),
                  keepWithin(first, second));
      });
    return common.has_value();
  });
}

TEST_F(CoordinatesTest, Trim) {
  repeat([&](bool symbolic) {
    Span span = pickSpan(symbolic), window = pickSpan(symbolic);
    window.stride = 1;
    Span kept = trim(span, window)[0];
    bool isWhole = kept.size == span.size;
    forEachAssignment([&] {
      EXPECT_EQ(select(span, kept),
                isWhole ? positionsOf(span) : keepWithin(span, window));
    });
    return !isWhole;
  });
}

TEST_F(CoordinatesTest, BoundedHull) {
  repeat([&](bool symbolic) {
    Box first = pickBox(1, symbolic), second = pickBox(1, symbolic);
    Span hull = getBoundedHull({first, second}, {10})[0];
    forEachAssignment([&] {
      EXPECT_TRUE(isSpanInBounds(hull, 10));
      for (Span span : {first[0], second[0]})
        EXPECT_TRUE(!isSpanInBounds(span, 10) ||
                    keepWithin(span, hull) == positionsOf(span));
    });
    return hull.size != 10;
  });
}

TEST_F(CoordinatesTest, DistinctPositions) {
  repeat([&](bool symbolic) {
    Span span = pickSpan(symbolic);
    bool isDistinct = hasDistinctPositions(span);
    if (isDistinct)
      forEachAssignment(
          [&] { EXPECT_EQ(pointsOf(span).size(), positionsOf(span).size()); });
    return isDistinct;
  });
}

TEST_F(CoordinatesTest, MovesClear) {
  repeat([&](bool) {
    Span span = pickSpan(/*symbolic=*/true);
    span.offset = span.offset + pick(-4, 4) * x;
    if (!movesClear(span, x.getTerms()[0].atom,
                    [&](const Atom *atom) { return atom->value == n; }))
      return false;
    // For each value of `n`, each position belongs to one value of `x`.
    std::map<std::pair<int64_t, int64_t>, int64_t> owners;
    forEachAssignment([&] {
      for (int64_t position : positionsOf(span))
        EXPECT_EQ(owners.try_emplace({valueOf(n), position}, valueOf(x))
                      .first->second,
                  valueOf(x));
    });
    return true;
  });
}
