//===- BoxIndex.cpp - A list of boxes, searchable by overlap --------------===//
//
// The grid only proposes candidates; runs or `isDisjoint` rule them out.
//
//===----------------------------------------------------------------------===//

#include "kerf/Geometry/BoxIndex.h"

#include "BoxGrid.h"
#include "BoxRuns.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MathExtras.h"

#include <algorithm>
#include <tuple>

using namespace mlir;
using namespace mlir::kerf;

/// How many boxes a search tries before it uses the grid.
static constexpr unsigned kRecentBoxes = 2;
/// How many boxes a list needs for a grid to pay.
static constexpr unsigned kMinGridBoxes = 16;
/// How many disjoint boxes a search passes before it gives up.
static constexpr unsigned kMaxMisses = 256;
/// How many of them it passes before it tries runs on constant offsets too.
static constexpr unsigned kMissesBeforeRuns = 16;

BoxIndex::BoxIndex(unsigned rank, Sizes sizes) : rank(rank), sizes(sizes) {}
BoxIndex::~BoxIndex() = default;

void BoxIndex::append(BoxRef box) {
  assert(box.size() == rank && "a box of another rank");
  llvm::append_range(spans, box);
  ++count;
}

void BoxIndex::truncate(unsigned position) {
  count = position;
  spans.truncate(size_t(position) * rank);
  while (grid && grid->size() > position)
    grid->removeLast();
  if (runs)
    runs->truncate(position);
}

/// The common case of `isDisjoint`, at a fraction of its cost.
static bool liePlainlyApart(std::tuple<const Span &, const Span &> spans) {
  auto [lhs, rhs] = spans;
  if (!lhs.size.isConstant() || !rhs.size.isConstant() || lhs.stride != 1 ||
      rhs.stride != 1 || !lhs.offset.hasSameTerms(rhs.offset))
    return false;
  int64_t gap = 0;
  return !llvm::SubOverflow(rhs.offset.getAddend(), lhs.offset.getAddend(),
                            gap) &&
         (gap >= 0 ? gap >= lhs.size.getAddend()
                   : gap + std::max<int64_t>(rhs.size.getAddend(), 0) <= 0);
}

unsigned BoxIndex::visitOverlapping(BoxRef box, unsigned end,
                                    const Facts &facts,
                                    function_ref<bool(unsigned)> visit) {
  bool isLong = end > kMinGridBoxes;
  unsigned misses = 0;
  // Moves `end` down past the box before it, and maybe past more.
  auto advance = [&] {
    BoxRef last = (*this)[end - 1];
    bool isRelated = llvm::all_of_zip(last, box, [](Span lhs, Span rhs) {
      return lhs.offset.hasSameTerms(rhs.offset);
    });
    unsigned next = end;
    if (llvm::any_of(llvm::zip_equal(last, box), liePlainlyApart)) {
      --next;
    } else if (isLong && (!isRelated || misses >= kMissesBeforeRuns)) {
      if (!runs)
        runs = std::make_unique<Runs>(*this);
      next = runs->skipDisjoint(box, end, facts);
    }
    bool isMiss = next < end || isDisjoint(last, box, facts) == Truth::Yes;
    if (isMiss ? ++misses >= kMaxMisses : !visit(end - 1))
      return false;
    end = std::min(next, end - 1);
    return true;
  };
  for (unsigned steps = isLong ? kRecentBoxes : end; steps > 0 && end > 0;
       --steps)
    if (!advance())
      return end;
  if (end == 0)
    return 0;

  if (!grid)
    grid = std::make_unique<Grid>();
  while (grid->size() < end)
    grid->append((*this)[grid->size()]);
  SmallVector<Grid::List, 8> lists;
  grid->findCandidates(box, lists);

  // Merge the lists from their ends.
  auto trim = [&](Grid::List &list) {
    list = list.take_front(llvm::lower_bound(list, end) - list.begin());
  };
  auto endsEarlier = [](Grid::List lhs, Grid::List rhs) {
    return lhs.back() < rhs.back();
  };
  llvm::for_each(lists, trim);
  llvm::erase_if(lists, [](Grid::List list) { return list.empty(); });
  std::make_heap(lists.begin(), lists.end(), endsEarlier);
  while (!lists.empty()) {
    std::pop_heap(lists.begin(), lists.end(), endsEarlier);
    if (unsigned position = lists.back().back(); position < end) {
      end = position + 1;
      if (!advance())
        return end;
    }
    trim(lists.back());
    if (lists.back().empty())
      lists.pop_back();
    else
      std::push_heap(lists.begin(), lists.end(), endsEarlier);
  }
  return 0;
}
