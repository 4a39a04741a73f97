//===- Views.cpp - Slices, pads, concats, casts and reshapes of a tensor --===//

#include "Generator.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace mlir::kerf;
using namespace mlir::kerf::generate;

Tensor &Generator::derive(Tensor &source) {
  static constexpr Recipe<Tensor> recipes[] = {
      {36, &Generator::readSlice},        {4, &Generator::readNeighbours},
      {14, &Generator::padAround},        {9, &Generator::concatWithOthers},
      {10, &Generator::recast},           {6, &Generator::expand},
      {6, &Generator::collapse},          {9, &Generator::mapToNew},
      {3, &Generator::restoreRank},       {2, &Generator::transpose},
      {1, &Generator::mapWithTwoResults}, {8, &Generator::insertIntoLarger},
      {1, &Generator::shrinkInLoop},      {4, &Generator::growPadded}};
  spend();
  // Chance alone would seldom insert what was just padded or reshaped.
  if (isa_and_present<tensor::PadOp, tensor::ExpandShapeOp,
                      tensor::CollapseShapeOp>(source.value.getDefiningOp()) &&
      random.percent(20))
    return *insertIntoLarger(source);
  while (true)
    if (Tensor *result = (this->*random.weighted(recipes).make)(source))
      return *result;
}

Tensor &Generator::extract(Tensor &source, const Slice &slice) {
  Shape shape = slice.reducedShape();
  RankedTensorType type = drawType(shape, inheritEncoding(source));
  SliceOperands at = spellSlice(slice, source.type(), type);
  return define(tensor::ExtractSliceOp::create(builder, loc, type, source.value,
                                               at.offsets, at.sizes,
                                               at.strides),
                shape);
}

Tensor *Generator::readSlice(Tensor &source) {
  Slice slice = sliceOf(drawBox(source, Access::Read));
  note(source, slice.box);
  return &extract(source, slice);
}

/// Cuts a box in two and joins the halves, mostly in the order that they had.
Tensor *Generator::readNeighbours(Tensor &source) {
  if (source.rank() == 0)
    return nullptr;
  Box box = drawBox(source, Access::Read);
  size_t dim = random.below(box.size());
  SmallVector<Tensor *> pieces;
  for (const Box &part : split(box, dim))
    pieces.push_back(&extract(source, {part, SmallVector<bool>(box.size())}));
  if (random.percent(25))
    std::swap(pieces.front(), pieces.back());
  return &concat(pieces, dim);
}

Tensor &Generator::pad(Tensor &source, const Shape &low, const Shape &high,
                       Value padding) {
  Shape shape;
  Box inside;
  SmallVector<OpFoldResult> lows, highs;
  SmallVector<int64_t> typed;
  for (size_t dim = 0; dim < source.rank(); ++dim) {
    Int size = low[dim] + source.shape[dim] + high[dim];
    lows.push_back(spellMixed(low[dim]));
    highs.push_back(spellMixed(high[dim]));
    bool inferred = !source.type().isDynamicDim(dim) &&
                    isa<Attribute>(lows.back()) && isa<Attribute>(highs.back());
    typed.push_back(inferred || (size.isConstant() && random.percent(60))
                        ? size.constant
                        : ShapedType::kDynamic);
    inside.push_back({low[dim], source.shape[dim]});
    shape.push_back(size);
  }
  auto type =
      RankedTensorType::get(typed, elementType, inheritEncoding(source));
  Value element = padding ? padding : pickScalar();
  auto op = tensor::PadOp::create(builder, loc, type, source.value, lows, highs,
                                  element, /*nofold=*/random.percent(6));
  Block &body = op.getRegion().front();
  if (!padding && divisor && random.percent(60)) {
    Scope scope(*this, &body);
    body.getTerminator()->setOperand(0, newQuotientElement());
  } else if (!padding && source.rank() > 0 && random.percent(10)) {
    Scope scope(*this, &body);
    // Either padding that is not uniform, or a constant that cannot be used
    // outside.
    body.getTerminator()->setOperand(
        0, random.percent(50)
               ? indexToElement(body.getArgument(0))
               : arith::ConstantOp::create(builder, loc, elementAttr(0)));
  }
  return define(op, shape, {inside});
}

Tensor *Generator::padAround(Tensor &source) {
  if (source.rank() == 0)
    return nullptr;
  Shape low(source.rank()), high(source.rank());
  bool toTile = random.percent(25);
  for (size_t dim = 0; dim < source.rank(); ++dim) {
    const Int &size = source.shape[dim];
    if (toTile) {
      high[dim] = Int(size.most() + random.between(0, 2)) - size;
      continue;
    }
    if (random.percent(55))
      low[dim] = drawSteadyInt(0, 2);
    if (random.percent(55))
      high[dim] = drawSteadyInt(0, 2);
  }
  return &pad(source, low, high);
}

Tensor &Generator::concat(ArrayRef<Tensor *> pieces, size_t dim) {
  Box box = wholeBox(pieces.front()->shape);
  std::vector<Box> boxes;
  SmallVector<Value> operands;
  Int end = 0;
  for (Tensor *piece : pieces) {
    box[dim] = {end, piece->shape[dim]};
    boxes.push_back(box);
    end = end + piece->shape[dim];
    operands.push_back(piece->value);
  }
  Shape shape = pieces.front()->shape;
  shape[dim] = end;
  RankedTensorType type = drawType(shape, inheritEncoding(*pieces.front()));
  return define(tensor::ConcatOp::create(builder, loc, type, dim, operands),
                shape, boxes);
}

Tensor *Generator::concatWithOthers(Tensor &source) {
  if (source.rank() == 0)
    return nullptr;
  size_t dim = random.below(source.rank());
  SmallVector<Tensor *> pieces = {&source};
  for (int64_t n = random.oneOf({0, 1, 1, 1, 1, 1, 2, 2}); n > 0; --n) {
    Shape shape = source.shape;
    if (random.percent(75))
      shape[dim] = random.percent(12) ? 0 : drawSteadyInt(1, 3);
    Tensor &piece = tensorOf(shape);
    pieces.insert(random.percent(50) ? pieces.begin() : pieces.end(), &piece);
  }
  return &concat(pieces, dim);
}

/// Pads a tensor, and pads it alike after it has grown, as a dense block does.
Tensor *Generator::growPadded(Tensor &source) {
  if (source.rank() < 2)
    return nullptr;
  Shape border(source.rank());
  border.back() = 1;
  Value padding = pickScalar();
  Tensor &padded = pad(source, border, border, padding);
  Tensor &layer =
      extract(elementwise(padded, tensorOf(padded.shape), /*mayReadDest=*/true),
              {wholeBox(source.shape), SmallVector<bool>(source.rank())});
  return &pad(concat({&source, &layer}, 0), border, border, padding);
}

Tensor &Generator::castTo(Tensor &source, Type type) {
  if (source.type() == type)
    return source;
  return defineVersion(tensor::CastOp::create(builder, loc, type, source.value),
                       source);
}

Tensor *Generator::recast(Tensor &source) {
  SmallVector<int64_t> typed;
  int64_t staticPercent = random.oneOf({0, 50, 100});
  for (const Int &size : source.shape)
    typed.push_back(size.isSteady() && random.percent(staticPercent)
                        ? size.least()
                        : ShapedType::kDynamic);
  auto type =
      RankedTensorType::get(typed, elementType, inheritEncoding(source));
  if (type == source.type() && random.percent(90))
    return nullptr;
  return &defineVersion(
      tensor::CastOp::create(builder, loc, type, source.value), source);
}

/// The groups that join dimensions `dim` and `dim + 1` of `rank` dimensions.
static SmallVector<ReassociationIndices> joining(size_t dim, size_t rank) {
  SmallVector<ReassociationIndices> groups;
  for (size_t i = 0; i < rank; ++i) {
    if (i != dim + 1)
      groups.emplace_back();
    groups.back().push_back(static_cast<int64_t>(i));
  }
  return groups;
}

Tensor *Generator::expand(Tensor &source) {
  if (source.rank() == 0)
    return &define(tensor::ExpandShapeOp::create(
                       builder, loc, source.type().clone({1}), source.value,
                       ArrayRef<ReassociationIndices>()),
                   {1});
  if (source.rank() == kMaxRank)
    return nullptr;
  size_t dim = random.below(source.rank());
  int64_t factor = random.oneOf({1, 1, 2, 2, 3});
  Shape shape = source.shape;
  if (factor != 1) {
    if (!shape[dim].isConstant() || shape[dim].constant % factor != 0)
      return nullptr;
    shape[dim] = shape[dim].constant / factor;
  }
  SmallVector<int64_t> typed(source.type().getShape());
  if (ShapedType::isStatic(typed[dim]))
    typed[dim] /= factor;
  auto added = static_cast<ptrdiff_t>(dim) + random.between(0, 1);
  shape.insert(shape.begin() + added, factor);
  typed.insert(typed.begin() + added, factor);

  SmallVector<OpFoldResult> sizes;
  for (auto [size, known] : llvm::zip(shape, typed))
    sizes.push_back(ShapedType::isStatic(known)
                        ? OpFoldResult(builder.getIndexAttr(known))
                        : spell(size));
  std::vector<Box> boxes = factor == 1 ? source.boxes : std::vector<Box>();
  for (Box &box : boxes)
    box.insert(box.begin() + added, {0, 1});
  return &define(tensor::ExpandShapeOp::create(
                     builder, loc, source.type().clone(typed), source.value,
                     joining(dim, shape.size()), sizes),
                 shape, boxes);
}

Tensor *Generator::collapse(Tensor &source) {
  SmallVector<int64_t> typed(source.type().getShape());
  if (typed.size() == 1 && typed.front() == 1)
    return &define(tensor::CollapseShapeOp::create(
                       builder, loc, source.type().clone(ArrayRef<int64_t>()),
                       source.value, ArrayRef<ReassociationIndices>()),
                   {});
  if (source.rank() < 2)
    return nullptr;
  size_t dim = random.below(source.rank() - 1);
  size_t gone = source.shape[dim] == 1 ? dim : dim + 1;
  size_t kept = 2 * dim + 1 - gone;
  if (!source.shape[gone].isConstant())
    return nullptr;
  int64_t factor = source.shape[gone].constant;
  Shape shape = source.shape;
  shape[kept] = shape[kept] * factor;
  bool isStatic =
      ShapedType::isStatic(typed[kept]) && ShapedType::isStatic(typed[gone]);
  typed[kept] = isStatic ? typed[kept] * factor : ShapedType::kDynamic;
  shape.erase(shape.begin() + static_cast<ptrdiff_t>(gone));
  typed.erase(typed.begin() + gone);
  std::vector<Box> boxes = factor == 1 ? source.boxes : std::vector<Box>();
  for (Box &box : boxes)
    box.erase(box.begin() + static_cast<ptrdiff_t>(gone));
  return &define(tensor::CollapseShapeOp::create(
                     builder, loc, source.type().clone(typed), source.value,
                     joining(dim, source.rank())),
                 shape, boxes);
}

/// Drops a unit dimension by an extract, and puts it back by an insert.
Tensor *Generator::restoreRank(Tensor &source) {
  if (source.rank() == 0)
    return nullptr;
  Slice slice{drawBox(source, Access::Read), SmallVector<bool>(source.rank())};
  size_t dim = random.below(source.rank());
  if (slice.box[dim].size.least() < 1)
    return nullptr;
  slice.box[dim].size = 1;
  slice.dropped[dim] = true;
  Tensor &reduced = extract(source, slice);
  Shape shape = sizesOf(slice.box);
  Tensor &dest = random.percent(60) ? scratchOf(shape) : tensorOf(shape);
  return &insert(reduced, dest, {wholeBox(shape), slice.dropped});
}

Tensor *Generator::insertIntoLarger(Tensor &source) {
  Slice slice{wholeBox(source.shape), SmallVector<bool>(source.rank())};
  if (source.rank() < kMaxRank && random.percent(25)) {
    auto added = static_cast<ptrdiff_t>(random.below(source.rank() + 1));
    slice.box.insert(slice.box.begin() + added, {0, 1});
    slice.dropped.insert(slice.dropped.begin() + added, true);
  }
  Shape larger;
  for (Span &span : slice.box) {
    if (random.percent(35)) {
      larger.push_back(span.size);
      continue;
    }
    span.offset = drawSteadyInt(0, 2);
    span.stride = random.percent(stridePercent) ? 2 : 1;
    larger.push_back(span.offset + span.size * span.stride.constant +
                     random.between(0, 2));
  }
  bool isPadded = source.value.getDefiningOp<tensor::PadOp>();
  Tensor &dest =
      random.percent(isPadded ? 80 : 40) ? *filled(larger) : tensorOf(larger);
  return &insert(source, dest, slice);
}
