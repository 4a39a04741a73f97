//===- RandomGeometry.h - Seeded values, and their points -------*- C++ -*-===//

#ifndef KERF_UNITTESTS_GEOMETRY_RANDOMGEOMETRY_H
#define KERF_UNITTESTS_GEOMETRY_RANDOMGEOMETRY_H

#include "kerf/Geometry/Box.h"

#include <random>
#include <set>
#include <vector>

namespace mlir::kerf {

using Point = std::vector<int64_t>;

/// Makes values over two symbols, `x` in [-2, 3] and `n` in [0, 4], and
/// evaluates them for each of the 30 assignments.
class RandomGeometry {
public:
  explicit RandomGeometry(unsigned seed) : random(seed) {}

  int64_t pick(int64_t low, int64_t high) {
    return low + int64_t(random() % uint64_t(high - low + 1));
  }

  /// With `symbolic`, about half the entries depend on a symbol.
  Span pickSpan(bool symbolic) {
    Span span{pick(0, 7), pick(0, 4), pick(0, 1) ? 1 : pick(-3, 3)};
    if (!symbolic)
      return span;
    const SymInt offsets[] = {0, 0, x, x, 2 * x, n, -n, floorDiv(x, 2)};
    const SymInt sizes[] = {span.size, span.size, span.size,    n,
                            n + 1,     4 - n,     minOf({n, 2})};
    const SymInt strides[] = {x, n + 1, -n};
    return {span.offset + offsets[pick(0, 7)], sizes[pick(0, 6)],
            pick(0, 5) ? span.stride : strides[pick(0, 2)]};
  }

  Box pickBox(unsigned rank, bool symbolic) {
    Box box;
    while (box.size() < rank)
      box.push_back(pickSpan(symbolic));
    return box;
  }

  void forEachAssignment(function_ref<void()> check) {
    for (xValue = -2; xValue <= 3; ++xValue)
      for (nValue = 0; nValue <= 4; ++nValue)
        check();
  }

  int64_t valueOf(SymInt value) const {
    return evaluate(value,
                    [&](const Atom *symbol) {
                      if (symbol->definition.isKnown())
                        return valueOf(symbol->definition);
                      return symbol->value == x ? xValue : nValue;
                    })
        .value();
  }

  Point positionsOf(Span span) const {
    Point positions;
    for (int64_t i = 0; i < valueOf(span.size); ++i)
      positions.push_back(valueOf(span.offset) + i * valueOf(span.stride));
    return positions;
  }

  std::set<Point> pointsOf(BoxRef box) const {
    if (box.empty())
      return {Point()};
    std::set<Point> points;
    Point positions = positionsOf(box.back());
    for (Point point : pointsOf(box.drop_back())) {
      point.emplace_back();
      for (int64_t position : positions) {
        point.back() = position;
        points.insert(point);
      }
    }
    return points;
  }

  bool isSpanInBounds(Span span, SymInt extent) const {
    int64_t offset = valueOf(span.offset), end = valueOf(extent);
    if (valueOf(span.size) <= 0)
      return valueOf(span.size) == 0 && offset >= 0 && offset <= end;
    return llvm::all_of(positionsOf(span),
                        [&](int64_t at) { return at >= 0 && at < end; });
  }

  SymContext context;
  SymInt x = context.createSymbol(-2, 3), n = context.createSymbol(0, 4);

private:
  std::mt19937 random;
  int64_t xValue = 0, nValue = 0;
};

} // namespace mlir::kerf

#endif // KERF_UNITTESTS_GEOMETRY_RANDOMGEOMETRY_H
