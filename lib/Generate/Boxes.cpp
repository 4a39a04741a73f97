//===- Boxes.cpp - Drawing shapes, types and slices -----------------------===//

#include "Generator.h"

using namespace mlir;
using namespace mlir::kerf;
using namespace mlir::kerf::generate;

static constexpr int kAttempts = 6;

Shape Slice::reducedShape() const {
  Shape shape;
  for (auto [span, isDropped] : llvm::zip(box, dropped))
    if (!isDropped)
      shape.push_back(span.size);
  return shape;
}

Shape Generator::drawShape() {
  int64_t rank = random.oneOf(
      {0, 1, 1, 1, 1, 1, 1, 1, 1, 1, 2, 2, 2, 2, 2, 2, 2, 2, 2, 3, 3, 3, 3, 4});
  int64_t largest = rank == 1 ? 12 : 10 - 2 * std::min<int64_t>(rank, 3);
  Shape shape;
  for (int64_t dim = 0; dim < rank; ++dim) {
    if (random.percent(2))
      shape.emplace_back(0);
    else if (random.percent(6 * rank))
      shape.emplace_back(1);
    else
      shape.emplace_back(random.between(largest / 3 + 1, largest));
  }
  return shape;
}

Int Generator::drawStride() {
  if (!random.percent(stridePercent))
    return 1;
  int64_t stride = random.oneOf({2, 2, 2, 2, 3, -1, -1, -2, 0, 1});
  return drawInt(stride, stride);
}

Span Generator::drawSpan(const Int &extent, Access access) {
  int64_t room = extent.least();
  for (int attempt = 0; attempt < kAttempts; ++attempt) {
    Span span;
    span.stride = drawStride();
    int64_t stride = span.stride.least();
    int64_t distance = std::max<int64_t>(std::abs(stride), 1);
    if (random.percent(3))
      span.size = 0;
    else if (random.percent(20))
      span.size = 1;
    else
      span.size = drawInt(1, (room + distance - 1) / distance);
    int64_t reach = (span.size.most() - 1) * stride;
    if (stride > 0 && random.percent(25))
      span.offset = 0;
    else if (stride == 1 && random.percent(25))
      span.offset = extent - span.size;
    else
      span.offset = drawInt(std::max<int64_t>(-reach, 0),
                            room - 1 - std::max<int64_t>(reach, -1));
    if (stride == 1 && random.percent(10))
      span.size = extent - span.offset;
    if (fits(span, extent, access))
      return span;
  }
  return {0, extent};
}

/// A span in some relation to `span`. It need not fit.
Span Generator::varySpan(const Span &span, const Int &extent) {
  const auto &[offset, size, stride] = span;
  int64_t step = stride.least();
  Int end = offset + size * step;
  switch (random.between(0, 13)) {
  case 0:
  case 1:
  case 2: { // Inside it.
    int64_t skipped = random.between(0, size.least() - 1);
    Int rest = size - skipped;
    return {offset + stride * skipped,
            random.percent(40) ? rest : drawInt(1, rest.least()), stride};
  }
  case 3: // The next tile.
    return {end, size, stride};
  case 4: // Just after it.
    return {end, drawInt(1, 3), stride};
  case 5: // All that follows.
    return {end, extent - end};
  case 6: // All that precedes.
    return {0, offset};
  case 7: // Overlapping it, or interleaved with it.
    return {offset + random.oneOf({-1, 1}), size, stride};
  case 8: { // Around it.
    int64_t before = random.between(0, 1);
    return {offset - stride * before, size + random.between(1, 2), stride};
  }
  case 9: // The same but for its stride.
    return {offset, size, drawStride()};
  case 10: // The same points backwards.
    return stridePercent ? Span{end - step, size, stride * -1} : span;
  case 11: // Equal on the witness, but not on every input.
    return {dynamicPercent ? newIndexArgument(offset.least()) : offset, size,
            stride};
  case 12: // One of its ends.
    return {random.percent(50) ? offset : end - step, 1};
  default:
    return {0, extent};
  }
}

Box Generator::drawBox(const Tensor &tensor, Access access) {
  Box box = wholeBox(tensor.shape);
  if (box.empty() || random.percent(6))
    return box;
  if (!tensor.boxes.empty() && random.percent(80)) {
    for (int attempt = 0; attempt < kAttempts; ++attempt) {
      Box near =
          random.percent(40) ? tensor.boxes.back() : random.among(tensor.boxes);
      for (int64_t n = random.oneOf({0, 1, 1, 1, 2}); n > 0; --n) {
        size_t dim = random.below(near.size());
        near[dim] = varySpan(near[dim], tensor.shape[dim]);
      }
      if (llvm::all_of_zip(
              near, tensor.shape, [&](const Span &span, const Int &extent) {
                return fits(span, extent, access) &&
                       (span.size.most() > 0 || random.percent(20));
              }))
        return near;
    }
  }
  size_t cut = random.below(box.size());
  for (size_t dim = 0; dim < box.size(); ++dim)
    if (dim == cut || random.percent(45))
      box[dim] = drawSpan(tensor.shape[dim], access);
  return box;
}

std::optional<Box> Generator::drawPoint(const Tensor &tensor) {
  Box box = drawBox(tensor, Access::Read);
  for (auto [span, extent] : llvm::zip(box, tensor.shape)) {
    int64_t skipped = random.between(0, span.size.least() - 1);
    span = {span.offset + span.stride * skipped, 1};
    if (!fits(span, extent, Access::Read))
      return std::nullopt;
  }
  return box;
}

Slice Generator::sliceOf(Box box) {
  SmallVector<bool> dropped;
  int64_t chance = random.oneOf({0, 60, 100});
  for (const Span &span : box)
    dropped.push_back(span.size == 1 && random.percent(chance));
  return {std::move(box), dropped};
}

SliceOperands Generator::spellSlice(const Slice &slice, RankedTensorType large,
                                    RankedTensorType small) {
  SliceOperands operands;
  const int64_t *typed = small.getShape().begin();
  for (auto [span, isDropped, extent] :
       llvm::zip(slice.box, slice.dropped, large.getShape())) {
    // The verifier wants the first and last position before the end, even of
    // an empty slice.
    int64_t offset = span.offset.least();
    int64_t last = offset + (span.size.least() - 1) * span.stride.least();
    bool verifies = offset >= 0 && (ShapedType::isDynamic(extent) ||
                                    std::max(offset, last) < extent);
    operands.offsets.push_back(verifies ? spellMixed(span.offset)
                                        : spell(span.offset));
    int64_t size = isDropped ? 1 : *typed++;
    if (ShapedType::isStatic(size))
      operands.sizes.push_back(builder.getIndexAttr(size));
    else
      operands.sizes.push_back(spell(span.size));
    operands.strides.push_back(span.stride == 1 && random.percent(70)
                                   ? builder.getIndexAttr(1)
                                   : spellMixed(span.stride));
  }
  return operands;
}

RankedTensorType Generator::drawType(const Shape &shape, Attribute encoding) {
  SmallVector<int64_t> sizes;
  for (const Int &size : shape)
    sizes.push_back(size.isConstant() && !random.percent(disguisePercent)
                        ? size.constant
                        : ShapedType::kDynamic);
  return RankedTensorType::get(sizes, elementType, encoding);
}

Attribute Generator::drawEncoding() {
  if (!usualEncoding || random.percent(70))
    return usualEncoding;
  return random.percent(50) ? builder.getStringAttr("b") : Attribute();
}

Attribute Generator::inheritEncoding(const Tensor &source) {
  return random.percent(85) ? source.type().getEncoding() : drawEncoding();
}

/// Cuts `box` along `dim` into two boxes, or leaves it whole if it is too thin.
std::vector<Box> Generator::split(const Box &box, size_t dim) {
  const Span &span = box[dim];
  if (span.size.least() < 2)
    return {box};
  Box first = box, second = box;
  if (!span.stride.isConstant()) {
    first[dim].size = 1;
    second[dim] = {span.offset + span.stride, span.size - 1, span.stride};
    return {first, second};
  }
  Int cut = drawSteadyInt(1, span.size.least() - 1);
  first[dim].size = cut;
  second[dim] = {span.offset + cut * span.stride.constant, span.size - cut,
                 span.stride};
  return {first, second};
}

/// Records an access, unless that would let its indices leave their block.
void Generator::note(Tensor &tensor, const Box &box) {
  if (tensor.value.getParentBlock() == builder.getInsertionBlock())
    tensor.boxes.push_back(box);
}
