//===- ArgumentLayout.cpp - Where a caller puts a memref ------------------===//

#include "ArgumentLayout.h"

#include "SizeChooser.h"
#include "View.h"

using namespace mlir;
using namespace mlir::kerf;
using namespace mlir::kerf::interpreter;

/// The dimensions from the one that varies fastest.
static Shape chooseOrder(int64_t rank, bool isShuffled, Random &random) {
  Shape order(llvm::reverse(llvm::seq(rank)));
  for (int64_t dim = rank - 1; isShuffled && dim > 0; --dim)
    std::swap(order[dim], order[random.between(0, dim)]);
  return order;
}

std::optional<Layout> interpreter::chooseLayout(BaseMemRefType type,
                                                ArrayRef<int64_t> shape,
                                                uint64_t seed,
                                                unsigned number) {
  Layout layout = getDeclaredLayout(type, shape);
  // An unranked memref is mostly cast to a contiguous one.
  bool isCompact = seed == 0 || !type.hasRank();
  Random random(seed * 1021 + number);

  // Open strides step over all that the fixed ones reach.
  Layout fixed{0, layout.strides};
  llvm::replace(fixed.strides, ShapedType::kDynamic, int64_t(0));
  std::optional<Span> span = getSpan(fixed, shape);
  if (!span)
    return std::nullopt;
  int64_t next = std::max<int64_t>(span->highest - span->lowest + 1, 1);
  // Gaps that stretch a dimension multiply, so only one does.
  bool stretches = !isCompact && random.oneIn(2);
  for (int64_t dim : chooseOrder(static_cast<int64_t>(shape.size()),
                                 !isCompact && random.oneIn(3), random)) {
    if (ShapedType::isStatic(layout.strides[dim]))
      continue;
    int64_t gap = next > 1 && !isCompact ? random.between(0, 2) : 0;
    layout.strides[dim] = next + (std::exchange(stretches, false) ? 1 : gap);
    next =
        countPositions({layout.strides[dim], std::max<int64_t>(shape[dim], 1)});
    if (next > maxWords)
      return std::nullopt;
  }
  if (ShapedType::isDynamic(layout.first))
    layout.first = (isCompact ? 0 : random.between(1, 7)) - span->lowest;
  return getSpan(layout, shape) ? std::optional(layout) : std::nullopt;
}
