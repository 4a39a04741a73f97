//===- Carried.cpp - What a lifted loop carries ---------------------------===//

#include "Validate/Buffers/Carried.h"

#include "Validate/Buffers/Join.h"

namespace mlir::kerf::validate {

CarriedMemory::CarriedMemory(Lifter &lifter, Operation *loop, ValueRange inits)
    : lifter(lifter), inits(inits), outerViews(lifter.getOuterViews(loop)),
      start(lifter.memory.state), firstChange(lifter.memory.changes.size()),
      firstBuffer(lifter.views.getNumBuffers()) {}

void CarriedMemory::rewind() { lifter.memory.state = start; }

/// The order is that of the loop on tensors, as far as that can be told.
SmallVector<CarriedMemory::Slot> CarriedMemory::getSlots() const {
  SmallVector<Slot> slots;
  SmallVector<const BufferView *> rest(written);
  for (auto [number, init] : llvm::enumerate(inits)) {
    if (!isBuffer(init) || moving.count(number)) {
      slots.push_back({number});
    } else if (auto *found = llvm::find(rest, lifter.getView(init));
               found != rest.end()) {
      slots.push_back({std::nullopt, *found});
      rest.erase(found);
    }
  }
  for (const BufferView *view : rest)
    slots.push_back({std::nullopt, view});
  return slots;
}

SmallVector<Type> CarriedMemory::getTypes() const {
  return llvm::map_to_vector(getSlots(), [&](const Slot &slot) {
    return slot.number ? getLiftedType(inits[*slot.number].getType())
                       : Type(slot.view->type);
  });
}

SmallVector<Value> CarriedMemory::getLifted(ValueRange values) {
  return llvm::map_to_vector(getSlots(), [&](const Slot &slot) {
    if (!slot.number)
      return slot.view->parent
                 ? lifter.memory.read(slot.view)
                 : lifter.memory.state.at(slot.view->buffer).contents;
    Value value = values[*slot.number];
    return isBuffer(value) ? lifter.read(value) : lifter.get(value);
  });
}

void CarriedMemory::enter(ValueRange values, ValueRange lifted) {
  Memory &memory = lifter.memory;
  for (Buffer *buffer : forgotten)
    memory.forget(buffer);
  for (auto [number, init] : llvm::enumerate(inits))
    if (isBuffer(init) && !moving.count(number))
      lifter.setView(values[number], lifter.getView(init));
  for (auto [slot, contents] : llvm::zip_equal(getSlots(), lifted)) {
    if (!slot.number) {
      memory.assume(slot.view, contents);
      memory.changes.push_back({MemoryChange::Kind::Write, slot.view});
    } else if (Value value = values[*slot.number]; !isBuffer(value)) {
      lifter.mapping.map(value, contents);
    } else {
      const Moving &own = moving.at(*slot.number);
      Buffer *buffer = memory.adopt(contents, own.rights);
      for (Buffer *alias : own.aliases)
        addAlias(buffer, alias);
      lifter.setView(value, buffer->whole);
    }
  }
  for (auto [first, second] : aliasedPairs)
    addAlias(lifter.getView(values[first])->buffer,
             lifter.getView(values[second])->buffer);
}

/// Notes that the moving values may be `values`. Returns whether that is news.
bool CarriedMemory::addSources(ValueRange values) {
  bool grew = false;
  for (auto &[number, own] : moving) {
    const BufferView *view = lifter.getView(values[number]);
    grew |= own.rights.restrictTo(getRightsOfPassed(lifter, view, firstBuffer));
    if (isOuter(view->buffer))
      grew |= own.aliases.insert(view->buffer);
    for (Buffer *alias : view->buffer->aliases)
      if (isOuter(alias))
        grew |= own.aliases.insert(alias);
    for (auto &[other, unused] : moving)
      if (other < number &&
          view->buffer->mayAlias(lifter.getView(values[other])->buffer))
        grew |= aliasedPairs.emplace(other, number).second;
  }
  return grew;
}

/// Has a written view hold `view`. Returns whether none did.
bool CarriedMemory::cover(const BufferView *view) {
  if (llvm::any_of(written, [&](const BufferView *other) {
        return view->isWithin(other);
      }))
    return false;
  const BufferView *init = nullptr;
  for (auto [number, value] : llvm::enumerate(inits))
    if (isBuffer(value) && !moving.count(number) &&
        view->isWithin(lifter.getView(value)) &&
        (!init || lifter.getView(value)->isWithin(init)))
      init = lifter.getView(value);
  if (!lifter.carriesViews) {
    view = view->buffer->whole;
  } else if (init) {
    view = init;
  } else {
    while (view->parent && !outerViews.contains(view))
      view = view->parent;
    auto meets = [&](const BufferView *other) {
      return other->buffer == view->buffer && !other->isWithin(view) &&
             mayOverlap(view, other);
    };
    for (auto *other = llvm::find_if(written, meets); other != written.end();
         other = llvm::find_if(written, meets))
      view = getCommonView(view, *other);
  }
  llvm::erase_if(
      written, [&](const BufferView *other) { return other->isWithin(view); });
  written.push_back(view);
  return true;
}

bool CarriedMemory::check(ValueRange values) {
  bool grew = false;
  for (auto [number, init, value] : llvm::enumerate(inits, values)) {
    if (!isBuffer(init) || moving.count(number))
      continue;
    const BufferView *view = lifter.getView(value);
    if (!canStandFor(lifter, lifter.getView(init), view))
      grew |= moving.try_emplace(number).second;
    else if (view != lifter.getView(init) && lifter.role == Role::Rewritten)
      lifter.views.requireFit(lifter.views.getBlank(view), view);
  }
  if (grew) {
    // What went to an init may have gone elsewhere.
    written.clear();
    forgotten.clear();
    addSources(inits);
  } else {
    grew = addSources(values);
    for (const auto &[kind, view] : getChanges()) {
      if (!isOuter(view->buffer))
        continue;
      if (kind == MemoryChange::Kind::Free)
        lifter.refuse("may free a buffer that is from before it");
      else
        grew |= kind == MemoryChange::Kind::Write
                    ? cover(view)
                    : forgotten.insert(view->buffer);
    }
  }
  if (grew)
    lifter.memory.changes.resize(firstChange);
  return !grew;
}

} // namespace mlir::kerf::validate
