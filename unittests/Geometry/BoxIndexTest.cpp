//===- BoxIndexTest.cpp - Searches among boxes at symbolic offsets --------===//

#include "kerf/Geometry/BoxIndex.h"

#include "RandomGeometry.h"

#include <gtest/gtest.h>

using namespace mlir;
using namespace mlir::kerf;

/// What a complete search visits.
static std::vector<unsigned> findAll(BoxIndex &index, BoxRef box, unsigned end,
                                     const Facts &facts = {}) {
  std::vector<unsigned> visited;
  EXPECT_EQ(0U, index.visitOverlapping(box, end, facts, [&](unsigned at) {
    visited.push_back(at);
    return true;
  }));
  return visited;
}

/// Each box must be found alone, in this order and in the opposite one.
static void expectEachIsFoundAlone(std::vector<Box> boxes,
                                   BoxIndex::Sizes sizes = {}) {
  for (int pass = 0; pass < 2; ++pass) {
    BoxIndex index(boxes.front().size(), sizes);
    for (const Box &box : boxes)
      index.append(box);
    for (unsigned i = 0; i < boxes.size(); i += 7)
      ASSERT_EQ(findAll(index, boxes[i], index.size()), std::vector{i});
    std::reverse(boxes.begin(), boxes.end());
  }
}

TEST(BoxIndexTest, RowsAtUnrelatedPositions) {
  SymContext context;
  SymInt base = context.createSymbol();
  std::vector<Box> boxes(2000);
  for (int64_t i = 0; i < 2000; ++i)
    boxes[i] = {{base + i * 7 % 2000}, {context.createSymbol(), 4}};
  expectEachIsFoundAlone(boxes);
}

TEST(BoxIndexTest, ClampedTilesInAnyOrder) {
  SymContext context;
  SymInt whole = context.createSymbol(0);
  std::vector<Box> boxes;
  for (int64_t i = 0; i < 2000; ++i) {
    int64_t offset = i * 7 % 2000 * 4;
    boxes.push_back({{offset, minOf({4, whole - offset})}});
  }
  expectEachIsFoundAlone(boxes);
}

TEST(BoxIndexTest, MultiplesOfASymbolicSize) {
  SymContext context;
  SymInt size = context.createSymbol();
  std::vector<Box> boxes(2000);
  for (int64_t i = 0; i < 2000; ++i)
    boxes[i] = {{0, 8}, {size * i, size}};
  expectEachIsFoundAlone(boxes);
}

TEST(BoxIndexTest, RunningSums) {
  for (auto sizes : {BoxIndex::Sizes::Any, BoxIndex::Sizes::NonNegative}) {
    SymContext context;
    std::vector<Box> boxes;
    for (SymInt offset = 0; boxes.size() < 2000;) {
      SymInt size = context.createSymbol(
          sizes == BoxIndex::Sizes::Any ? 0 : SymInt::unknown());
      boxes.push_back({{offset, size}});
      offset = offset + size;
      if (offset.getTerms().size() > 8)
        offset = context.abbreviate(offset);
    }
    expectEachIsFoundAlone(boxes, sizes);
  }
}

TEST(BoxIndexTest, RunsSkipNothingThatOverlaps) {
  RandomGeometry random(3);
  SymInt x = random.x, n = random.n;
  const SymInt steps[] = {n, x, -x, -n, n + 1, x + 2, 2, minOf({n, 2}), x * n};
  size_t numSkipped = 0;
  for (int round = 0; round < 60; ++round) {
    BoxIndex index(1);
    SymInt offset = 0, step = 0, size = 0;
    for (int i = 0; i < 60; ++i) {
      if (i == 0 || random.pick(0, 15) == 0) {
        index.truncate(index.size() - random.pick(0, index.size() / 8));
        step = steps[random.pick(0, 8)];
        size = random.pick(0, 1) ? step : steps[random.pick(0, 8)];
      }
      index.append(Span{offset, size, random.pick(0, 15) ? 1 : -2});
      offset = offset + step;
      if (random.pick(0, 7) == 0)
        offset = random.context.abbreviate(offset);
      if (index.size() < 20)
        continue;

      Span query = index[random.pick(0, index.size() - 1)].front();
      query.offset = query.offset + random.pick(-1, 1);
      std::vector<unsigned> visited = findAll(index, query, index.size());
      numSkipped += index.size() - visited.size();
      random.forEachAssignment([&] {
        Point sought = random.positionsOf(query);
        for (unsigned at = 0; at < index.size(); ++at)
          if (!llvm::is_contained(visited, at))
            for (int64_t position : random.positionsOf(index[at].front()))
              ASSERT_FALSE(llvm::is_contained(sought, position));
      });
    }
  }
  EXPECT_GT(numSkipped, 10000U);
}
