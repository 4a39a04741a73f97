//===- BoxRuns.cpp - Boxes that provably follow one another ---------------===//

#include "BoxRuns.h"

#include "Estimates.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"

using namespace mlir;
using namespace mlir::kerf;

namespace {
/// An interval that holds the positions of a span, mirrored for a falling run.
struct Extent {
  SymInt first = SymInt::unknown(), last = SymInt::unknown();

  Extent(Span span, bool isFalling) {
    if (getRange(span.stride).min < 0)
      return;
    first = isFalling ? -span.getLast() : span.offset;
    last = isFalling ? -span.offset : span.getLast();
  }
};
} // namespace

BoxIndex::Runs::Runs(const BoxIndex &boxes) : boxes(boxes) {
  for (unsigned dim = 0; dim < boxes.rank; ++dim)
    for (bool isFalling : {false, true})
      tracks.push_back({dim, isFalling, {}});
}

void BoxIndex::Runs::truncate(unsigned position) {
  for (Track &track : tracks)
    if (track.runs.size() > position)
      track.runs.resize(position);
}

/// The run that ends with the first box that `track` lacks.
BoxIndex::Runs::Run BoxIndex::Runs::extend(const Track &track) const {
  unsigned position = track.runs.size();
  Run alone{position, SymInt::unknown()};
  if (position == 0)
    return alone;
  Span before = boxes[position - 1][track.dim],
       span = boxes[position][track.dim];
  Extent from(before, track.isFalling), to(span, track.isFalling);
  SymInt step = to.first - from.first, lastStep = to.last - from.last;
  const Run &run = track.runs.back();
  if (step.isConstant() && lastStep.isConstant())
    return step.getAddend() >= 0 && lastStep.getAddend() >= 0 ? run : alone;

  Facts facts;
  if (boxes.sizes == Sizes::NonNegative) {
    facts.assumeNonNegative(before.size);
    facts.assumeNonNegative(span.size);
  }
  SymInt premise = 0;
  if (!facts.provesNonNegative(step)) {
    // A premise that fails for large sizes is not likely to be proved.
    if (getSample(step, Sample::Large).value_or(0) <= 0)
      return alone;
    Facts assumed;
    assumed.assumeNonNegative(step);
    if (assumed.getAssumptions().empty())
      return alone;
    premise = assumed.getAssumptions().front();
    facts.assumeNonNegative(premise);
  }
  if (!facts.provesNonNegative(lastStep))
    return alone;
  bool goesOn = !run.premise.isKnown() || run.premise == premise;
  return {goesOn ? run.start : position - 1, premise};
}

unsigned BoxIndex::Runs::skipAlong(const Track &track, BoxRef box, unsigned end,
                                   const Facts &facts) const {
  const Run &run = track.runs[end - 1];
  if (end - run.start <= 2 ||
      (run.premise.isKnown() && !facts.provesNonNegative(run.premise)))
    return end;
  auto getExtent = [&](unsigned position) {
    return Extent(boxes[position][track.dim], track.isFalling);
  };
  Extent sought(box[track.dim], track.isFalling);

  // A sample finds the nearest box that lies beyond, since a proof may not
  // reach any further than that.
  std::optional<int64_t> last = getSample(sought.last, Sample::Large);
  auto isNotBeyond = [&](unsigned position) {
    return getSample(getExtent(position).first, Sample::Large) <= last;
  };
  if (isNotBeyond(end - 1))
    return facts.provesLess(getExtent(end - 1).last, sought.first) ? run.start
                                                                   : end;
  unsigned nearest =
      *llvm::partition_point(llvm::seq(run.start, end - 1), isNotBeyond);
  return facts.provesLess(sought.last, getExtent(nearest).first) ? nearest
                                                                 : end;
}

unsigned BoxIndex::Runs::skipDisjoint(BoxRef box, unsigned end,
                                      const Facts &facts) {
  // An empty box is disjoint from all.
  Facts nonEmpty = facts;
  for (Span span : box)
    nonEmpty.assumeAtMost(1, span.size);
  unsigned least = end;
  for (Track &track : tracks) {
    while (track.runs.size() < end)
      track.runs.push_back(extend(track));
    if (track.runs[end - 1].start < least)
      least = std::min(least, skipAlong(track, box, end, nonEmpty));
  }
  return least;
}
