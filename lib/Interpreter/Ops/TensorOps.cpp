//===- TensorOps.cpp - Shapes and elements of tensors ---------------------===//

#include "Demand/Demand.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/SparseTensor/IR/SparseTensor.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;
using namespace mlir::kerf;
using namespace mlir::kerf::interpreter;

/// A result whose cells are unspecified.
template <typename Op>
static std::optional<RuntimeValue> allocateSized(Op op, Frame &frame) {
  return frame.allocateResult(
      op, frame.getIndices(op, op.getType().getShape(), op.getDynamicSizes()));
}

template <typename Op>
static void runEmpty(Op op, Frame &frame) {
  if (Demand *demand = getDemand(frame, op.getType());
      demand && !op.getType().getEncoding())
    return demand->set(
        op, frame.getIndices(op, op.getType().getShape(), op.getDynamicSizes()),
        demand->getUniform(op,
                           getUnspecifiedElement(getScalarWidth(op.getType()))),
        frame);
  std::optional<RuntimeValue> result = allocateSized(op, frame);
  if (!result)
    return;
  Storage &cells = mutableCellsOf(*result);
  Operation *writer = frame.asWriter(op);
  if (sparse_tensor::getSparseTensorEncoding(op.getType()))
    for (int64_t number : llvm::seq(cells.size()))
      cells.set(number, {APInt::getZero(getScalarWidth(op.getType()))}, writer);
  else if (writer)
    for (int64_t cell : llvm::seq(cells.getNumCells()))
      cells.makeUnspecified(cell, writer);
  frame.set(op, std::move(*result));
}

static void runAllocTensor(bufferization::AllocTensorOp op, Frame &frame) {
  if (op.getCopy() && frame.isInvalidAccessUndefined() &&
      !frame.admitsOperand(op, frame.get(op.getCopy()), /*isPosition=*/false))
    return;
  // Its effect is only to allocate, so poison spreads as through a pure op.
  for (Value operand : op->getOperands())
    if (frame.get(operand).isPoison())
      return frame.set(op, frame.get(operand));
  if (op.getCopy())
    return frame.set(op, frame.get(op.getCopy()));
  runEmpty(op, frame);
}

static void runSplat(tensor::SplatOp op, Frame &frame) {
  if (std::optional<RuntimeValue> result = allocateSized(op, frame)) {
    mutableCellsOf(*result).fill(frame.get(op.getInput()), frame.asWriter(op));
    frame.set(op, std::move(*result));
  }
}

template <typename Op>
static void runFromElements(Op op, Frame &frame) {
  std::optional<RuntimeValue> result =
      frame.allocateResult(op, op.getType().getShape());
  if (!result)
    return;
  int64_t cell = 0;
  for (Value element : op.getElements())
    mutableCellsOf(*result).setCell(cell++, frame.get(element),
                                    frame.asWriter(op));
  frame.set(op, std::move(*result));
}

/// For ops that change only the type. `set` checks it against the shape.
template <typename Op>
static void runCast(Op op, Frame &frame) {
  frame.set(op, frame.take(op->getOpOperand(0)));
}

static void runRank(tensor::RankOp op, Frame &frame) {
  frame.setIndex(op,
                 static_cast<int64_t>(frame.getShape(op.getTensor()).size()));
}

void interpreter::readSize(Operation *op, Value source, Value index,
                           Frame &frame) {
  ArrayRef<int64_t> shape = frame.getShape(source);
  int64_t dim = frame.getIndex(op, index);
  if (dim < 0 || dim >= static_cast<int64_t>(shape.size()))
    return frame.setUndefined(op, "no dimension " + Twine(dim) + " in rank " +
                                      Twine(shape.size()));
  frame.setIndex(op->getResult(0), shape[dim]);
}

static void runDim(tensor::DimOp op, Frame &frame) {
  readSize(op, op.getSource(), op.getIndex(), frame);
}

/// The cell at `indices`. `op` is invalid if there is none.
static std::optional<int64_t> findCell(Operation *op, ArrayRef<int64_t> shape,
                                       ValueRange indices, Frame &frame) {
  Shape position = frame.getIndices(op, indices);
  if (contains(shape, position))
    return Layout::get(shape).getCell(position);
  frame.setInvalid(op, formatPosition(position) + " is out of range in shape " +
                           describeShape(shape));
  return std::nullopt;
}

static void runExtract(tensor::ExtractOp op, Frame &frame) {
  const Storage &cells = cellsOf(frame.get(op.getTensor()));
  if (llvm::any_of(
          op.getIndices(),
          [&](Value index) { return !scalarOf(frame.get(index)).specified; }) &&
      cells.size() != 0)
    return frame.set(op,
                     RuntimeValue::getUnspecified(
                         op.getType(), getLaneShape(op.getTensor().getType())));
  if (std::optional<int64_t> cell =
          findCell(op, cells.shape, op.getIndices(), frame))
    frame.set(op, frame.load(cells, *cell, op.getType()));
}

static void runInsert(tensor::InsertOp op, Frame &frame) {
  RuntimeValue result = frame.take(op.getDestMutable());
  std::optional<int64_t> cell =
      findCell(op, result.getShape(), op.getIndices(), frame);
  Storage *cells = cell ? frame.makeWritable(op, result) : nullptr;
  if (!cells)
    return;
  cells->setCell(*cell, frame.get(op.getScalar()), frame.asWriter(op));
  frame.set(op, std::move(result));
}

/// Gives the first operand of `op` another shape.
static void reshape(Operation *op, ArrayRef<int64_t> shape, Frame &frame) {
  RuntimeValue value = frame.take(op->getOpOperand(0));
  if (llvm::any_of(shape, [](int64_t size) { return size < 0; }) ||
      countPositions(shape) != cellsOf(value).getNumCells())
    return frame.setInvalid(op, "shape " + describeShape(value.getShape()) +
                                    " cannot become " + describeShape(shape));
  if (Storage *cells = frame.makeWritable(op, value)) {
    cells->shape = Shape(shape);
    frame.set(op->getResult(0), std::move(value));
  }
}

/// The product of each group of `sizes`, none of which may be negative.
template <typename Op>
static Shape collapse(Op op, ArrayRef<int64_t> sizes, Frame &frame) {
  Shape products;
  for (Attribute group : op.getReassociation()) {
    size_t count = cast<ArrayAttr>(group).size();
    products.push_back(countPositions(sizes.take_front(count)));
    if (count > 1 && products.back() == std::numeric_limits<int64_t>::max())
      frame.stop(Outcome::Kind::IndexOverflow, op, "a size exceeds 64 bits");
    sizes = sizes.drop_front(count);
  }
  return products;
}

static void runCollapseShape(tensor::CollapseShapeOp op, Frame &frame) {
  reshape(op, collapse(op, frame.getShape(op.getSrc()), frame), frame);
}

static void runExpandShape(tensor::ExpandShapeOp op, Frame &frame) {
  Shape shape =
      frame.getIndices(op, op.getStaticOutputShape(), op.getOutputShape());
  ArrayRef<int64_t> source = frame.getShape(op.getSrc());
  if (llvm::all_of(shape, [](int64_t size) { return size >= 0; }) &&
      ArrayRef(collapse(op, shape, frame)) != source)
    return frame.setInvalid(op, "shape " + describeShape(source) +
                                    " does not expand to " +
                                    describeShape(shape));
  reshape(op, shape, frame);
}

static void runReshape(tensor::ReshapeOp op, Frame &frame) {
  if (!frame.admitsOperand(op, frame.get(op.getShape()),
                           /*isPosition=*/false) ||
      frame.spreadsPoison(op, op.getSource()))
    return;
  if (findElement(frame.get(op.getShape()), isPoisonElement))
    return frame.setInvalid(op, "a size is poison");
  const Storage &sizes = cellsOf(frame.get(op.getShape()));
  Shape shape;
  for (int64_t dim : llvm::seq(sizes.size()))
    shape.push_back(
        frame.decide(op, sizes.get(dim)).sextOrTrunc(64).getSExtValue());
  reshape(op, shape, frame);
}

static void runShapeCast(vector::ShapeCastOp op, Frame &frame) {
  reshape(op, op.getType().getShape(), frame);
}

void interpreter::addTensorOps(OpTable &table) {
  table.add<runEmpty<tensor::EmptyOp>>();
  table.add<runAllocTensor>(OnPoison::Run);
  table.add<runSplat>(OnPoison::Access);
  table.add<runFromElements<tensor::FromElementsOp>>(OnPoison::Run);
  table.add<runFromElements<vector::FromElementsOp>>(OnPoison::Run);
  table.add<runCast<tensor::CastOp>>();
  table.add<runCast<tensor::BitcastOp>>();
  table.add<runRank>();
  table.add<runDim>();
  table.add<runExtract>(OnPoison::Access);
  table.add<runInsert>(OnPoison::Access);
  table.add<runCollapseShape>();
  table.add<runExpandShape>();
  table.add<runReshape>(OnPoison::Run);
  table.add<runShapeCast>();
}
