//===- Coordinates.cpp - The same positions, counted otherwise ------------===//

#include "Coordinates.h"

#include "llvm/ADT/STLExtras.h"

using namespace mlir;
using namespace mlir::kerf;

bool kerf::hasDistinctPositions(BoxRef box, const Facts &facts) {
  return llvm::all_of(box, [&](Span span) {
    return facts.provesDifferent(span.stride, 0) ||
           facts.provesAtMost(span.size, 1);
  });
}

std::optional<Span> kerf::flatten(BoxRef box, ArrayRef<SymInt> shape) {
  Span flat{0, 1, 1};
  SymInt pitch = 1;
  for (auto [span, size] : llvm::reverse(llvm::zip_equal(box, shape))) {
    flat.offset = flat.offset + span.offset * pitch;
    if (flat.size == 1)
      flat.stride = span.size == 1 ? 1 : span.stride * pitch;
    else if (span.size != 1 && span.stride * pitch != flat.stride * flat.size)
      return std::nullopt;
    flat.size = flat.size * span.size;
    pitch = pitch * size;
  }
  return flat;
}

std::optional<Box> kerf::split(Span flat, ArrayRef<SymInt> shape,
                               const Facts &facts) {
  Box spans(shape.size());
  for (size_t dim = shape.size(); dim-- > 0;) {
    SymInt size = shape[dim];
    if (size == 1)
      continue;
    if (llvm::all_of(shape.take_front(dim), [](SymInt s) { return s == 1; })) {
      spans[dim] = flat;
      return spans;
    }
    if (size.getConstant().value_or(0) < 1)
      return std::nullopt;
    // The span stays in one row, takes one element of each, or takes them
    // whole.
    Span inRow{floorMod(flat.offset, size), flat.size, flat.stride};
    Span rows{floorDiv(flat.offset, size), 1, 1};
    if (flat.size == 1 || isInBounds(inRow, size, facts) == Truth::Yes) {
      spans[dim] = inRow;
    } else if (SymInt step = divideExactly(flat.stride, size); step.isKnown()) {
      spans[dim] = {inRow.offset, 1, 1};
      rows = {rows.offset, flat.size, step};
    } else {
      spans[dim] = {0, size, 1};
      rows.size = divideExactly(flat.size, size);
      if (inRow.offset != 0 || flat.stride != 1 || !rows.size.isKnown())
        return std::nullopt;
    }
    flat = rows;
  }
  if (flat.size != 1)
    return std::nullopt;
  return spans;
}

std::optional<SmallVector<int64_t>>
kerf::listPositions(BoxRef box, ArrayRef<int64_t> shape, int64_t limit) {
  SmallVector<int64_t> positions{0};
  for (auto [span, extent] : llvm::zip_equal(box, shape)) {
    int64_t size = span.size.getConstant().value_or(-1);
    if (size < 0 || size > limit || size * int64_t(positions.size()) > limit ||
        !span.getLast().isConstant() || !span.offset.isConstant() ||
        isInBounds(span, extent) != Truth::Yes)
      return std::nullopt;
    SmallVector<int64_t> longer;
    for (int64_t outer : positions)
      for (int64_t i = 0; i < size; ++i)
        longer.push_back(outer * extent + span.at(i).getAddend());
    positions = std::move(longer);
  }
  return positions;
}

std::optional<Intersection> kerf::intersect(BoxRef first, BoxRef second,
                                            const Facts &facts) {
  Intersection result;
  for (auto [span, other] : llvm::zip_equal(first, second)) {
    assert(other.stride == 1 && "the second box must be dense");
    // This needs no constant stride, as clipping does.
    if (std::optional<Span> all = locate(other, span, facts)) {
      result.inFirst.push_back({0, span.size, 1});
      result.inSecond.push_back(*all);
      continue;
    }
    std::optional<Span> inside =
        clip(span, other.offset, other.offset + other.size, facts);
    if (!inside)
      return std::nullopt;
    Span part = compose(span, *inside);
    part.offset = part.offset - other.offset;
    if (inside->size == 0)
      part = {0, 0, 1};
    if (isInBounds(part, other.size, facts) != Truth::Yes)
      return std::nullopt;
    result.inFirst.push_back(*inside);
    result.inSecond.push_back(part);
  }
  return result;
}

Box kerf::getBoundedHull(ArrayRef<BoxRef> boxes, ArrayRef<SymInt> shape) {
  Box hull = getWholeBox(shape);
  for (auto [dim, extent] : llvm::enumerate(shape)) {
    std::optional<Span> span = boxes.front()[dim];
    for (BoxRef box : boxes)
      span = span ? getHull(*span, box[dim]) : span;
    if (span && span->offset.isConstant() && span->size.isConstant() &&
        isInBounds(*span, extent) == Truth::Yes)
      hull[dim] = *span;
  }
  return hull;
}

Box kerf::trim(BoxRef box, BoxRef window, const Facts &facts) {
  Box result;
  for (auto [span, seen] : llvm::zip_equal(box, window)) {
    std::optional<Span> part =
        seen.size.isKnown() && span.size != 1
            ? clip(span, seen.offset, seen.offset + seen.size, facts)
            : std::nullopt;
    bool isSmaller = part && part->size.getConstant().value_or(0) > 0 &&
                     part->offset.isConstant() &&
                     facts.provesLess(part->size, span.size);
    result.push_back(isSmaller ? *part : Span{0, span.size, 1});
  }
  return result;
}

bool kerf::movesClear(BoxRef box, const Atom *counter,
                      function_ref<bool(const Atom *)> isInvariant) {
  return llvm::any_of(box, [&](Span span) {
    int64_t step = span.offset.getCoefficient(counter);
    return step != 0 && span.stride == 1 &&
           Facts().provesAtMost(span.size, std::abs(step)) &&
           llvm::all_of(span.offset.getTerms(), [&](Term term) {
             return term.atom == counter || isInvariant(term.atom);
           });
  });
}

bool kerf::runsBackwards(BoxRef box) {
  return llvm::any_of(
      box, [](Span span) { return span.stride.getConstant().value_or(0) < 0; });
}
