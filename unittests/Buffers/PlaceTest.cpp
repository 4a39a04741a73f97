//===- PlaceTest.cpp - Places against their enumerated elements -----------===//

#include "Buffers/Place.h"

#include "llvm/ADT/Sequence.h"
#include "gtest/gtest.h"

#include <random>

using namespace mlir;
using namespace mlir::kerf;

namespace {
/// A place, and the offset of each of its elements in row-major order.
struct View {
  const Place *place;
  SmallVector<int64_t> shape, elements;
};

// NOLINTNEXTLINE(bugprone-random-generator-seed): runs must repeat.
struct PlaceTest : testing::Test {
  int64_t draw(int64_t count) { return int64_t(random() % uint64_t(count)); }
  View createBuffer();
  View slice(const View &whole);
  View reshape(const View &source);

  std::mt19937 random;
  Places places;
};
} // namespace

static Shape getShape(ArrayRef<int64_t> sizes) {
  return Shape(sizes.begin(), sizes.end());
}

View PlaceTest::createBuffer() {
  SmallVector<int64_t> shape = {4, 1 + draw(2), 6};
  Buffer &buffer =
      places.createBuffer(Buffer::Kind::Temporary, getShape(shape), 0, {});
  return {buffer.whole, shape,
          llvm::to_vector(llvm::seq(shape[0] * shape[1] * shape[2]))};
}

View PlaceTest::slice(const View &whole) {
  Box box;
  SmallVector<int64_t> shape, positions = {0};
  for (int64_t extent : whole.shape) {
    int64_t offset = 0, size = extent, stride = 1;
    if (draw(2)) {
      offset = draw(extent);
      stride = draw(4) - 1;
      int64_t room = stride < 0 ? offset : extent - 1 - offset;
      size = 1 + draw(stride ? room / std::abs(stride) + 1 : 2);
    }
    box.push_back({offset, size, stride});
    shape.push_back(size);
    SmallVector<int64_t> finer;
    for (int64_t outer : positions)
      for (int64_t index = 0; index < size; ++index)
        finer.push_back(outer * extent + offset + index * stride);
    positions = std::move(finer);
  }
  for (int64_t &position : positions)
    position = whole.elements[position];
  return {places.getSlice(whole.place, box), shape, positions};
}

View PlaceTest::reshape(const View &source) {
  auto rest = int64_t(source.elements.size());
  SmallVector<int64_t> shape;
  for (int64_t count = draw(3); count > 0; --count) {
    int64_t size = 1 + draw(4);
    shape.push_back(rest % size ? 1 : size);
    rest /= shape.back();
  }
  shape.push_back(rest);
  return {places.getReshape(source.place, getShape(shape)), shape,
          source.elements};
}

TEST_F(PlaceTest, RelationsHoldForEveryElement) {
  unsigned numSame = 0, numDisjoint = 0, numContained = 0;
  for (unsigned round = 0; round < 200; ++round) {
    SmallVector<View, 0> views = {createBuffer()};
    while (views.size() < 16) {
      const View &parent = views[draw(int64_t(views.size()))];
      views.push_back(draw(3) ? slice(parent) : reshape(parent));
    }
    for (const View &lhs : views) {
      DenseSet<int64_t> elements(llvm::from_range, lhs.elements);
      auto isInLhs = [&](int64_t each) { return elements.contains(each); };
      ASSERT_TRUE(!lhs.place->isInjective ||
                  elements.size() == lhs.elements.size());
      for (const View &rhs : views) {
        if (&lhs == &rhs)
          continue;
        if (isSame(lhs.place, rhs.place)) {
          ASSERT_EQ(lhs.elements, rhs.elements) << "in round " << round;
          ++numSame;
        }
        if (areDisjoint(lhs.place, rhs.place)) {
          ASSERT_TRUE(llvm::none_of(rhs.elements, isInLhs)) << round;
          ++numDisjoint;
        }
        if (contains(lhs.place, rhs.place)) {
          ASSERT_TRUE(llvm::all_of(rhs.elements, isInLhs)) << round;
          ++numContained;
        }
      }
    }
  }
  EXPECT_GT(std::min({numSame, numDisjoint, numContained}), 2000u);
}

TEST_F(PlaceTest, UnknownPositionsStayInTheirSlices) {
  SymContext symbols;
  SymInt row = symbols.createSymbol();
  const Place *whole = createBuffer().place;
  SymInt middle = whole->shape[1];
  auto getRowOfHalf = [&](int64_t start) {
    const Place *half =
        places.getSlice(whole, {{start, 2, 1}, {0, middle, 1}, {0, 6, 1}});
    return places.getSlice(
        half, {{start ? row : SymInt(1), 1, 1}, {0, middle, 1}, {0, 6, 1}});
  };
  EXPECT_TRUE(areDisjoint(getRowOfHalf(0), getRowOfHalf(2)));
  EXPECT_FALSE(areDisjoint(getRowOfHalf(0), getRowOfHalf(1)));
}
