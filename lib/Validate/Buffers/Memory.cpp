//===- Memory.cpp - What each buffer holds at one point -------------------===//

#include "Validate/Buffers/Memory.h"

namespace mlir::kerf::validate {

/// Keeps the search for a view short in a buffer that is read in many places.
static constexpr size_t maxKnownViews = 32;

Buffer *Memory::allocate(Value blank, Rights rights) {
  Buffer *buffer = views.addBuffer(blank, rights);
  state[buffer].contents = blank;
  return buffer;
}

Buffer *Memory::adopt(Value contents, Rights rights) {
  Buffer *buffer = views.addBuffer(views.getBlank(contents), rights);
  state[buffer].contents = contents;
  return buffer;
}

/// A constant is first met anywhere, and holds the same everywhere.
BufferState &Memory::getState(Buffer *buffer) {
  assert((buffer->constant || state.contains(buffer)) &&
         "a buffer is used only where it is in scope");
  return state.try_emplace(buffer, BufferState{buffer->constant}).first->second;
}

Value Memory::find(const BufferView *view) {
  BufferState &own = getState(view->buffer);
  if (!view->parent)
    return own.contents;
  for (auto [other, contents] : own.known)
    if (other == view)
      return contents;
  Value contents = views.extract(view, find(view->parent));
  if (own.known.size() < maxKnownViews)
    own.known.emplace_back(view, contents);
  return contents;
}

void Memory::requireAlive(const BufferView *view) {
  if (getState(view->buffer).mayBeFreed)
    refuse("uses a buffer that may have been freed");
}

Value Memory::read(const BufferView *view) {
  requireAlive(view);
  if (role == Role::Original && !getState(view->buffer).isExact)
    refuse("reads a buffer that may have been written under another name");
  reads.push_back(view);
  return find(view);
}

Value Memory::readBeside(const BufferView *view,
                         ArrayRef<const BufferView *> written) {
  BufferState saved = getState(view->buffer);
  bool isSpoiled = false;
  for (const BufferView *other : written) {
    if (!mayOverlap(view, other))
      continue;
    if (role == Role::Original)
      refuse("may read what it writes");
    // The prover finds whether any element that is read is among these.
    const BufferView *hit =
        view->buffer == other->buffer ? other : view->buffer->whole;
    assume(hit, views.getBlank(hit));
    isSpoiled = true;
  }
  Value contents = read(view);
  if (isSpoiled)
    getState(view->buffer) = std::move(saved);
  return contents;
}

void Memory::assume(const BufferView *view, Value contents) {
  decltype(BufferState::known) known;
  contents = views.castTo(contents, view->type);
  for (; view->parent; view = view->parent) {
    known.emplace_back(view, contents);
    contents = views.insert(view, contents, [&] { return find(view->parent); });
  }
  BufferState &own = getState(view->buffer);
  own.contents = contents;
  own.known = std::move(known);
}

void Memory::write(const BufferView *view, Value contents) {
  Buffer *buffer = view->buffer;
  requireAlive(view);
  if (!buffer->rights.mayWrite)
    return refuse("writes a buffer that may have to stay as it is");
  if (role == Role::Original && !view->isInjective())
    return refuse("writes a view whose stride may be 0");
  assume(view, contents);
  getState(buffer).isExact |= view->place == buffer->whole->place;
  changes.push_back({MemoryChange::Kind::Write, view});
  for (Buffer *alias : buffer->aliases)
    forget(alias);
}

void Memory::forget(Buffer *buffer) {
  auto found = state.find(buffer);
  // What may not be written is not written under any name.
  if (found == state.end() || buffer->constant)
    return;
  found->second = {buffer->blank, false, found->second.mayBeFreed};
  changes.push_back({MemoryChange::Kind::Forget, buffer->whole});
}

void Memory::free(const BufferView *view) {
  Buffer *buffer = view->buffer;
  requireAlive(view);
  if (!buffer->rights.mayFree || view->place != buffer->whole->place)
    return refuse("may free what is not a whole allocation");
  if (role == Role::Rewritten)
    views.requireFit(views.getBlank(view), view);
  SmallVector<Buffer *> freed(buffer->aliases.getArrayRef());
  freed.push_back(buffer);
  for (Buffer *other : freed) {
    if (!state.contains(other))
      continue;
    state[other].mayBeFreed = true;
    changes.push_back({MemoryChange::Kind::Free, other->whole});
  }
}

} // namespace mlir::kerf::validate
