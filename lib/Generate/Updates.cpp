//===- Updates.cpp - Writes of slices into a tensor -----------------------===//

#include "Generator.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace mlir::kerf;
using namespace mlir::kerf::generate;

Tensor &Generator::update(Tensor &dest) {
  static constexpr Recipe<Tensor> simple[] = {
      {30, &Generator::writeSlice},  {30, &Generator::mapInPlace},
      {6, &Generator::fill},         {8, &Generator::accumulate},
      {7, &Generator::writeElement}, {7, &Generator::writeVector}};
  static constexpr Recipe<Tensor> compound[] = {
      {22, &Generator::writeSlice},      {14, &Generator::writeSeveral},
      {6, &Generator::writeInPieces},    {4, &Generator::copyPieces},
      {18, &Generator::updateSlice},     {3, &Generator::updateSliceTwice},
      {3, &Generator::updateHalves},     {4, &Generator::updateThroughCast},
      {2, &Generator::updateThroughPad}, {4, &Generator::branch},
      {6, &Generator::repeat},           {7, &Generator::repeatOnSlices},
      {3, &Generator::repeatThroughPad}, {6, &Generator::tileInOrder},
      {8, &Generator::tileInParallel}};
  bool nests = spend() && random.percent(80);
  if (nests && options.guards && random.percent(40))
    if (Tensor *result = updateWithGuard(dest))
      return *result;
  if (nests && options.frontEnd && random.percent(10))
    if (Tensor *result = updateAsFrontEnd(dest))
      return *result;
  while (true) {
    const Recipe<Tensor> &recipe =
        nests ? random.weighted(compound) : random.weighted(simple);
    if (Tensor *result = (this->*recipe.make)(dest))
      return *result;
  }
}

Tensor &Generator::updateFew(Tensor &dest) {
  Tensor &updated = update(dest);
  return stepsLeft > 0 && random.percent(35) ? updateFew(updated) : updated;
}

Tensor &Generator::insert(Tensor &source, Tensor &dest, const Slice &slice) {
  SliceOperands at = spellSlice(slice, dest.type(), source.type());
  Tensor &result = defineVersion(
      tensor::InsertSliceOp::create(builder, loc, source.value, dest.value,
                                    at.offsets, at.sizes, at.strides),
      dest);
  note(result, slice.box);
  return result;
}

Tensor &Generator::writeAt(Tensor &dest, Box box) {
  Slice slice = sliceOf(std::move(box));
  return insert(tensorOf(slice.reducedShape()), dest, slice);
}

Tensor *Generator::writeSlice(Tensor &dest) {
  return &writeAt(dest, drawBox(dest, Access::Write));
}

Tensor *Generator::writeSeveral(Tensor &dest) {
  Tensor *result = &dest;
  for (int64_t n = random.between(2, 3); n > 0; --n)
    result = writeSlice(*result);
  return result;
}

/// Covers a box by several writes together.
Tensor *Generator::writeInPieces(Tensor &dest) {
  if (dest.rank() == 0)
    return nullptr;
  Box box = drawBox(dest, Access::Write);
  Tensor *result = random.percent(50) ? &writeAt(dest, box) : &dest;
  for (const Box &part : split(box, random.below(box.size())))
    result = &writeAt(*result, part);
  note(*result, box);
  return result;
}

/// Moves neighbouring slices of one tensor to neighbouring places.
Tensor *Generator::copyPieces(Tensor &dest) {
  if (dest.rank() == 0)
    return nullptr;
  Box box = drawBox(dest, Access::Write);
  size_t dim = random.below(box.size());
  Tensor &source = tensorOf(sizesOf(box));
  Box from = wholeBox(sizesOf(box));
  SmallVector<bool> keepAll(box.size());
  Tensor *result = &dest;
  for (const Box &part : split(box, dim)) {
    from[dim].size = part[dim].size;
    result =
        &insert(extract(source, {from, keepAll}), *result, {part, keepAll});
    from[dim].offset = from[dim].offset + from[dim].size;
  }
  return result;
}

/// Extracts a slice, changes it or not, and puts it back.
Tensor &Generator::updateAt(Tensor &dest, const Slice &slice) {
  Tensor &part = extract(dest, slice);
  Tensor &updated = random.percent(12) ? part : updateFew(part);
  Tensor &latest = random.percent(12) ? *writeSlice(dest) : dest;
  Slice target = slice;
  if (dest.rank() > 0 && random.percent(10)) {
    // Nearly the pair that rules look for.
    size_t dim = random.below(dest.rank());
    Span moved = varySpan(slice.box[dim], dest.shape[dim]);
    moved.size = slice.box[dim].size;
    if (fits(moved, dest.shape[dim], Access::Write))
      target.box[dim] = moved;
  }
  return insert(updated, latest, target);
}

/// Extracts every slice before it puts any back.
Tensor &Generator::updateTogether(Tensor &dest, ArrayRef<Box> boxes) {
  std::vector<std::pair<Slice, Tensor *>> parts;
  for (const Box &box : boxes) {
    Slice slice = sliceOf(box);
    parts.emplace_back(slice, &extract(dest, slice));
  }
  Tensor *result = &dest;
  for (const auto &[slice, part] : parts)
    result = &insert(update(*part), *result, slice);
  return *result;
}

Tensor *Generator::updateSlice(Tensor &dest) {
  if (dest.rank() > 0 && random.percent(12)) {
    Box box = drawBox(dest, Access::Write);
    return &updateTogether(dest, split(box, random.below(box.size())));
  }
  return &updateAt(dest, sliceOf(drawBox(dest, Access::Write)));
}

/// Splits a tensor, writes to the parts and concatenates them, as is done to a
/// cache of keys and values.
Tensor *Generator::updateHalves(Tensor &dest) {
  if (dest.rank() == 0)
    return nullptr;
  size_t dim = random.below(dest.rank());
  SmallVector<Tensor *> parts;
  for (const Box &box : split(wholeBox(dest.shape), dim))
    parts.push_back(
        writeSlice(extract(dest, {box, SmallVector<bool>(dest.rank())})));
  Tensor &joined = concat(parts, dim);
  return &castTo(joined, dest.type());
}

/// A producer and its consumer that each extract the tile, as fusion leaves
/// them.
Tensor *Generator::updateSliceTwice(Tensor &dest) {
  Slice slice = sliceOf(drawBox(dest, Access::Write));
  Tensor &produced = update(extract(dest, slice));
  Tensor &tile = extract(dest, slice);
  Tensor &consumed = elementwise(produced, tile,
                                 /*mayReadDest=*/random.percent(20));
  return &insert(consumed, dest, slice);
}

Tensor *Generator::updateThroughCast(Tensor &dest) {
  if (isProfile(GeneratorProfile::Any) && random.percent(10)) {
    Value unranked = tensor::CastOp::create(
        builder, loc, UnrankedTensorType::get(elementType), dest.value);
    return &defineVersion(
        tensor::CastOp::create(builder, loc, dest.type(), unranked), dest);
  }
  Tensor *cast = recast(dest);
  return cast ? &castTo(updateFew(*cast), dest.type()) : nullptr;
}

/// Pads, updates and crops, as padded tiling does to an accumulator.
Tensor *Generator::updateThroughPad(Tensor &dest) {
  if (dest.rank() == 0)
    return nullptr;
  Shape low(dest.rank()), high;
  for (const Int &size : dest.shape)
    high.push_back(Int(size.most() + random.between(0, 2)) - size);
  Tensor &wide = pad(dest, low, high);
  Tensor *updated = random.percent(50) ? accumulate(wide) : nullptr;
  Slice whole{wholeBox(dest.shape), SmallVector<bool>(dest.rank())};
  Tensor &cropped = extract(updated ? *updated : update(wide), whole);
  if (isProfile(GeneratorProfile::Any) && random.percent(40))
    return &castTo(cropped, dest.type());
  return &insert(cropped, dest, whole);
}
