//===- Box.cpp - Bounds, equality and changes of coordinates --------------===//

#include "kerf/Geometry/Box.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVectorExtras.h"

using namespace mlir;
using namespace mlir::kerf;

/// The conjunction of `ask(0)` to `ask(count - 1)`.
static Truth askAll(size_t count, function_ref<Truth(size_t)> ask) {
  Truth result = Truth::Yes;
  for (size_t i = 0; i < count && result != Truth::No; ++i)
    if (Truth answer = ask(i); answer != Truth::Yes)
      result = answer;
  return result;
}

Box kerf::getWholeBox(ArrayRef<SymInt> shape) {
  return llvm::map_to_vector<4>(shape,
                                [](SymInt size) { return Span{0, size, 1}; });
}

Shape kerf::getSizes(BoxRef box) {
  return llvm::map_to_vector<4>(box, [](Span span) { return span.size; });
}

Truth kerf::isEmpty(BoxRef box, const Facts &facts) {
  Truth result = Truth::No;
  for (Span span : box) {
    if (facts.provesAtMost(span.size, 0))
      return Truth::Yes;
    if (!facts.provesLess(0, span.size))
      result = Truth::Unknown;
  }
  return result;
}

static bool provesInBounds(Span span, SymInt extent, const Facts &facts) {
  if (!facts.provesNonNegative(span.offset))
    return false;
  if (span.stride == 1 && facts.provesAtMost(span.offset + span.size, extent))
    return true;
  if (!facts.provesLess(0, span.size) &&
      !facts.provesAtMost(span.offset, extent))
    return false;
  if (span.size == 0)
    return true;
  Facts nonEmpty = facts;
  nonEmpty.assumeAtMost(1, span.size);
  return nonEmpty.provesLess(span.offset, extent) &&
         nonEmpty.provesNonNegative(span.getLast()) &&
         nonEmpty.provesLess(span.getLast(), extent);
}

Truth kerf::isInBounds(Span span, SymInt extent, const Facts &facts) {
  if (facts.provesLess(span.size, 0))
    return Truth::No;
  if (facts.provesNonNegative(span.size) && provesInBounds(span, extent, facts))
    return Truth::Yes;
  if (facts.provesLess(span.offset, 0) || facts.provesLess(extent, span.offset))
    return Truth::No;
  if (facts.provesLess(0, span.size) &&
      (facts.provesAtMost(extent, span.offset) ||
       facts.provesLess(span.getLast(), 0) ||
       facts.provesAtMost(extent, span.getLast())))
    return Truth::No;
  return Truth::Unknown;
}

Truth kerf::isInBounds(BoxRef box, ArrayRef<SymInt> shape, const Facts &facts) {
  return askAll(box.size(),
                [&](size_t d) { return isInBounds(box[d], shape[d], facts); });
}

void kerf::assumeInBounds(BoxRef box, ArrayRef<SymInt> shape, Facts &facts) {
  for (auto [span, extent] : llvm::zip_equal(box, shape)) {
    facts.assumeNonNegative(span.size);
    facts.assumeNonNegative(span.offset);
    if (span.stride == 1) {
      facts.assumeAtMost(span.offset + span.size, extent);
      continue;
    }
    facts.assumeAtMost(span.offset, extent);
    // With size 0, the "last" position is one stride before the offset.
    if (facts.provesLess(0, span.size)) {
      facts.assumeAtMost(span.offset, extent - 1);
      facts.assumeNonNegative(span.getLast());
      facts.assumeAtMost(span.getLast(), extent - 1);
    } else if (facts.provesLess(0, span.stride)) {
      facts.assumeAtMost(span.getLast(), extent - 1);
    } else if (facts.provesLess(span.stride, 0)) {
      facts.assumeNonNegative(span.getLast());
    }
  }
}

bool kerf::provesSame(BoxRef lhsBox, BoxRef rhsBox, const Facts &facts) {
  return llvm::all_of_zip(lhsBox, rhsBox, [&](Span lhs, Span rhs) {
    return facts.provesEqual(lhs.offset, rhs.offset) &&
           facts.provesEqual(lhs.size, rhs.size) &&
           (facts.provesEqual(lhs.stride, rhs.stride) ||
            facts.provesAtMost(lhs.size, 1));
  });
}

Truth kerf::isSame(Span lhs, Span rhs, const Facts &facts) {
  if (provesSame(lhs, rhs, facts))
    return Truth::Yes;
  if (facts.provesDifferent(lhs.size, rhs.size) ||
      facts.provesDifferent(lhs.offset, rhs.offset) ||
      (facts.provesDifferent(lhs.stride, rhs.stride) &&
       facts.provesLess(1, lhs.size)))
    return Truth::No;
  return Truth::Unknown;
}

Truth kerf::isSame(BoxRef lhs, BoxRef rhs, const Facts &facts) {
  return askAll(lhs.size(),
                [&](size_t d) { return isSame(lhs[d], rhs[d], facts); });
}

Span kerf::compose(Span outer, Span inner) {
  return {outer.at(inner.offset), inner.size,
          inner.size == 1 ? 1 : outer.stride * inner.stride};
}

std::optional<Span> kerf::locate(Span outer, Span inner, const Facts &facts) {
  if (provesSame(outer, inner, facts))
    return Span{0, inner.size, 1};
  SymInt step = outer.size == 1 ? 1 : outer.stride;
  Span relative{divideExactly(inner.offset - outer.offset, step), inner.size,
                inner.size == 1 ? 1 : divideExactly(inner.stride, step)};
  if (!relative.offset.isKnown() || !relative.stride.isKnown())
    return std::nullopt;
  Facts sized = facts;
  sized.assumeNonNegative(inner.size);
  sized.assumeNonNegative(outer.size);
  if (!provesInBounds(relative, outer.size, sized))
    return std::nullopt;
  return relative;
}

std::optional<Box> kerf::locate(BoxRef outer, BoxRef inner,
                                const Facts &facts) {
  Box relative;
  for (auto [outerSpan, innerSpan] : llvm::zip_equal(outer, inner)) {
    std::optional<Span> span = locate(outerSpan, innerSpan, facts);
    if (!span)
      return std::nullopt;
    relative.push_back(*span);
  }
  return relative;
}

/// The lesser of the two, or the unknown value if that is not provable.
static SymInt pickLesser(SymInt lhs, SymInt rhs, const Facts &facts) {
  if (facts.provesAtMost(lhs, rhs))
    return lhs;
  return facts.provesAtMost(rhs, lhs) ? rhs : SymInt::unknown();
}

static SymInt pickGreater(SymInt lhs, SymInt rhs, const Facts &facts) {
  return -pickLesser(-lhs, -rhs, facts);
}

std::optional<Span> kerf::clip(Span span, SymInt begin, SymInt end,
                               const Facts &facts) {
  int64_t stride = span.size == 1 ? 1 : span.stride.getConstant().value_or(0);
  if (stride == 0 || stride == INT64_MIN)
    return std::nullopt;
  // The number of positions that come before `edge` is crossed.
  auto countBefore = [&](SymInt edge) {
    SymInt distance = stride > 0 ? edge - span.offset : span.offset - edge + 1;
    SymInt count = ceilDiv(distance, std::abs(stride));
    if (facts.provesAtMost(span.size, count))
      return span.size;
    return pickLesser(pickGreater(count, 0, facts), span.size, facts);
  };
  SymInt first = countBefore(stride > 0 ? begin : end);
  SymInt size = countBefore(stride > 0 ? end : begin) - first;
  if (!size.isKnown())
    return std::nullopt;
  return Span{first, size, 1};
}

/// The half-open interval from the least to the greatest position.
static std::pair<SymInt, SymInt> getInterval(Span span, const Facts &facts) {
  if (span.stride == 1 || span.size == 1)
    return {span.offset, span.offset + span.size};
  if (!facts.provesLess(0, span.size))
    return {SymInt::unknown(), SymInt::unknown()};
  return {pickLesser(span.offset, span.getLast(), facts),
          pickGreater(span.offset, span.getLast(), facts) + 1};
}

std::optional<Span> kerf::getHull(Span lhs, Span rhs, const Facts &facts) {
  auto [lhsBegin, lhsEnd] = getInterval(lhs, facts);
  auto [rhsBegin, rhsEnd] = getInterval(rhs, facts);
  SymInt begin = pickLesser(lhsBegin, rhsBegin, facts);
  SymInt size = pickGreater(lhsEnd, rhsEnd, facts) - begin;
  if (!size.isKnown())
    return std::nullopt;
  return Span{begin, size, 1};
}

std::optional<Box> kerf::join(BoxRef first, BoxRef second, unsigned dim,
                              const Facts &facts) {
  for (unsigned d = 0; d < first.size(); ++d)
    if (d != dim && !provesSame(first[d], second[d], facts))
      return std::nullopt;
  Span head = first[dim], tail = second[dim];
  if (head.size == 1)
    head.stride = tail.size == 1 ? 1 : tail.stride;
  if (!provesSame(Span{head.at(head.size), tail.size, head.stride}, tail,
                  facts))
    return std::nullopt;
  Box joined(first);
  joined[dim] = {head.offset, head.size + tail.size, head.stride};
  return joined;
}
