//===- BoxTest.cpp - Relations of boxes against enumerated points ---------===//

#include "RandomGeometry.h"
#include "kerf/Geometry/BoxIndex.h"

#include <gtest/gtest.h>

using namespace mlir;
using namespace mlir::kerf;

namespace {

/// Runs each test on constant boxes and on symbolic ones.
class BoxTest : public testing::TestWithParam<bool> {
protected:
  static constexpr int kRounds = 3000;

  Span span() { return random.pickSpan(GetParam()); }
  Box box(unsigned rank) { return random.pickBox(rank, GetParam()); }

  void forEachCase(function_ref<void()> check) {
    GetParam() ? random.forEachAssignment(check) : check();
  }

  /// Checks `answer` against the enumerated truth, and counts it.
  void check(Truth answer, function_ref<bool()> truth) {
    ++counts[size_t(answer)];
    if (answer != Truth::Unknown)
      forEachCase([&] { ASSERT_EQ(answer == Truth::Yes, truth()); });
  }

  /// A relation that always says "unknown" must not pass.
  void expectDecided(int undecidedConstants = 0) {
    EXPECT_GT(counts[size_t(Truth::Yes)], 0);
    EXPECT_GT(counts[size_t(Truth::No)], 0);
    EXPECT_LE(counts[size_t(Truth::Unknown)],
              GetParam() ? kRounds : undecidedConstants);
  }

  RandomGeometry random{1};
  std::array<int, 3> counts{};
};

} // namespace

static bool overlap(const std::set<Point> &lhs, const std::set<Point> &rhs) {
  return llvm::any_of(lhs, [&](const Point &at) { return rhs.count(at); });
}

TEST_P(BoxTest, Empty) {
  for (int i = 0; i < kRounds; ++i) {
    Box a = box(i % 3);
    check(isEmpty(a), [&] { return random.pointsOf(a).empty(); });
  }
  expectDecided();
}

TEST_P(BoxTest, InBounds) {
  for (int i = 0; i < kRounds; ++i) {
    Span a = span();
    SymInt extent = span().size + random.pick(0, 8);
    check(isInBounds(a, extent),
          [&] { return random.isSpanInBounds(a, extent); });

    Facts facts;
    assumeInBounds(a, extent, facts);
    forEachCase([&] {
      for (SymInt assumed : facts.getAssumptions())
        ASSERT_TRUE(!random.isSpanInBounds(a, extent) ||
                    random.valueOf(assumed) >= 0);
    });
  }
  expectDecided();
}

TEST_P(BoxTest, Same) {
  for (int i = 0; i < kRounds; ++i) {
    Span a = span(), b = span();
    if (i % 2)
      b = {a.offset, a.size, b.stride};
    check(isSame(a, b), [&] {
      return random.positionsOf(a) == random.positionsOf(b) &&
             random.valueOf(a.offset) == random.valueOf(b.offset);
    });
  }
  expectDecided();
}

TEST_P(BoxTest, Disjoint) {
  for (int i = 0; i < kRounds; ++i) {
    Box a = box(i % 3), b = box(i % 3);
    check(isDisjoint(a, b),
          [&] { return !overlap(random.pointsOf(a), random.pointsOf(b)); });
  }
  expectDecided();
}

TEST_P(BoxTest, Contains) {
  for (int i = 0; i < kRounds; ++i) {
    Box a = box(i % 3), b = box(i % 3);
    check(contains(a, b), [&] {
      return llvm::includes(random.pointsOf(a), random.pointsOf(b));
    });
  }
  expectDecided();
}

TEST_P(BoxTest, Covers) {
  for (int i = 0; i < kRounds; ++i) {
    Box target = box(1 + i % 2);
    std::vector<Box> pieces(random.pick(1, 6));
    for (Box &piece : pieces)
      piece = box(target.size());
    check(covers(SmallVector<BoxRef>(pieces.begin(), pieces.end()), target),
          [&] {
            std::set<Point> all;
            for (const Box &piece : pieces)
              all.merge(random.pointsOf(piece));
            return llvm::includes(all, random.pointsOf(target));
          });
  }
  expectDecided(/*undecidedConstants=*/kRounds / 100);
}

TEST_P(BoxTest, LocateUndoesCompose) {
  int located = 0;
  for (int i = 0; i < kRounds; ++i) {
    Span outer = span(), inner = span();
    if (i % 2)
      inner = compose(outer, {random.pick(0, 2), inner.size, inner.stride});
    std::optional<Span> relative = locate(outer, inner);
    if (!relative)
      continue;
    ++located;
    forEachCase([&] {
      ASSERT_TRUE(random.isSpanInBounds(*relative, outer.size));
      Point selected, available = random.positionsOf(outer);
      for (int64_t index : random.positionsOf(*relative))
        selected.push_back(available[index]);
      ASSERT_EQ(selected, random.positionsOf(inner));
      ASSERT_EQ(selected, random.positionsOf(compose(outer, *relative)));
    });
  }
  EXPECT_GT(located, kRounds / 50);
}

TEST_P(BoxTest, Clip) {
  int clipped = 0;
  for (int i = 0; i < kRounds; ++i) {
    Span a = span(), range = span();
    SymInt begin = range.offset, end = begin + range.size;
    std::optional<Span> inside = clip(a, begin, end);
    if (!inside)
      continue;
    ++clipped;
    forEachCase([&] {
      ASSERT_TRUE(random.isSpanInBounds(*inside, a.size));
      Point expected = random.positionsOf(a);
      llvm::erase_if(expected, [&](int64_t at) {
        return at < random.valueOf(begin) || at >= random.valueOf(end);
      });
      ASSERT_EQ(random.positionsOf(compose(a, *inside)), expected);
    });
  }
  EXPECT_GT(clipped, kRounds / 10);
}

TEST_P(BoxTest, HullAndJoin) {
  int hulls = 0, joins = 0;
  for (int i = 0; i < kRounds; ++i) {
    Span a = span(), b = span();
    if (i % 2)
      b.offset = a.at(a.size);
    std::optional<Span> hull = getHull(a, b);
    std::optional<Box> joined = join(a, b, 0);
    hulls += hull.has_value();
    joins += joined.has_value();
    forEachCase([&] {
      Point both = random.positionsOf(a);
      llvm::append_range(both, random.positionsOf(b));
      ASSERT_TRUE(!joined || random.positionsOf(joined->front()) == both);
      for (int64_t at : both)
        ASSERT_TRUE(!hull || random.pointsOf(*hull).count({at}));
    });
  }
  EXPECT_GT(hulls, kRounds / 10);
  EXPECT_GT(joins, kRounds / 20);
}

TEST_P(BoxTest, IndexVisitsWhatMayOverlap) {
  auto scatteredBox = [&](unsigned rank) {
    Box result = box(rank);
    for (Span &each : result)
      each.offset = each.offset + random.pick(-20, 20);
    return result;
  };
  for (int round = 0; round < 12; ++round) {
    unsigned rank = round % 3;
    BoxIndex index(rank);
    for (int i = 0; i < 20; ++i) {
      index.truncate(index.size() - random.pick(0, index.size() / 8));
      for (int added = 0; added < 8; ++added)
        index.append(scatteredBox(rank));
      Box query = scatteredBox(rank);
      unsigned end = random.pick(0, index.size());
      std::vector<unsigned> visited;
      ASSERT_EQ(0U, index.visitOverlapping(query, end, {}, [&](unsigned at) {
        visited.push_back(at);
        return true;
      }));
      ASSERT_TRUE(llvm::is_sorted(visited, std::greater()));
      ASSERT_TRUE(visited.empty() || visited.front() < end);
      for (unsigned at = 0; at < end; ++at) {
        if (llvm::is_contained(visited, at))
          continue;
        forEachCase([&] {
          ASSERT_FALSE(
              overlap(random.pointsOf(index[at]), random.pointsOf(query)));
        });
      }
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Symbolic, BoxTest, testing::Bool());

TEST(BoxIndexTest, FindsAnOldBoxAmongManyThatDifferByConstants) {
  SymContext context;
  SymInt base = context.createSymbol();
  BoxIndex index(1);
  for (int64_t i = 0; i < 5000; ++i)
    index.append(Span{base + i, 4, 5000});
  EXPECT_EQ(8U, index.visitOverlapping(Span{base + 5007}, index.size(), {},
                                       [](unsigned) { return false; }));
}

TEST(CoversTest, ManyRowsAndSymbolicHalves) {
  SymContext context;
  SymInt n = context.createSymbol(0), k = context.createSymbol();
  std::vector<Box> rows(500);
  for (int64_t i = 0; i < 500; ++i)
    rows[i] = {{i * 7 % 500}, {0, n}};
  SmallVector<BoxRef> pieces(rows.begin(), rows.end());
  EXPECT_EQ(Truth::Yes, covers(pieces, getWholeBox({500, n})));
  EXPECT_NE(Truth::Yes, covers(pieces, getWholeBox({501, n})));
  Span front{0, k}, back{k, n - k};
  EXPECT_EQ(Truth::Yes, covers({front, back}, Span{0, n}));
}
