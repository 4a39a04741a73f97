//===- PackingTest.cpp - Packings against every pair of slots -------------===//

#include "Bufferize/Arena/Packing.h"

#include "gtest/gtest.h"

#include <random>

using namespace mlir;
using namespace mlir::kerf;

TEST(PackingTest, SlotsThatLiveTogetherAreApart) {
  for (unsigned seed = 0; seed < 200; ++seed) {
    std::mt19937 random(seed);
    auto draw = [&](unsigned count) { return unsigned(random() % count); };
    SmallVector<Slot> slots(1 + draw(60));
    for (Slot &slot : slots) {
      unsigned first = draw(40);
      slot = {{first, first + draw(1 + seed % 20)},
              draw(300),
              int64_t(1) << draw(7)};
    }
    int64_t size = pack(slots);
    ASSERT_GE(size, findPeak(slots).bytes);
    for (const Slot &slot : slots) {
      ASSERT_TRUE(slot.offset >= 0 && slot.offset + slot.size <= size);
      ASSERT_EQ(slot.offset % slot.alignment, 0);
      for (const Slot &other :
           llvm::make_range(&slot + 1, std::as_const(slots).end()))
        ASSERT_TRUE(
            std::max(slot.life.first, other.life.first) >
                std::min(slot.life.last, other.life.last) ||
            std::max(slot.offset, other.offset) >=
                std::min(slot.offset + slot.size, other.offset + other.size))
            << "seed " << seed;
    }
  }
}

// Taken in order, the first leaves a gap that is too small for the third.
TEST(PackingTest, DoesBetterThanAnAllocator) {
  SmallVector<Slot> slots{{{0, 1}, 10}, {{1, 2}, 10}, {{2, 3}, 20}};
  EXPECT_EQ(pack(slots), 30);
}
