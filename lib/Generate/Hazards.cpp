//===- Hazards.cpp - Updates that are valid only under their guard --------===//
//
// Each recipe leaves something outside the guard that a rule would like to
// join with what is inside: a producer, a carried tensor or a spelled offset.
//
//===----------------------------------------------------------------------===//

#include "Generator.h"

using namespace mlir;
using namespace mlir::kerf;
using namespace mlir::kerf::generate;

static Slice keepingRank(const Box &box) {
  return {box, SmallVector<bool>(box.size())};
}

Tensor *Generator::updateWithGuard(Tensor &dest) {
  static constexpr Recipe<Tensor> recipes[] = {
      {20, &Generator::writeUnderGuard},
      {20, &Generator::readUnderGuard},
      {18, &Generator::updateUnderGuard},
      {18, &Generator::readCarriedUnderGuard},
      {18, &Generator::resizeUnderGuard},
      {8, &Generator::padUnderGuard},
      {10, &Generator::divideUnderGuard},
      {4, &Generator::writeQuotients}};
  if (dest.rank() == 0)
    return nullptr;
  return (this->*random.weighted(recipes).make)(dest);
}

/// Mostly a tensor whose op a rule could narrow, retype or redirect.
Tensor &Generator::producerOf(const Shape &shape) {
  static constexpr Recipe<const Shape> recipes[] = {
      {35, &Generator::computed},     {15, &Generator::filled},
      {12, &Generator::padded},       {12, &Generator::concatenated},
      {8, &Generator::dividedInLoop}, {4, &Generator::splat},
      {6, &Generator::sliceOfLarger}};
  Tensor *made = (this->*random.weighted(recipes).make)(shape);
  if (!made)
    return updateFew(tensorOf(shape));
  return random.percent(20) ? update(*made) : *made;
}

std::optional<GuardedBox> Generator::guardOffset(const Tensor &tensor, Box box,
                                                 size_t dim) {
  const Span &span = box[dim];
  if (span.size.least() < 1)
    return std::nullopt;
  int64_t value = span.offset.least(), end = tensor.shape[dim].most();
  int64_t justOver = std::max(end - span.size.least(), value) + 1;
  std::optional<Guard> guard =
      random.percent(25)
          ? drawDivisorGuard()
          : drawGuard(value, {justOver, end, end + 3, -1, -end - 1});
  if (!guard)
    return std::nullopt;
  GuardedBox guarded{*guard, std::move(box), dim};
  if (!guard->isDivisor && random.percent(60))
    spell(place(guarded)[dim].offset);
  return guarded;
}

std::optional<GuardedBox> Generator::drawGuardedBox(const Tensor &tensor) {
  Box box = drawBox(tensor, Access::Write);
  return guardOffset(tensor, std::move(box), random.below(tensor.rank()));
}

/// The same box where the guard holds. Elsewhere it is out of bounds, or its
/// offset divides by 0.
Box Generator::place(const GuardedBox &guarded) {
  Int atom =
      guarded.guard.isDivisor ? newQuotient() : guarded.guard.getPassed();
  Box box = guarded.box;
  box[guarded.dim].offset = box[guarded.dim].offset + atom - atom.least();
  return box;
}

Tensor *Generator::writeUnderGuard(Tensor &dest) {
  std::optional<GuardedBox> at = drawGuardedBox(dest);
  if (!at)
    return nullptr;
  Slice slice = sliceOf(at->box);
  Tensor &source = producerOf(slice.reducedShape());
  return &guarded(at->guard, dest, [&](Tensor &current) -> Tensor & {
    return insert(source, current, {place(*at), slice.dropped});
  });
}

Tensor *Generator::readUnderGuard(Tensor &dest) {
  std::optional<GuardedBox> at = drawGuardedBox(dest);
  if (!at)
    return nullptr;
  Slice slice = sliceOf(at->box);
  Tensor &source = producerOf(dest.shape);
  return &guarded(at->guard, dest, [&](Tensor &current) -> Tensor & {
    Box box = place(*at);
    if (random.percent(20))
      if (Value element = readElementAt(source, box))
        return fillWith(element, current);
    Tensor &part = extract(source, {box, slice.dropped});
    return insert(random.percent(30) ? update(part) : part, current, slice);
  });
}

Tensor *Generator::updateUnderGuard(Tensor &dest) {
  std::optional<GuardedBox> at = drawGuardedBox(dest);
  if (!at)
    return nullptr;
  return &guarded(at->guard, dest, [&](Tensor &current) -> Tensor & {
    Box box = place(*at);
    if (random.percent(45))
      return updateAt(current, sliceOf(box));
    // Any recipe then draws its accesses near the box.
    return updateFew(define(current.value, current.shape, {box}));
  });
}

/// A loop writes one half of a tensor, and under a guard reads the other.
Tensor *Generator::readCarriedUnderGuard(Tensor &dest) {
  if (loopDepth == kMaxLoopDepth)
    return nullptr;
  size_t cut = random.below(dest.rank());
  std::vector<Box> halves = split(wholeBox(dest.shape), cut);
  // Where the rank allows, the halves stay apart whatever the offset is.
  size_t dim = (cut + 1) % dest.rank();
  Box read = halves.front();
  if (read[dim].size.least() < 1)
    return nullptr;
  read[dim].size = random.between(1, read[dim].size.least());
  std::optional<GuardedBox> at = guardOffset(dest, read, dim);
  if (!at)
    return nullptr;
  // Single elements cost no copy to hoist, so either goal would.
  bool byElement = random.percent(65);
  auto body = [&](const Int &, MutableArrayRef<Tensor *> carried) {
    Tensor &whole = *carried[0];
    Tensor &tile = guarded(
        at->guard, *filled(sizesOf(read)), [&](Tensor &current) -> Tensor & {
          Box box = place(*at);
          if (byElement)
            if (Value element = readElementAt(whole, box))
              return fillWith(element, current);
          return elementwise(extract(whole, keepingRank(box)), current,
                             /*mayReadDest=*/true);
        });
    Value element = readElement(tile);
    if (!element)
      element = pickScalar();
    Slice written = keepingRank(halves.back());
    Tensor *next =
        byElement ? writeElementAt(element, whole, written.box) : nullptr;
    carried[0] = next ? next
                      : &insert(fillWith(element, extract(whole, written)),
                                whole, written);
  };
  return &loop(drawRange(), {&dest}, body);
}

/// A tensor has the size that a cast or an insert takes it to have only where
/// the guard holds.
Tensor *Generator::resizeUnderGuard(Tensor &dest) {
  Box box = drawBox(dest, Access::Write);
  size_t dim = random.below(dest.rank());
  int64_t size = box[dim].size.least();
  if (size < 1)
    return nullptr;
  std::optional<Guard> guard = drawGuard(size, {size - 1, size / 2, size + 2});
  if (!guard)
    return nullptr;
  box[dim].size = guard->subject;
  bool inPlace =
      fits(box[dim], dest.shape[dim], Access::Write) && random.percent(50);
  Tensor &source = inPlace ? updateFew(extract(dest, keepingRank(box)))
                           : producerOf(sizesOf(box));
  box[dim].size = size;
  return &guarded(*guard, dest, [&](Tensor &current) -> Tensor & {
    Tensor *known = &define(source.value, sizesOf(box));
    SmallVector<int64_t> typed(source.type().getShape());
    typed[dim] = size;
    if (random.percent(75))
      known = &castTo(*known, source.type().clone(typed));
    if (random.percent(40))
      known = &update(*known);
    return insert(*known, current, keepingRank(box));
  });
}

Tensor *Generator::writeQuotients(Tensor &dest) {
  Slice slice = sliceOf(drawBox(dest, Access::Write));
  Tensor *quotients = dividedInLoop(slice.reducedShape());
  return quotients ? &insert(*quotients, dest, slice) : nullptr;
}

/// The amount of padding is negative where the guard fails.
Tensor *Generator::padUnderGuard(Tensor &dest) {
  std::optional<Guard> guard = drawGuard(random.between(0, 2), {-1, -2, -5});
  if (!guard)
    return nullptr;
  Tensor *source = random.percent(60) ? &producerOf(dest.shape) : nullptr;
  return &guarded(*guard, dest, [&](Tensor &current) -> Tensor & {
    Shape low(dest.rank()), high(dest.rank());
    Shape &side = random.percent(40) ? low : high;
    random.among(side) = guard->getPassed();
    Tensor &wide = pad(source ? *source : current, low, high);
    Slice whole = keepingRank(wholeBox(dest.shape));
    Tensor &cropped = extract(random.percent(60) ? update(wide) : wide, whole);
    if (cropped.type() == dest.type() && !source)
      return cropped;
    return insert(cropped, current, whole);
  });
}
