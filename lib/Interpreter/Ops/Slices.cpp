//===- Slices.cpp - Slices, padding and concatenation ---------------------===//

#include "Slices.h"

#include "Demand/Demand.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "llvm/Support/CheckedArithmetic.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace mlir::kerf;
using namespace mlir::kerf::interpreter;

static bool isInBounds(int64_t offset, int64_t size, int64_t stride,
                       int64_t extent) {
  if (size <= 0)
    return size == 0 && offset >= 0 && offset <= extent;
  // With the first position in range, a last one that overflows is not.
  std::optional<int64_t> last = llvm::checkedMulAdd(size - 1, stride, offset);
  return offset >= 0 && offset < extent && last && *last >= 0 && *last < extent;
}

Slice Slice::read(OffsetSizeAndStrideOpInterface op, ArrayRef<int64_t> shape,
                  bool isWrite, Frame &frame) {
  Slice slice;
  slice.staticSizes = op.getStaticSizes();
  slice.sizes = frame.getIndices(op, slice.staticSizes, op.getSizes());
  slice.offsets = frame.getIndices(op, op.getStaticOffsets(), op.getOffsets());
  slice.strides = frame.getIndices(op, op.getStaticStrides(), op.getStrides());
  for (auto [dim, offset, size, stride, extent] :
       llvm::enumerate(slice.offsets, slice.sizes, slice.strides, shape)) {
    if (!isInBounds(offset, size, stride, extent))
      slice.error = llvm::formatv("offset {0}, size {1} and stride {2} are out "
                                  "of bounds in dimension {3} of size {4}",
                                  offset, size, stride, dim, extent);
    else if (isWrite && stride == 0 && size > 1)
      slice.error = llvm::formatv(
          "stride 0 writes one position {0} times in dimension {1}", size, dim);
    if (!slice.error.empty())
      return slice;
  }

  if (llvm::is_contained(slice.sizes, 0)) {
    slice.layout = Layout::get(slice.sizes);
    return slice;
  }
  slice.layout = Layout::get(shape).startingAt(slice.offsets);
  for (auto [step, size, stride] :
       llvm::zip_equal(slice.layout.strides, slice.sizes, slice.strides))
    step *= size > 1 ? stride : 0;
  return slice;
}

Shape Slice::getShapeAs(Type type) const {
  // Only static unit sizes are dropped, so the dynamic ones pair up in order.
  Shape shape(cast<ShapedType>(type).getShape());
  auto *next = shape.begin();
  for (auto [staticSize, size] : llvm::zip_equal(staticSizes, sizes)) {
    if (ShapedType::isStatic(staticSize))
      continue;
    next = std::find(next, shape.end(), ShapedType::kDynamic);
    *next++ = size;
  }
  return shape;
}

void Slice::checkSource(const RuntimeValue &source) {
  Shape expected = getShapeAs(source.getType());
  if (error.empty() && source.getShape() != ArrayRef(expected))
    error = "the source has shape " + describeShape(source.getShape()) +
            ", but the sizes give " + describeShape(expected);
}

static void runExtractSlice(tensor::ExtractSliceOp op, Frame &frame) {
  const RuntimeValue &source = frame.get(op.getSource());
  Slice slice = Slice::read(op, source.getShape(), /*isWrite=*/false, frame);
  if (!slice.error.empty())
    return frame.setInvalid(op, slice.error);
  if (Demand *demand = getDemand(frame, op.getType())) {
    Box box(source.getShape(), slice.offsets, slice.sizes, slice.strides);
    return demand->set(op, slice.getShapeAs(op.getType()),
                       demand->getSlice(op, source, box), frame);
  }
  std::optional<RuntimeValue> result =
      frame.allocateResult(op, slice.getShapeAs(op.getType()));
  if (!result)
    return;
  copyBox(mutableCellsOf(*result), Layout::get(slice.sizes), cellsOf(source),
          slice.layout, slice.sizes, nullptr);
  frame.set(op, std::move(*result));
}

static void runInsertSlice(tensor::InsertSliceOp op, Frame &frame) {
  const RuntimeValue &source = frame.get(op.getSource());
  RuntimeValue result = frame.take(op.getDestMutable());
  Slice slice = Slice::read(op, result.getShape(), /*isWrite=*/true, frame);
  slice.checkSource(source);
  if (!slice.error.empty())
    return frame.setInvalid(op, slice.error);
  if (Demand *demand = getDemand(frame, op.getType())) {
    Box box(result.getShape(), slice.offsets, slice.sizes, slice.strides);
    return demand->set(op, result.getShape(),
                       demand->getWrite(op, source, result, box), frame);
  }
  Storage *cells = frame.makeWritable(op, result);
  if (!cells || !frame.charge(op, source.getNumElements()))
    return;
  copyBox(*cells, slice.layout, cellsOf(source), Layout::get(slice.sizes),
          slice.sizes, frame.asWriter(op));
  frame.set(op, std::move(result));
}

static void stopAtOverflow(Operation *op, Frame &frame) {
  frame.stop(Outcome::Kind::IndexOverflow, op, "a size exceeds 64 bits");
}

/// Fills the cells of `result` that `isWanted` with what the region of `op`
/// yields for their position, and makes it the op's result.
static void generateCells(Operation *op, RuntimeValue result, Frame &frame,
                          function_ref<bool(ArrayRef<int64_t>)> isWanted) {
  Storage &cells = mutableCellsOf(result);
  Region &body = op->getRegion(0);
  forEachPosition(cells.shape, [&](ArrayRef<int64_t> position, int64_t cell) {
    if (!isWanted(position))
      return true;
    Values values;
    for (auto [index, type] : llvm::zip(position, body.getArgumentTypes()))
      values.push_back(RuntimeValue::getScalar(type, APInt(64, index)));
    if (!frame.runRegion(body, values))
      return false;
    cells.setCell(cell, values.front(), frame.asWriter(op));
    return true;
  });
  frame.set(op->getResult(0), std::move(result));
}

static void runGenerate(tensor::GenerateOp op, Frame &frame) {
  Shape shape =
      frame.getIndices(op, op.getType().getShape(), op.getDynamicExtents());
  if (std::optional<RuntimeValue> result = frame.allocateResult(op, shape))
    generateCells(op, std::move(*result), frame,
                  [](ArrayRef<int64_t>) { return true; });
}

/// The padding, if the region of `op` holds no op but one that gives it.
static std::optional<Element> findPadding(tensor::PadOp op, Frame &frame) {
  Block &block = op.getRegion().front();
  const PreparedBlock &body = frame.getBlock(block);
  Value padding = block.getTerminator()->getOperand(0);
  if (body.body.empty() && padding.getParentBlock() != &block)
    return scalarOf(frame.get(padding));
  if (body.body.size() == 1 && body.body[0].op == padding.getDefiningOp() &&
      body.body[0].constant.getType())
    return scalarOf(body.body[0].constant);
  return std::nullopt;
}

static void runPad(tensor::PadOp op, Frame &frame) {
  RuntimeValue source = frame.get(op.getSource());
  Shape inner(source.getShape());
  Shape low = frame.getIndices(op, op.getStaticLow(), op.getLow());
  Shape high = frame.getIndices(op, op.getStaticHigh(), op.getHigh());
  for (auto [dim, before, after] : llvm::enumerate(low, high))
    if (before < 0 || after < 0)
      return frame.setInvalid(op, "negative padding " +
                                      Twine(std::min(before, after)) +
                                      " in dimension " + Twine(dim));
  Shape shape(inner);
  for (auto [size, before, after] : llvm::zip_equal(shape, low, high))
    if (llvm::AddOverflow(size, before, size) ||
        llvm::AddOverflow(size, after, size))
      return stopAtOverflow(op, frame);

  if (Demand *demand = getDemand(frame, op.getType())) {
    std::optional<Element> padding = findPadding(op, frame);
    if (padding && countPositions(shape) <= maxWords) {
      RuntimeValue border =
          demand->create(op.getType(), shape, demand->getUniform(op, *padding));
      return demand->set(
          op, shape,
          demand->getWrite(op, source, border, Box(shape, low, inner)), frame);
    }
    if (!demand->force(op, source, frame))
      return;
  }
  std::optional<RuntimeValue> result = frame.allocateResult(op, shape);
  if (!result)
    return;
  copyBox(mutableCellsOf(*result), Layout::get(shape).startingAt(low),
          cellsOf(source), Layout::get(inner), inner, frame.asWriter(op));
  generateCells(op, std::move(*result), frame, [&](ArrayRef<int64_t> position) {
    return llvm::any_of(llvm::seq(inner.size()), [&](size_t dim) {
      return position[dim] < low[dim] || position[dim] >= low[dim] + inner[dim];
    });
  });
}

static void runConcat(tensor::ConcatOp op, Frame &frame) {
  uint64_t dim = op.getDim();
  Shape shape(frame.getShape(op.getInputs().front()));
  for (Value input : op.getInputs().drop_front()) {
    Shape own(frame.getShape(input));
    int64_t size = std::exchange(own[dim], shape[dim]);
    if (own != shape)
      return frame.setInvalid(
          op, "an operand of shape " + describeShape(frame.getShape(input)) +
                  " differs from the first outside dimension " + Twine(dim));
    if (llvm::AddOverflow(shape[dim], size, shape[dim]))
      return stopAtOverflow(op, frame);
  }

  std::optional<RuntimeValue> result = frame.allocateResult(op, shape);
  if (!result)
    return;
  Layout place = Layout::get(shape);
  for (Value input : op.getInputs()) {
    const Storage &part = cellsOf(frame.get(input));
    copyBox(mutableCellsOf(*result), place, part, Layout::get(part.shape),
            part.shape, frame.asWriter(op));
    place.first += part.shape[dim] * place.strides[dim];
  }
  frame.set(op, std::move(*result));
}

void interpreter::addSliceOps(OpTable &table) {
  table.add<runExtractSlice>();
  table.add<runInsertSlice>(OnPoison::Access);
  table.add<runGenerate>(OnPoison::Access);
  table.add<runPad>(OnPoison::Access);
  table.add<runConcat>(OnPoison::Access);
}
