//===- Overlap.cpp - Boxes as sets: disjoint, contains, covers ------------===//

#include "kerf/Geometry/Box.h"
#include "kerf/Geometry/IntegerSystem.h"
#include "llvm/ADT/STLExtras.h"

#include <numeric>

using namespace mlir;
using namespace mlir::kerf;

/// The same positions, each once and in rising order, where the sign of the
/// stride is provable. Keeps the positions only if `span` is not empty.
static std::optional<Span> getAscending(Span span, const Facts &facts) {
  if (span.size == 1 || span.stride == 0)
    return Span{span.offset, 1, 1};
  if (facts.provesNonNegative(span.stride))
    return span;
  if (facts.provesAtMost(span.stride, 0))
    return Span{span.getLast(), span.size, -span.stride};
  return std::nullopt;
}

/// Decides by intervals and residues whether two spans that are not empty are
/// disjoint.
static Truth isDisjointCheaply(Span lhsSpan, Span rhsSpan, const Facts &facts) {
  if (lhsSpan.offset == rhsSpan.offset)
    return Truth::No;
  std::optional<Span> lhs = getAscending(lhsSpan, facts);
  std::optional<Span> rhs = getAscending(rhsSpan, facts);
  if (!lhs || !rhs)
    return Truth::Unknown;
  SymInt lhsLast = lhs->getLast(), rhsLast = rhs->getLast();
  if (facts.provesLess(lhsLast, rhs->offset) ||
      facts.provesLess(rhsLast, lhs->offset))
    return Truth::Yes;

  SymInt gap = lhs->offset - rhs->offset;
  SymInt lhsStep = lhs->size == 1 ? 0 : lhs->stride;
  SymInt rhsStep = rhs->size == 1 ? 0 : rhs->stride;
  int64_t modulus = getCommonFactor(gap);
  for (SymInt step : {lhsStep, rhsStep})
    modulus =
        std::gcd(modulus, std::gcd(getCommonFactor(step), step.getAddend()));
  if (modulus > 1 && gap.getAddend() % modulus != 0)
    return Truth::Yes;

  // The spans meet only if the gap is in [-reach of lhs, reach of rhs].
  std::optional<int64_t> least =
      (gap.getAddend() + lhsLast - lhs->offset).getConstant();
  std::optional<int64_t> reach =
      (lhsLast - lhs->offset + rhsLast - rhs->offset).getConstant();
  if (int64_t period = getCommonFactor(gap);
      period > 1 && least && reach && llvm::mod(*least, period) > *reach)
    return Truth::Yes;

  if (lhsStep != 0 && rhsStep != 0 && lhsStep != rhsStep)
    return Truth::Unknown;
  SymInt step = lhsStep == 0 ? rhsStep : lhsStep;
  for (SymInt distance : {gap, -gap})
    if (facts.provesLess(0, distance) && facts.provesLess(distance, step))
      return Truth::Yes;
  bool intervalsMeet = facts.provesAtMost(lhs->offset, rhsLast) &&
                       facts.provesAtMost(rhs->offset, lhsLast);
  return intervalsMeet && divideExactly(gap, step).isKnown() ? Truth::No
                                                             : Truth::Unknown;
}

/// Whether Presburger arithmetic could show what intervals and residues did
/// not. Quotients aside, it has nothing to add about unit strides, or about
/// unrelated offsets.
static bool isWorthSolving(Span lhs, Span rhs) {
  if (!lhs.stride.isConstant() || !rhs.stride.isConstant() ||
      rhs.stride == INT64_MIN)
    return false;
  SymInt gap = lhs.offset - rhs.offset;
  bool hasFreeSymbol = llvm::any_of(gap.getTerms(), [&](Term term) {
    return term.atom->kind == Atom::Kind::Symbol &&
           std::abs(term.coefficient) == 1 && !term.atom->upper.isKnown();
  });
  bool hasQuotient = llvm::any_of(gap.getTerms(), [](Term term) {
    return term.atom->kind == Atom::Kind::FloorDiv;
  });
  return hasQuotient ||
         (!hasFreeSymbol && (lhs.stride != 1 || rhs.stride != 1));
}

static Truth isDisjointExactly(Span lhs, Span rhs, const Facts &facts) {
  IntegerSystem system(facts);
  for (auto [index, size] : {std::pair(0U, lhs.size), {1U, rhs.size}}) {
    system.requireNonNegative(0, {{index, 1}});
    system.requireNonNegative(size - 1, {{index, -1}});
  }
  SymInt gap = lhs.offset - rhs.offset;
  system.requireZero(
      gap, {{0, lhs.stride.getAddend()}, {1, -rhs.stride.getAddend()}});
  Truth meet = system.isSatisfiable();
  if (meet == Truth::No)
    return Truth::Yes;
  bool isConstant =
      gap.isConstant() && lhs.size.isConstant() && rhs.size.isConstant();
  return meet == Truth::Yes && isConstant ? Truth::No : Truth::Unknown;
}

Truth kerf::isDisjoint(BoxRef lhs, BoxRef rhs, const Facts &facts) {
  Truth lhsEmpty = isEmpty(lhs, facts), rhsEmpty = isEmpty(rhs, facts);
  if (lhsEmpty == Truth::Yes || rhsEmpty == Truth::Yes)
    return Truth::Yes;
  bool mayBeEmpty = lhsEmpty != Truth::No || rhsEmpty != Truth::No;
  std::optional<Facts> extended;
  if (mayBeEmpty) {
    extended = facts;
    for (Span span : llvm::concat<const Span>(lhs, rhs))
      extended->assumeAtMost(1, span.size);
  }
  const Facts &nonEmpty = extended ? *extended : facts;

  SmallVector<unsigned, 4> undecided;
  for (unsigned d = 0; d < lhs.size(); ++d) {
    Truth answer = isDisjointCheaply(lhs[d], rhs[d], nonEmpty);
    if (answer == Truth::Yes)
      return answer;
    if (answer == Truth::Unknown)
      undecided.push_back(d);
  }
  Truth result = mayBeEmpty ? Truth::Unknown : Truth::No;
  for (unsigned d : undecided) {
    Truth answer = isWorthSolving(lhs[d], rhs[d])
                       ? isDisjointExactly(lhs[d], rhs[d], nonEmpty)
                       : Truth::Unknown;
    if (answer == Truth::Yes)
      return answer;
    if (answer == Truth::Unknown)
      result = answer;
  }
  return result;
}

/// Whether `outer` provably has each position of `inner`, which is not empty.
static bool containsSpan(Span outer, Span inner, const Facts &facts) {
  if (inner.stride == 0)
    inner = {inner.offset, 1, 1};
  return locate(outer, inner, facts).has_value();
}

static Facts assumeNotEmpty(BoxRef box, Facts facts) {
  for (Span span : box)
    facts.assumeAtMost(1, span.size);
  return facts;
}

Truth kerf::contains(BoxRef outer, BoxRef inner, const Facts &facts) {
  Truth empty = isEmpty(inner, facts);
  if (empty == Truth::Yes)
    return empty;
  Facts nonEmpty = assumeNotEmpty(inner, facts);
  Truth result = Truth::Yes;
  for (auto [outerSpan, innerSpan] : llvm::zip_equal(outer, inner)) {
    if (containsSpan(outerSpan, innerSpan, nonEmpty))
      continue;
    result = Truth::Unknown;
    if (empty != Truth::No)
      break;
    // Positions are evenly spaced, so these three stand for all.
    SymInt second = facts.provesLess(1, innerSpan.size) ? 1 : 0;
    for (SymInt i : {SymInt(0), second, innerSpan.size - 1})
      if (isDisjoint(outerSpan, Span{innerSpan.at(i)}, facts) == Truth::Yes)
        return Truth::No;
  }
  return result;
}

/// Cuts `span` into parts that each lie inside or outside `piece`, as far as
/// that can be told. The parts always cover `span`. Returns none if there is no
/// cut to make.
static SmallVector<Span, 3> cutAlong(Span span, Span piece,
                                     const Facts &facts) {
  constexpr int64_t kMaxInterleaving = 16;
  std::optional<Span> knife = getAscending(piece, facts);
  std::optional<Span> whole = getAscending(span, facts);
  if (!knife || !whole || whole->size == 1 || !whole->stride.isConstant())
    return {};

  SmallVector<Span, 3> parts;
  int64_t step = whole->stride.getAddend();
  int64_t knifeStep = knife->stride.getConstant().value_or(1);
  int64_t ways = knifeStep / std::gcd(knifeStep, step);
  if (ways > kMaxInterleaving)
    return {};
  if (ways > 1) {
    for (int64_t i = 0; i < ways; ++i)
      parts.push_back(
          compose(*whole, {i, ceilDiv(whole->size - i, ways), ways}));
    return parts;
  }

  for (SymInt edge : {knife->offset, knife->getLast() + 1}) {
    SymInt cut = ceilDiv(edge - whole->offset, step);
    if (!facts.provesAtMost(cut, 0) && !facts.provesAtMost(whole->size, cut))
      return {compose(*whole, {0, cut, 1}),
              compose(*whole, {cut, whole->size - cut, 1})};
  }
  return {};
}

static Truth coversWithin(ArrayRef<BoxRef> candidates, BoxRef box,
                          const Facts &outerFacts, unsigned depthLeft,
                          size_t &stepsLeft) {
  Truth empty = isEmpty(box, outerFacts);
  if (empty == Truth::Yes)
    return empty;
  if (depthLeft == 0 || stepsLeft <= candidates.size())
    return Truth::Unknown;
  stepsLeft -= candidates.size() + 1;

  Facts facts = assumeNotEmpty(box, outerFacts);
  SmallVector<BoxRef, 8> pieces;
  for (BoxRef piece : candidates) {
    if (isDisjoint(piece, box, facts) == Truth::Yes)
      continue;
    if (llvm::all_of_zip(piece, box, [&](Span outer, Span inner) {
          return containsSpan(outer, inner, facts);
        }))
      return Truth::Yes;
    pieces.push_back(piece);
  }
  if (pieces.empty())
    return empty == Truth::No ? Truth::No : Truth::Unknown;

  // Cutting along the middle piece keeps the recursion shallow.
  BoxRef pivot = pieces[pieces.size() / 2];
  for (unsigned d = 0; d < box.size(); ++d) {
    if (containsSpan(pivot[d], box[d], facts))
      continue;
    SmallVector<Span, 3> parts = cutAlong(box[d], pivot[d], facts);
    if (parts.empty())
      continue;
    for (Span span : parts) {
      Box part(box);
      part[d] = span;
      Truth answer =
          coversWithin(pieces, part, facts, depthLeft - 1, stepsLeft);
      if (answer == Truth::Yes)
        continue;
      // A part that was cut at a symbolic place may reach beyond the box.
      bool isCertain = answer == Truth::No && empty == Truth::No &&
                       contains(box, part, facts) == Truth::Yes;
      return isCertain ? Truth::No : Truth::Unknown;
    }
    return Truth::Yes;
  }
  return Truth::Unknown;
}

Truth kerf::covers(ArrayRef<BoxRef> pieces, BoxRef box, const Facts &facts) {
  size_t stepsLeft = 128 * (pieces.size() + 1);
  return coversWithin(pieces, box, facts, /*depthLeft=*/64, stepsLeft);
}
