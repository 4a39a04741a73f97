//===- Elements.cpp - Structured ops, element access and vector transfers -===//

#include "Generator.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;
using namespace mlir::kerf;
using namespace mlir::kerf::generate;

Tensor &Generator::fillWith(Value element, Tensor &dest) {
  auto op = linalg::FillOp::create(builder, loc, element, dest.value);
  return defineVersion(op.getResult(0), dest);
}

Tensor *Generator::fill(Tensor &dest) { return &fillWith(pickScalar(), dest); }

/// Subtraction, since it shows operands that changed places.
Value Generator::combine(Value left, Value right) {
  if (elementType.isInteger())
    return arith::SubIOp::create(builder, loc, left, right);
  return arith::SubFOp::create(builder, loc, left, right);
}

Value Generator::indexToElement(Value index) {
  if (elementType.isInteger())
    return castIndex(index, elementType);
  return arith::SIToFPOp::create(builder, loc, elementType,
                                 castIndex(index, builder.getI32Type()));
}

/// The loops past the rank of `dest` are reductions.
Tensor &Generator::generic(ArrayRef<Value> inputs, ArrayRef<AffineMap> maps,
                           Tensor &dest, bool readsDest) {
  SmallVector<utils::IteratorType> loops(dest.rank(),
                                         utils::IteratorType::parallel);
  loops.resize(maps.front().getNumDims(), utils::IteratorType::reduction);
  auto op = linalg::GenericOp::create(builder, loc, dest.value.getType(),
                                      inputs, dest.value, maps, loops);
  Block &body = op.getRegion().emplaceBlock();
  for (size_t i = 0; i <= inputs.size(); ++i)
    body.addArgument(elementType, loc);
  {
    Scope scope(*this, &body);
    Value result = body.getArgument(0);
    for (Value next : body.getArguments().drop_front().drop_back(!readsDest))
      result = combine(result, next);
    if (dest.rank() > 0 && random.percent(12)) {
      Value index =
          linalg::IndexOp::create(builder, loc, random.below(dest.rank()));
      result = combine(result, indexToElement(index));
    }
    if (divisor && random.percent(70))
      result = combine(result, newQuotientElement());
    if (isa<BlockArgument>(result) && random.percent(90))
      result = combine(pickScalar(), result);
    linalg::YieldOp::create(builder, loc, result);
  }
  return defineVersion(op.getResult(0), dest);
}

Tensor &Generator::elementwise(Tensor &input, Tensor &dest, bool mayReadDest) {
  int64_t form = random.between(0, 99);
  if (form < 8)
    return defineVersion(
        linalg::CopyOp::create(builder, loc, input.value, dest.value)
            .getResult(0),
        dest);
  if (form < 55) {
    Value other = random.percent(50) ? input.value : tensorOf(dest.shape).value;
    return defineVersion(linalg::AddOp::create(builder, loc,
                                               ValueRange{input.value, other},
                                               dest.value)
                             .getResult(0),
                         dest);
  }
  AffineMap identity = builder.getMultiDimIdentityMap(dest.rank());
  SmallVector<Value> inputs = {input.value};
  SmallVector<AffineMap> maps = {identity};
  if (dest.rank() > 0 && random.percent(35)) {
    // A second input that is transposed or broadcast.
    SmallVector<unsigned> dims;
    Shape shape;
    for (size_t dim = dest.rank(); dim-- > 0;)
      if (random.percent(70)) {
        dims.push_back(dim);
        shape.push_back(dest.shape[dim]);
      }
    inputs.push_back(tensorOf(shape).value);
    maps.push_back(identity.getSubMap(dims));
  }
  maps.push_back(identity);
  return generic(inputs, maps, dest, mayReadDest && random.percent(50));
}

Tensor *Generator::mapInPlace(Tensor &dest) {
  Tensor &input = random.percent(60) ? dest : tensorOf(dest.shape);
  return &elementwise(input, dest, /*mayReadDest=*/true);
}

Tensor *Generator::mapToNew(Tensor &source) {
  Tensor &result =
      elementwise(source, scratchOf(source.shape), /*mayReadDest=*/false);
  result.boxes = source.boxes;
  return &result;
}

Tensor *Generator::mapWithTwoResults(Tensor &source) {
  Value offset = pickScalar();
  Tensor &first = scratchOf(source.shape);
  Tensor &second = scratchOf(source.shape);
  SmallVector<Value> inits = {first.value, second.value};
  auto op = linalg::GenericOp::create(
      builder, loc, ValueRange(inits).getTypes(), source.value, inits,
      SmallVector<AffineMap>(3, builder.getMultiDimIdentityMap(source.rank())),
      SmallVector<utils::IteratorType>(source.rank(),
                                       utils::IteratorType::parallel),
      [&](OpBuilder &, Location, ValueRange elements) {
        Value shifted = combine(elements.front(), offset);
        linalg::YieldOp::create(builder, loc,
                                ValueRange{shifted, elements.front()});
      });
  defineVersion(op.getResult(0), source);
  return &defineVersion(op.getResult(1), source);
}

/// Reverses the dimensions, by the map of the input or by that of the output.
Tensor *Generator::transpose(Tensor &source) {
  if (source.rank() < 2)
    return nullptr;
  Tensor &dest = scratchOf(Shape(source.shape.rbegin(), source.shape.rend()));
  SmallVector<int64_t> order =
      llvm::to_vector(llvm::reverse(llvm::seq<int64_t>(source.rank())));
  bool typesMirror = llvm::equal(llvm::reverse(source.type().getShape()),
                                 dest.type().getShape());
  if (typesMirror && random.percent(40))
    return &defineVersion(linalg::TransposeOp::create(
                              builder, loc, source.value, dest.value, order)
                              ->getResult(0),
                          dest);
  return &generic(source.value,
                  {builder.getMultiDimIdentityMap(source.rank()),
                   AffineMap::getPermutationMap(order, builder.getContext())},
                  dest, /*readsDest=*/false);
}

Tensor *Generator::accumulate(Tensor &dest) {
  if (dest.rank() == kMaxRank)
    return nullptr;
  Int depth = drawSteadyInt(1, 3);
  if (dest.rank() == 2) {
    Value left = tensorOf({dest.shape[0], depth}).value;
    Value right = tensorOf({depth, dest.shape[1]}).value;
    auto op = linalg::MatmulOp::create(builder, loc, ValueRange{left, right},
                                       dest.value);
    return &defineVersion(op.getResult(0), dest);
  }
  Shape shape = dest.shape;
  shape.push_back(depth);
  AffineMap all = builder.getMultiDimIdentityMap(shape.size());
  return &generic(tensorOf(shape).value,
                  {all, all.dropResult(static_cast<int64_t>(dest.rank()))},
                  dest, /*readsDest=*/true);
}

static bool mayBeEmpty(const Box &box) {
  return llvm::any_of(box,
                      [](const Span &span) { return span.size.least() < 1; });
}

/// The first element of `box`; null if it may have none.
Value Generator::readElementAt(Tensor &source, const Box &box) {
  if (mayBeEmpty(box))
    return {};
  return scalars.emplace_back(
      tensor::ExtractOp::create(builder, loc, source.value, spellOffsets(box)));
}

/// Null if `source` has no element.
Value Generator::readElement(Tensor &source) {
  std::optional<Box> point = drawPoint(source);
  return point ? readElementAt(source, *point) : Value();
}

/// Writes the first element of `box`; null if it may have none.
Tensor *Generator::writeElementAt(Value element, Tensor &dest, const Box &box) {
  if (mayBeEmpty(box))
    return nullptr;
  return &defineVersion(tensor::InsertOp::create(builder, loc, element,
                                                 dest.value, spellOffsets(box)),
                        dest);
}

Tensor *Generator::writeElement(Tensor &dest) {
  Value element = random.percent(40) ? readElement(pickTensor()) : Value();
  if (!element)
    element = pickScalar();
  std::optional<Box> point = drawPoint(dest);
  if (!point)
    return nullptr;
  Tensor &result = *writeElementAt(element, dest, *point);
  note(result, *point);
  return &result;
}

/// Lanes along the last dimensions. Those that may leave the tensor are not
/// marked in bounds.
std::optional<Generator::Transfer> Generator::drawTransfer(Tensor &tensor) {
  if (tensor.rank() == 0 || isProfile(GeneratorProfile::Runnable))
    return std::nullopt;
  Transfer transfer;
  transfer.box = drawBox(tensor, Access::Read);
  size_t firstLane = random.below(tensor.rank());
  SmallVector<int64_t> lanes;
  SmallVector<bool> inBounds;
  SmallVector<unsigned> dims;
  for (auto [dim, span, extent] : llvm::enumerate(transfer.box, tensor.shape)) {
    int64_t size = std::max<int64_t>(span.size.most(), 1);
    span = {span.offset, 1};
    if (!fits(span, extent, Access::Read))
      return std::nullopt;
    if (dim < firstLane)
      continue;
    span.size = lanes.emplace_back(size + random.percent(15));
    dims.push_back(dim);
    inBounds.push_back(fits(span, extent, Access::Read) && random.percent(70));
  }
  if (random.percent(10)) {
    // A mask has the order of the tensor, whatever the order of the lanes.
    SmallVector<int64_t> enabled = lanes;
    enabled.back() = random.between(1, lanes.back());
    transfer.mask = vector::ConstantMaskOp::create(
        builder, loc, VectorType::get(lanes, builder.getI1Type()), enabled);
  }
  if (random.percent(15)) {
    std::reverse(lanes.begin(), lanes.end());
    std::reverse(dims.begin(), dims.end());
    std::reverse(inBounds.begin(), inBounds.end());
  }
  transfer.type = VectorType::get(lanes, elementType);
  transfer.map = AffineMapAttr::get(
      builder.getMultiDimIdentityMap(tensor.rank()).getSubMap(dims));
  transfer.inBounds = builder.getBoolArrayAttr(inBounds);
  return transfer;
}

/// Null if `source` has no element, or the profile no vectors.
Value Generator::readVector(Tensor &source) {
  std::optional<Transfer> transfer = drawTransfer(source);
  if (!transfer)
    return {};
  Value padding = pickScalar();
  return vector::TransferReadOp::create(
      builder, loc, transfer->type, source.value, spellOffsets(transfer->box),
      transfer->map, padding, transfer->mask, transfer->inBounds);
}

Tensor *Generator::writeVector(Tensor &dest) {
  std::optional<Transfer> transfer = drawTransfer(dest);
  if (!transfer)
    return nullptr;
  Value lanes = addArgument(transfer->type, {});
  auto op = vector::TransferWriteOp::create(
      builder, loc, lanes, dest.value, spellOffsets(transfer->box),
      transfer->map, transfer->mask, transfer->inBounds);
  Tensor &result = defineVersion(op.getResult(), dest);
  note(result, transfer->box);
  return &result;
}

/// Makes an element, a vector or a size of `source` a result of the function.
void Generator::observe(Tensor &source) {
  Value value;
  int64_t kind = random.between(0, 9);
  if (kind < 4 || isProfile(GeneratorProfile::Runnable))
    value = readElement(source);
  else if (kind < 7)
    value = readVector(source);
  else if (source.rank() > 0)
    value = tensor::DimOp::create(
        builder, loc, source.value,
        constantIndex(static_cast<int64_t>(random.below(source.rank()))));
  if (value && isProfile(GeneratorProfile::Runnable))
    value = tensor::FromElementsOp::create(builder, loc, value);
  if (value)
    observations.push_back(value);
}
