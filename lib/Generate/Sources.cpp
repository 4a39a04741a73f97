//===- Sources.cpp - Ways to make a tensor of a given shape ---------------===//

#include "Generator.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace mlir::kerf;
using namespace mlir::kerf::generate;

static constexpr int64_t kMaxConstantElements = 24;

Tensor &Generator::tensorOf(const Shape &shape) {
  static constexpr Recipe<const Shape> recipes[] = {
      {14, &Generator::reused},       {36, &Generator::argumentOf},
      {8, &Generator::sliceOfLarger}, {5, &Generator::unspecified},
      {12, &Generator::filled},       {4, &Generator::splat},
      {5, &Generator::constantOf},    {12, &Generator::computed},
      {4, &Generator::padded},        {3, &Generator::concatenated}};
  Tensor *tensor = nullptr;
  while (!tensor)
    tensor = (this->*random.weighted(recipes).make)(shape);
  if (!random.percent(disguisePercent / 2 + 2))
    return *tensor;
  // Hide every size, so that the shape stays the one that was asked for.
  SmallVector<int64_t> unknown(shape.size(), ShapedType::kDynamic);
  return castTo(*tensor, tensor->type().clone(unknown));
}

/// The tensor that a program starts from.
Tensor &Generator::newInput() {
  Shape shape = drawShape();
  if (isProfile(GeneratorProfile::Runnable) || random.percent(45)) {
    for (Int &size : shape)
      size = drawInt(size.constant, size.constant);
    return tensorOf(shape);
  }
  SmallVector<int64_t> typed;
  for (const Int &size : shape)
    typed.push_back(random.percent(dynamicPercent) ? ShapedType::kDynamic
                                                   : size.constant);
  Value value = addArgument(
      RankedTensorType::get(typed, elementType, drawEncoding()), {});
  for (size_t dim = 0; dim < shape.size(); ++dim) {
    if (ShapedType::isStatic(typed[dim]))
      continue;
    Value size = tensor::DimOp::create(
        builder, loc, value, constantIndex(static_cast<int64_t>(dim)));
    shape[dim] = parameters.emplace_back(size, shape[dim].samples);
  }
  arguments.back() = shape;
  return define(value, shape);
}

Tensor *Generator::reused(const Shape &shape) {
  for (Tensor *tensor : llvm::reverse(visible))
    if (tensor->shape == shape && random.percent(50))
      return tensor;
  return nullptr;
}

Tensor *Generator::argumentOf(const Shape &shape) {
  RankedTensorType type = drawType(shape, drawEncoding());
  bool allowed = isProfile(GeneratorProfile::Runnable)
                     ? type.hasStaticShape()
                     : llvm::all_of(shape, [&](const Int &size) {
                         return dependsOnlyOnArguments(size);
                       });
  return allowed ? &define(addArgument(type, shape), shape) : nullptr;
}

Tensor *Generator::sliceOfLarger(const Shape &shape) {
  Box box = wholeBox(shape);
  Shape larger;
  for (Span &span : box) {
    span.offset = random.between(0, 2);
    larger.push_back(span.offset + span.size.most() + random.between(0, 1));
  }
  Tensor *source = visible.empty() ? nullptr : random.among(visible);
  auto holds = [](const Span &span, const Int &extent) {
    return fits(span, extent, Access::Read);
  };
  if (!source || !llvm::all_of_zip(box, source->shape, holds))
    source = argumentOf(larger);
  if (!source)
    return nullptr;
  return &extract(*source, {box, SmallVector<bool>(box.size())});
}

SmallVector<Value> Generator::spellDynamicSizes(RankedTensorType type,
                                                const Shape &shape) {
  SmallVector<Value> sizes;
  for (auto [typed, size] : llvm::zip(type.getShape(), shape))
    if (ShapedType::isDynamic(typed))
      sizes.push_back(spell(size));
  return sizes;
}

Tensor &Generator::emptyOf(const Shape &shape) {
  RankedTensorType type = drawType(shape, drawEncoding());
  return define(tensor::EmptyOp::create(builder, loc, type,
                                        spellDynamicSizes(type, shape)),
                shape);
}

Tensor *Generator::unspecified(const Shape &shape) {
  return isProfile(GeneratorProfile::Runnable) ? nullptr : &emptyOf(shape);
}

/// An empty destination for an op that writes every element. It leaves the
/// scope at once where nothing may be unspecified.
Tensor &Generator::scratchOf(const Shape &shape) {
  Tensor &empty = emptyOf(shape);
  if (isProfile(GeneratorProfile::Runnable))
    visible.pop_back();
  return empty;
}

Tensor *Generator::filled(const Shape &shape) { return fill(scratchOf(shape)); }

Tensor *Generator::splat(const Shape &shape) {
  Value element = pickScalar();
  RankedTensorType type = drawType(shape, drawEncoding());
  return &define(tensor::SplatOp::create(builder, loc, type, element,
                                         spellDynamicSizes(type, shape)),
                 shape);
}

TypedAttr Generator::elementAttr(int64_t value) {
  if (elementType.isInteger())
    return builder.getIntegerAttr(elementType, value);
  return builder.getFloatAttr(elementType, static_cast<double>(value));
}

Tensor *Generator::constantOf(const Shape &shape) {
  RankedTensorType type = drawType(shape, drawEncoding());
  if (!type.hasStaticShape() || type.getNumElements() == 0)
    return nullptr;
  SmallVector<Attribute> elements = {elementAttr(random.between(0, 1))};
  if (type.getNumElements() <= kMaxConstantElements && random.percent(65))
    for (int64_t i = 1; i < type.getNumElements(); ++i)
      elements.push_back(elementAttr(i + 1));
  return &define(arith::ConstantOp::create(
                     builder, loc, DenseElementsAttr::get(type, elements)),
                 shape);
}

Tensor *Generator::computed(const Shape &shape) {
  return mapToNew(tensorOf(shape));
}

Tensor *Generator::padded(const Shape &shape) {
  Shape inner, low, high;
  for (const Int &size : shape) {
    low.emplace_back(size.least() > 1 ? random.between(0, 1) : 0);
    high.emplace_back(size.least() > 2 ? random.between(0, 2) : 0);
    inner.push_back(size - low.back() - high.back());
  }
  return inner == shape ? nullptr : &pad(tensorOf(inner), low, high);
}

Tensor *Generator::concatenated(const Shape &shape) {
  if (shape.empty())
    return nullptr;
  size_t dim = random.below(shape.size());
  if (shape[dim].least() < 2)
    return nullptr;
  Shape first = shape, second = shape;
  first[dim] = random.between(1, shape[dim].least() - 1);
  second[dim] = shape[dim] - first[dim];
  Tensor &left = tensorOf(first);
  return &concat({&left, &tensorOf(second)}, dim);
}

/// Mostly one of a few values, so that pads and fills often agree.
Value Generator::pickScalar() {
  if (!scalars.empty() && random.percent(70))
    return random.among(scalars);
  if (!isProfile(GeneratorProfile::Runnable) && random.percent(30))
    return scalars.emplace_back(addArgument(elementType, {}));
  TypedAttr value = elementAttr(random.oneOf({0, 0, 0, 1, 7}));
  // Negative zero equals zero, yet has other bits.
  if (!elementType.isInteger() && random.percent(8))
    value = builder.getFloatAttr(elementType, -0.0);
  return scalars.emplace_back(arith::ConstantOp::create(builder, loc, value));
}
