//===- Packing.cpp - Offsets for buffers with known lives -----------------===//
//
// The best packing is NP-hard to find. One sweep with a free list gives a first
// answer at any scale. Where few lives meet, slots are then placed lowest-first
// in several orders, and those that stick out are moved to the front.
//
//===----------------------------------------------------------------------===//

#include "Packing.h"

#include <map>
#include <set>

using namespace mlir;
using namespace mlir::kerf;

/// The pairs of slots that may be compared: for each slot, and in all.
static constexpr int64_t kPairsPerSlot = 20'000, kMaxPairs = 12'000'000;
static constexpr int64_t kMaxOrders = 400;

namespace {
struct Event {
  unsigned place;
  bool isEnd;
  unsigned slot;
};

/// The gaps below the top of an arena.
class FreeList {
public:
  /// The smallest gap that is sure to fit, or else the top.
  int64_t take(int64_t size, int64_t alignment);
  void release(int64_t begin, int64_t end);

private:
  void remove(std::map<int64_t, int64_t>::iterator gap) {
    bySize.erase({gap->second - gap->first, gap->first});
    ends.erase(gap);
  }

  std::map<int64_t, int64_t> ends;
  std::set<std::pair<int64_t, int64_t>> bySize;
  int64_t top = 0;
};

using Neighbours = std::vector<SmallVector<unsigned, 0>>;
} // namespace

static int64_t alignUp(int64_t offset, int64_t alignment) {
  return (offset + alignment - 1) & -alignment;
}

int64_t FreeList::take(int64_t size, int64_t alignment) {
  auto gap = bySize.lower_bound({size, 0});
  if (gap != bySize.end() &&
      alignUp(gap->second, alignment) + size > gap->second + gap->first)
    gap = bySize.lower_bound({size + alignment - 1, 0});
  int64_t begin = gap == bySize.end() ? top : gap->second;
  int64_t offset = alignUp(begin, alignment), end = offset + size;
  if (gap == bySize.end()) {
    top = end;
  } else {
    end = begin + gap->first;
    remove(ends.find(begin));
  }
  release(offset + size, end);
  release(begin, offset);
  return offset;
}

void FreeList::release(int64_t begin, int64_t end) {
  if (begin == end)
    return;
  if (auto next = ends.find(end); next != ends.end()) {
    end = next->second;
    remove(next);
  }
  if (auto next = ends.lower_bound(begin);
      next != ends.begin() && std::prev(next)->second == begin) {
    begin = std::prev(next)->first;
    remove(std::prev(next));
  }
  if (end == top) {
    top = begin;
    return;
  }
  ends.emplace(begin, end);
  bySize.emplace(end - begin, begin);
}

/// In the order of their places. Slots without a byte have none.
static std::vector<Event> listEvents(ArrayRef<Slot> slots) {
  std::vector<Event> events;
  for (auto [number, slot] : llvm::enumerate(slots)) {
    if (slot.size == 0)
      continue;
    events.push_back({slot.life.first, false, unsigned(number)});
    events.push_back({slot.life.last, true, unsigned(number)});
  }
  llvm::sort(events, [](const Event &lhs, const Event &rhs) {
    return std::tie(lhs.place, lhs.isEnd, lhs.slot) <
           std::tie(rhs.place, rhs.isEnd, rhs.slot);
  });
  return events;
}

static Peak findPeakOf(ArrayRef<Slot> slots, ArrayRef<Event> events) {
  Peak peak;
  int64_t live = 0;
  for (const Event &event : events) {
    live += event.isEnd ? -slots[event.slot].size : slots[event.slot].size;
    if (live > peak.bytes)
      peak = {live, event.place};
  }
  return peak;
}

Peak kerf::findPeak(ArrayRef<Slot> slots) {
  return findPeakOf(slots, listEvents(slots));
}

/// Also counts the pairs of slots whose lives meet, from both sides.
static int64_t sweep(MutableArrayRef<Slot> slots, ArrayRef<Event> events,
                     int64_t &numPairs) {
  FreeList gaps;
  int64_t height = 0, numLive = 0;
  for (const Event &event : events) {
    Slot &slot = slots[event.slot];
    if (event.isEnd) {
      gaps.release(slot.offset, slot.offset + slot.size);
      --numLive;
      continue;
    }
    slot.offset = gaps.take(slot.size, slot.alignment);
    height = std::max(height, slot.offset + slot.size);
    numPairs += 2 * numLive++;
  }
  return height;
}

static Neighbours findNeighbours(size_t numSlots, ArrayRef<Event> events) {
  Neighbours neighbours(numSlots);
  SmallVector<unsigned> live;
  for (const Event &event : events) {
    if (event.isEnd) {
      llvm::erase(live, event.slot);
      continue;
    }
    neighbours[event.slot].append(live);
    for (unsigned other : live)
      neighbours[other].push_back(event.slot);
    live.push_back(event.slot);
  }
  return neighbours;
}

/// Puts each slot, in `order`, as low as those before it allow.
static int64_t stack(ArrayRef<Slot> slots, const Neighbours &neighbours,
                     ArrayRef<unsigned> order, std::vector<int64_t> &offsets) {
  offsets.assign(slots.size(), -1);
  SmallVector<std::pair<int64_t, int64_t>> taken;
  int64_t height = 0;
  for (unsigned number : order) {
    taken.clear();
    for (unsigned other : neighbours[number])
      if (offsets[other] >= 0)
        taken.emplace_back(offsets[other], offsets[other] + slots[other].size);
    llvm::sort(taken);
    const Slot &slot = slots[number];
    int64_t offset = 0;
    for (auto [begin, end] : taken) {
      if (offset + slot.size <= begin)
        break;
      offset = std::max(offset, alignUp(end, slot.alignment));
    }
    offsets[number] = offset;
    height = std::max(height, offset + slot.size);
  }
  return height;
}

int64_t kerf::pack(MutableArrayRef<Slot> slots) {
  std::vector<Event> events = listEvents(slots);
  int64_t least = findPeakOf(slots, events).bytes, numPairs = 0;
  int64_t best = sweep(slots, events, numPairs);
  auto numSlots = int64_t(slots.size());
  int64_t numOrders =
      std::min(kMaxOrders, std::min(kMaxPairs, kPairsPerSlot * numSlots) /
                               (numPairs + 16 * numSlots + 1));
  auto isCloseEnough = [&] { return best - least <= least / 200; };
  if (numOrders == 0 || isCloseEnough())
    return best;

  Neighbours neighbours = findNeighbours(slots.size(), events);
  auto order = llvm::to_vector(llvm::seq<unsigned>(numSlots));
  std::vector<int64_t> offsets;
  std::vector<double> priorities(numSlots);
  for (int64_t turn = 0; turn < numOrders && !isCloseEnough(); ++turn) {
    // Start from the largest, and half way start again from the largest areas.
    if (turn == 0 || turn == (numOrders + 1) / 2)
      for (auto [priority, slot] : llvm::zip_equal(priorities, slots))
        priority = double(slot.size) *
                   (turn == 0 ? 1 : slot.life.last - slot.life.first + 1);
    llvm::sort(order, [&](unsigned lhs, unsigned rhs) {
      return std::tie(priorities[rhs], lhs) < std::tie(priorities[lhs], rhs);
    });
    int64_t height = stack(slots, neighbours, order, offsets);
    bool isBetter = height < best;
    best = std::min(best, height);
    for (auto [slot, offset, priority] :
         llvm::zip_equal(slots, offsets, priorities)) {
      if (isBetter)
        slot.offset = offset;
      if (offset + slot.size > least + (best - least) / 2)
        priority *= 1.3;
    }
  }
  return best;
}
