//===- Liveness.cpp - Which boxes are still to be read --------------------===//

#include "Liveness.h"

#include "kerf/Analysis/Access.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace mlir::kerf;

/// How many occupants are searched one by one.
static constexpr unsigned kMaxRecent = 16;
/// With more conflicts than this, no repair but a copy is worth a look.
static constexpr unsigned kMaxConflicts = 16;

Shape kerf::getShapeIfRanked(Value tensor, IndexAnalysis &indices) {
  return isa<RankedTensorType>(tensor.getType()) ? indices.getShape(tensor)
                                                 : Shape();
}

const Place *Liveness::getViewPlace(Operation *op, const Place *source) {
  if (SliceOp slice = SliceOp::get(op))
    return places.getSlice(source, indices.getBox(slice), slice.getKeptDims());
  Value result = op->getResult(0);
  if (!isa<RankedTensorType>(result.getType()))
    return source;
  Shape shape = indices.getShape(result);
  if (!isa<tensor::CastOp>(op))
    return places.getReshape(source, shape);
  return shape.size() == source->shape.size()
             ? source
             : places.createPart(source, shape);
}

//===----------------------------------------------------------------------===//
// Occupants
//===----------------------------------------------------------------------===//

void Liveness::add(Occupant occupant) {
  auto addAt = [&](const Place *place) {
    occupant.place = place;
    buffers[place->buffer].recent.push_back(occupant);
    place->buffer->lastUse = std::max(place->buffer->lastUse, occupant.end);
  };
  addAt(occupant.home);
  llvm::for_each(occupant.home->buffer->mayBe, addAt);
}

void Liveness::settle(Value tensor, const Place *place) {
  homes[tensor] = place;
  if (!tensor.use_empty())
    add({tensor, nullptr, place, place, timeline.getEnd(tensor)});
}

void Liveness::hold(const Place *place, Operation *holder, unsigned end) {
  add({Value(), holder, place, place, end});
}

bool Liveness::isGone(const Occupant &occupant) const {
  return occupant.end < timeline.getNow() ||
         (occupant.tensor && homes.lookup(occupant.tensor) != occupant.home);
}

void Liveness::tidy(Occupants &occupants, const Buffer &buffer) {
  if (occupants.numWastedVisits > occupants.indexed.size() / 2) {
    llvm::append_range(occupants.recent, occupants.indexed);
    occupants.indexed.clear();
    occupants.index.reset();
    occupants.numWastedVisits = 0;
  }
  llvm::erase_if(occupants.recent,
                 [&](const Occupant &each) { return isGone(each); });
  if (occupants.recent.size() <= kMaxRecent)
    return;
  if (!occupants.index)
    occupants.index = std::make_unique<BoxIndex>(buffer.whole->box.size());
  for (const Occupant &each : occupants.recent) {
    occupants.indexed.push_back(each);
    occupants.index->append(each.place->outermost->box);
  }
  occupants.recent.clear();
}

void Liveness::search(const Place *place, Query &query) {
  auto found = buffers.find(place->buffer);
  if (found == buffers.end())
    return;
  Occupants &occupants = found->second;
  tidy(occupants, *place->buffer);
  for (const Occupant &each : occupants.recent)
    examine(each, place, query);
  if (!occupants.index)
    return;
  auto visit = [&](unsigned position) {
    const Occupant &each = occupants.indexed[position];
    if (isGone(each))
      ++occupants.numWastedVisits;
    else
      examine(each, place, query);
    return query.conflicts.isComplete;
  };
  if (occupants.index->visitOverlapping(place->outermost->box,
                                        occupants.index->size(), {}, visit)) {
    query.conflicts.isComplete = false;
    occupants.numWastedVisits += kMaxRecent;
  }
}

void Liveness::examine(const Occupant &occupant, const Place *place,
                       Query &query) {
  Conflicts &conflicts = query.conflicts;
  bool isSeenInOwnBuffer =
      place != query.place && occupant.home->buffer == query.place->buffer;
  if (!conflicts.isComplete || isSeenInOwnBuffer ||
      areDisjoint(occupant.place, place))
    return;
  if (!occupant.tensor)
    return conflicts.list.push_back({Value(), nullptr, occupant.holder, false});

  // Of a merged buffer, any element may be the one that is written.
  const Place *target = occupant.place == occupant.home ? place : occupant.home;
  for (const Timeline::Use &use : timeline.getOpenUses(occupant.tensor)) {
    if (--query.stepsLeft < 0 || conflicts.list.size() >= kMaxConflicts) {
      conflicts.isComplete = false;
      return;
    }
    OpOperand &operand = *use.operand;
    Timeline::When when = timeline.getWhen(occupant.tensor, use);
    if (when == Timeline::When::Never)
      continue;
    if (when == Timeline::When::Again) {
      if (effects.get(operand).reads)
        conflicts.list.push_back(
            {occupant.tensor, &operand, operand.getOwner(), true});
      continue;
    }
    OpOperand *written = query.written;
    if (retired.contains(&operand) || &operand == written ||
        (written && operand.getOwner() == written->getOwner() &&
         isSameView(occupant.home, query.place) &&
         !effects.get(operand).writes &&
         effects.isElementwise(operand, *written)))
      continue;
    if (Operation *reader = findReader(operand, occupant.home, target, query))
      conflicts.list.push_back({occupant.tensor, &operand, reader, false});
  }
}

Conflicts Liveness::findConflicts(const Place *place, OpOperand *written) {
  Query query{place, written, {}};
  search(place, query);
  for (const Place *other : place->buffer->mayBe)
    search(other, query);
  return std::move(query.conflicts);
}

bool Liveness::isLive(Value tensor) {
  const Place *home = homes.lookup(tensor);
  Query query{home, nullptr, {}};
  examine({tensor, nullptr, home, home, 0}, home, query);
  return !query.conflicts.empty();
}

//===----------------------------------------------------------------------===//
// Reads
//===----------------------------------------------------------------------===//

Operation *Liveness::findReader(Value tensor, const Place *home,
                                const Place *target, Query &query) {
  for (const Timeline::Use &use : timeline.getUses(tensor))
    if (Operation *reader = findReader(*use.operand, home, target, query))
      return reader;
  return nullptr;
}

Operation *Liveness::findReaderPastInsert(Operation *insert, const Place *home,
                                          const Place *target, Query &query) {
  constexpr unsigned kMaxSingleSteps = 8;
  auto [chain, first] = chains.get(insert);
  unsigned last = chain->getFirstSeen(first);
  // Most often the target is the very box of an insert, which needs no proof.
  unsigned end = std::min(last + 1, first + kMaxSingleSteps);
  for (unsigned position = first; position < end; ++position)
    if (target->parent == home && target->selection == chain->getBox(position))
      return nullptr;
  for (unsigned position = first; position < end; ++position)
    if (contains(places.getSlice(home, chain->getBox(position)), target))
      return nullptr;
  if (last - first >= kMaxSingleSteps) {
    const Place *slice = target;
    for (unsigned step = 0; slice && step < kMaxSingleSteps;
         ++step, slice = slice->parent)
      if (slice->parent == home && !slice->selection.empty() &&
          chain->isCovered(slice->selection, first, last))
        return nullptr;
  }
  return findReader(chain->getVersion(last + 1), home, target, query);
}

Operation *Liveness::findReader(OpOperand &use, const Place *home,
                                const Place *target, Query &query) {
  Operation *op = use.getOwner();
  if (--query.stepsLeft < 0)
    return op;
  if (effects.isView(op)) {
    const Place *view = getViewPlace(op, home);
    if (areDisjoint(view, target))
      return nullptr;
    return findReader(op->getResult(0), view, target, query);
  }
  if (!effects.get(use).reads)
    return nullptr;
  if (!effects.isKnown(op) || !home->isInjective)
    return op;
  bool isDestination = use.getOperandNumber() == 1;
  if (isa<tensor::InsertSliceOp>(op) && isDestination)
    return findReaderPastInsert(op, home, target, query);

  // Other iterations own the rest of a shared output.
  if (isa<tensor::ParallelInsertSliceOp>(op) && isDestination) {
    for (Operation &sibling : *op->getBlock()) {
      SliceOp insert = SliceOp::get(&sibling);
      if (--query.stepsLeft >= 0 && insert && insert.getWhole() == use.get() &&
          contains(places.getSlice(home, indices.getBox(insert)), target))
        return nullptr;
    }
    return op;
  }

  std::optional<Access> access = Access::get(op, indices);
  if (!access || access->tensorOperand != &use)
    return op;
  const Place *touched = places.getSlice(home, access->box);
  if (!access->isWrite)
    return areDisjoint(touched, target) ? nullptr : op;
  return contains(touched, target)
             ? nullptr
             : findReader(op->getResult(0), home, target, query);
}
