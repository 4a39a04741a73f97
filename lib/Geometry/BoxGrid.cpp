//===- BoxGrid.cpp - A hashed grid over a list of boxes -------------------===//

#include "BoxGrid.h"

#include "Estimates.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Support/MathExtras.h"

#include <algorithm>

using namespace mlir;
using namespace mlir::kerf;

static constexpr unsigned kMaxGroups = 64;
static constexpr int64_t kMaxCells = 256;

namespace {
/// The positions that a span may have, as constants beside the terms of its
/// offset.
struct Progression {
  int64_t low, high, step, count;

  static std::optional<Progression> get(Span span) {
    // Small enough for the grid's arithmetic not to overflow.
    constexpr int64_t kLimit = int64_t(1) << 60;
    int64_t count = getRange(span.size).max;
    if (count < 1 || count > kLimit)
      return std::nullopt;
    SymInt reach = span.stride * (count - 1);
    if (!reach.isConstant() || std::abs(reach.getAddend()) > kLimit ||
        span.offset.getAddend() > kLimit || span.offset.getAddend() < -kLimit)
      return std::nullopt;
    int64_t first = span.offset.getAddend(), last = first + reach.getAddend();
    if (first == last)
      return Progression{first, first, 1, 1};
    return Progression{std::min(first, last), std::max(first, last),
                       std::abs(span.stride.getAddend()), count};
  }
};

/// How a group divides one dimension. A position is split into a residue and a
/// quotient by `step`, and 2^shift quotients make a cell. With step 0 the
/// dimension is not divided.
struct Axis {
  SymInt terms;
  int64_t step = 0;
  unsigned shift = 0;

  static Axis get(Span span) {
    std::optional<Progression> line = Progression::get(span);
    if (!line)
      return {};
    return {span.offset - span.offset.getAddend(), line->step,
            llvm::Log2_64_Ceil(line->count)};
  }
  int64_t getCell(int64_t position, int64_t slack = 0) const {
    return (llvm::divideFloorSigned(position, step) - slack) >> shift;
  }
  bool operator==(const Axis &other) const {
    return terms == other.terms && step == other.step && shift == other.shift;
  }
};
} // namespace

/// An inclusive range of integers; empty at first.
struct BoxIndex::Grid::Interval {
  int64_t min = INT64_MAX, max = INT64_MIN;

  void include(int64_t value) {
    min = std::min(min, value);
    max = std::max(max, value);
  }
  void narrowTo(int64_t low, int64_t high) {
    min = std::max(min, low);
    max = std::min(max, high);
  }
};

struct BoxIndex::Grid::Group {
  SmallVector<Axis, 2> axes;
  /// The residues and the cells in use, for each dimension in turn.
  SmallVector<Interval, 4> used;
  SmallVector<unsigned, 0> members;

  /// Whether its cells are those of `wanted`, but up to 16 times as large.
  bool hasRoomFor(ArrayRef<Axis> wanted) const {
    unsigned excess = 0;
    for (auto [own, axis] : llvm::zip_equal(axes, wanted)) {
      if (own.terms != axis.terms || own.step != axis.step ||
          own.shift < axis.shift)
        return false;
      excess += own.shift - axis.shift;
    }
    return excess <= 4;
  }
};

static uint64_t mix(uint64_t key, int64_t coordinate) {
  key = (key ^ uint64_t(coordinate)) * 0x9E3779B97F4A7C15;
  // The top bit stays clear, for the keys that DenseMap reserves.
  return (key ^ (key >> 29)) & INT64_MAX;
}

BoxIndex::Grid::Grid() = default;
BoxIndex::Grid::~Grid() = default;

bool BoxIndex::Grid::isRare(SymInt terms, unsigned dim) const {
  return terms != 0 && llvm::count_if(groups, [&](const Group &group) {
                         return group.axes[dim].terms == terms;
                       }) < kMaxGroups / 8;
}

void BoxIndex::Grid::append(BoxRef box) {
  auto axes = llvm::map_to_vector<2>(box, Axis::get);
  auto findGroup = [&] {
    return llvm::find_if(groups,
                         [&](const Group &each) { return each.axes == axes; });
  };
  auto group = findGroup();
  // A search looks into every group, so past the first few, a box makes do
  // with cells that are somewhat too large.
  if (group == groups.end() && groups.size() >= kMaxGroups / 8)
    group = llvm::find_if(
        groups, [&](const Group &each) { return each.hasRoomFor(axes); });
  // With too many groups, first give up the dimensions that tell them apart.
  if (group == groups.end() && groups.size() >= kMaxGroups) {
    for (unsigned d = 0; d < axes.size(); ++d)
      if (isRare(axes[d].terms, d))
        axes[d] = Axis();
    group = findGroup();
  }
  if (group == groups.end() && groups.size() >= 2 * size_t(kMaxGroups)) {
    axes.assign(box.size(), Axis());
    group = findGroup();
  }
  if (group == groups.end())
    group = groups.insert(
        groups.end(),
        Group{axes, SmallVector<Interval, 4>(2 * box.size()), {}});

  unsigned groupNumber = group - groups.begin();
  uint64_t key = mix(1, groupNumber);
  for (auto [d, axis] : llvm::enumerate(group->axes)) {
    int64_t low = axis.step ? Progression::get(box[d])->low : 0;
    int64_t residue = axis.step ? llvm::mod(low, axis.step) : 0;
    int64_t cell = axis.step ? axis.getCell(low) : 0;
    group->used[2 * d].include(residue);
    group->used[2 * d + 1].include(cell);
    key = mix(mix(key, residue), cell);
  }
  group->members.push_back(size());
  cells[key].push_back(size());
  places.emplace_back(groupNumber, key);
}

void BoxIndex::Grid::removeLast() {
  auto [group, key] = places.back();
  groups[group].members.pop_back();
  cells[key].pop_back();
  places.pop_back();
}

void BoxIndex::Grid::addCells(uint64_t key, ArrayRef<Interval> ranges,
                              SmallVectorImpl<List> &lists) const {
  if (ranges.empty()) {
    if (auto found = cells.find(key); found != cells.end())
      lists.push_back(found->second);
    return;
  }
  for (int64_t i = ranges.front().min; i <= ranges.front().max; ++i)
    addCells(mix(key, i), ranges.drop_front(), lists);
}

void BoxIndex::Grid::findCandidates(BoxRef box,
                                    SmallVectorImpl<List> &lists) const {
  auto lines = llvm::map_to_vector<4>(box, Progression::get);
  for (auto [groupNumber, group] : llvm::enumerate(groups)) {
    SmallVector<Interval, 8> ranges(group.used.begin(), group.used.end());
    for (auto [d, axis] : llvm::enumerate(group.axes)) {
      const std::optional<Progression> &line = lines[d];
      if (!axis.step || !line || !axis.terms.hasSameTerms(box[d].offset))
        continue;
      if (line->count == 1 || line->step % axis.step == 0) {
        int64_t residue = llvm::mod(line->low, axis.step);
        ranges[2 * d].narrowTo(residue, residue);
      }
      int64_t slack = (int64_t(1) << axis.shift) - 1;
      ranges[2 * d + 1].narrowTo(axis.getCell(line->low, slack),
                                 axis.getCell(line->high));
    }
    uint64_t numCells = 1;
    for (Interval range : ranges)
      numCells = llvm::SaturatingMultiply<uint64_t>(
          numCells, range.min > range.max ? 0 : range.max - range.min + 1);
    if (numCells > std::min<uint64_t>(kMaxCells, group.members.size()))
      lists.push_back(group.members);
    else if (numCells > 0)
      addCells(mix(1, int64_t(groupNumber)), ranges, lists);
  }
}
