//===- Place.cpp - Buffers, and the boxes in them -------------------------===//

#include "Place.h"

#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/SmallVectorExtras.h"

using namespace mlir;
using namespace mlir::kerf;

/// How far a relation looks up the tree.
static constexpr unsigned kMaxAncestors = 16;

static bool isUnit(SymInt size) { return size == SymInt(1); }

bool kerf::isSame(const Place *lhs, const Place *rhs) {
  lhs = lhs->canonical;
  rhs = rhs->canonical;
  return lhs == rhs ||
         (lhs->frame == rhs->frame &&
          (lhs->box == rhs->box || provesSame(lhs->box, rhs->box)));
}

bool kerf::isSameView(const Place *lhs, const Place *rhs) {
  return lhs == rhs || (lhs->shape == rhs->shape && isSame(lhs, rhs));
}

/// What contains `place` in the next frame toward the whole buffer.
static const Place *leaveFrame(const Place *place) {
  return place->frame->parent->canonical;
}

bool kerf::areDisjoint(const Place *lhs, const Place *rhs) {
  if (lhs->buffer != rhs->buffer)
    return true;
  if (lhs->isWhole() || rhs->isWhole())
    return false;
  lhs = lhs->canonical;
  rhs = rhs->canonical;
  // In a frame that repeats elements, different positions prove nothing.
  for (unsigned step = 0; lhs->frame != rhs->frame || !lhs->frame->isInjective;
       ++step) {
    const Place *&deeper = lhs->frameDepth >= rhs->frameDepth ? lhs : rhs;
    deeper = step < kMaxAncestors ? leaveFrame(deeper) : deeper->outermost;
  }
  Truth truth = isDisjoint(lhs->box, rhs->box);
  if (truth != Truth::Unknown)
    return truth == Truth::Yes;

  // A position may be unknown, but for the slice that it lies in.
  auto getSlicesAround = [](const Place *place) {
    SmallVector<const Place *, 3> slices;
    for (; place != place->frame && slices.size() < 3;
         place = place->parent->canonical->frame == place->frame
                     ? place->parent->canonical
                     : place->frame)
      slices.push_back(place);
    return slices;
  };
  for (const Place *left : getSlicesAround(lhs))
    for (const Place *right : getSlicesAround(rhs))
      if ((left != lhs || right != rhs) &&
          isDisjoint(left->box, right->box) == Truth::Yes)
        return true;
  return false;
}

bool kerf::contains(const Place *outer, const Place *inner) {
  if (outer->buffer != inner->buffer)
    return false;
  if (outer->isWhole())
    return true;
  outer = outer->canonical;
  SmallVector<const Place *, 4> comparable;
  for (unsigned step = 0; inner && step < kMaxAncestors; ++step) {
    inner = inner->canonical;
    if (inner == outer)
      return true;
    // No proper part of a frame holds all of it.
    if (inner->frame == outer->frame && comparable.size() < 3 &&
        (inner != inner->frame || comparable.empty()))
      comparable.push_back(inner);
    inner = inner->parent;
  }
  return llvm::any_of(comparable, [&](const Place *each) {
    return outer->box == each->box ||
           contains(outer->box, each->box) == Truth::Yes ||
           provesSame(outer->box, each->box);
  });
}

//===----------------------------------------------------------------------===//
// Places
//===----------------------------------------------------------------------===//

void Places::startFrame(Place *place) {
  place->frame = place;
  place->box = keep<Span>(getWholeBox(place->shape));
  place->dims = keep<int>(llvm::to_vector(llvm::seq<int>(place->shape.size())));
  ++place->frameDepth;
}

Buffer &Places::createBuffer(Buffer::Kind kind, ArrayRef<SymInt> shape,
                             unsigned birth, Attribute memorySpace) {
  Buffer &buffer = buffers.emplace_back();
  auto *whole = new (allocator) Place;
  whole->buffer = &buffer;
  whole->canonical = whole->outermost = whole;
  whole->shape = keep(shape);
  startFrame(whole);
  buffer.kind = kind;
  buffer.isWritable = true;
  buffer.birth = birth;
  buffer.memorySpace = memorySpace;
  buffer.whole = whole;
  return buffer;
}

Place *Places::createChild(const Place *parent, ArrayRef<SymInt> shape) {
  auto *child = new (allocator) Place(*parent);
  child->parent = parent;
  child->canonical = child;
  child->selection = {};
  child->shape = keep(shape);
  return child;
}

const Place *Places::createPart(const Place *whole, ArrayRef<SymInt> shape) {
  Place *part = createChild(whole, shape);
  startFrame(part);
  return part;
}

const Place *Places::getReshape(const Place *source, ArrayRef<SymInt> shape) {
  source = source->canonical;
  if (source->shape == shape)
    return source;
  const Place *&known = reshapes[{source, llvm::hash_combine_range(shape)}];
  if (known && known->shape == shape)
    return known;

  Place *reshape = createChild(source, shape);
  reshape->canonical = source;
  SmallVector<int, 4> dims;
  unsigned next = 0;
  auto skipUnits = [&] {
    while (next < source->box.size() && isUnit(source->box[next].size))
      ++next;
    return next < source->box.size();
  };
  for (SymInt size : shape) {
    if (isUnit(size))
      dims.push_back(Place::kNoDim);
    else if (skipUnits() && source->box[next].size == size)
      dims.push_back(int(next++));
  }
  if (dims.size() == shape.size() && !skipUnits())
    reshape->dims = keep<int>(dims);
  else
    startFrame(reshape);
  return known = reshape;
}

const Place *Places::getSlice(const Place *whole, BoxRef box) {
  Shape sizes = getSizes(box);
  if (box.size() != whole->shape.size())
    return createPart(whole, sizes);
  if (llvm::all_of_zip(box, whole->shape, [](const Span &span, SymInt size) {
        return span.offset == SymInt(0) && span.size == size &&
               (isUnit(span.stride) || isUnit(size));
      }))
    return whole;
  llvm::hash_code hash(0);
  for (const Span &span : box)
    hash = llvm::hash_combine(hash, span.offset, span.size, span.stride);
  const Place *&known = slices[{whole, hash}];
  if (known && known->selection == box)
    return known;

  Place *slice = createChild(whole, sizes);
  slice->selection = keep(box);
  Box composed(whole->box);
  bool composes = true;
  for (auto [span, dim] : llvm::zip_equal(box, whole->dims)) {
    slice->isInjective &= Facts().provesDifferent(span.stride, 0) ||
                          Facts().provesAtMost(span.size, 1);
    if (dim == Place::kNoDim)
      composes &= isUnit(span.size);
    else
      composed[dim] = compose(composed[dim], span);
  }
  if (!composes) {
    startFrame(slice);
    return known = slice;
  }
  slice->box = keep<Span>(composed);
  if (slice->frame == slice->buffer->whole)
    slice->outermost = slice;
  return known = slice;
}

const Place *Places::getSlice(const Place *whole, BoxRef box,
                              ArrayRef<unsigned> keptDims) {
  const Place *slice = getSlice(whole, box);
  if (keptDims.size() == box.size())
    return slice;
  return getReshape(slice, llvm::map_to_vector<4>(keptDims, [&](unsigned dim) {
                      return box[dim].size;
                    }));
}
