//===- VectorOps.cpp - Ops that move the lanes of vectors -----------------===//

#include "mlir/Dialect/Vector/IR/VectorOps.h"

#include "Frame.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"

using namespace mlir;
using namespace mlir::kerf;
using namespace mlir::kerf::interpreter;

static ArrayRef<int64_t> getVectorShape(Value value) {
  auto type = dyn_cast<VectorType>(value.getType());
  return type ? type.getShape() : ArrayRef<int64_t>();
}

/// Makes the one result of `op` from the lane that `getLane` gives for each
/// position and its number.
static void
makeLanes(Operation *op, Frame &frame,
          function_ref<Element(ArrayRef<int64_t>, int64_t)> getLane) {
  ArrayRef<int64_t> shape = getVectorShape(op->getResult(0));
  std::optional<RuntimeValue> result = frame.allocateResult(op, shape);
  if (!result)
    return;
  forEachPosition(shape, [&](ArrayRef<int64_t> position, int64_t number) {
    Element lane = getLane(position, number);
    mutableCellsOf(*result).set(number, lane, lane.writer);
    return true;
  });
  frame.set(op->getResult(0), std::move(*result));
}

/// Makes the result from the lanes of the first operand that `from` selects.
static void pickLanes(Operation *op, const Layout &from, Frame &frame) {
  const RuntimeValue &source = frame.get(op->getOperand(0));
  makeLanes(op, frame, [&](ArrayRef<int64_t> position, int64_t) {
    return source.getElement(from.getCell(position));
  });
}

static void runBroadcast(vector::BroadcastOp op, Frame &frame) {
  ArrayRef<int64_t> source = getVectorShape(op.getSource());
  Layout from = Layout::get(source);
  for (auto [stride, size] : llvm::zip_equal(from.strides, source))
    stride = size == 1 ? 0 : stride;
  from.strides.insert(from.strides.begin(),
                      op.getType().getRank() - source.size(), 0);
  pickLanes(op, from, frame);
}

static void runTranspose(vector::TransposeOp op, Frame &frame) {
  Layout from = Layout::get(getVectorShape(op.getVector()));
  from.strides = Shape(
      applyPermutation(ArrayRef<int64_t>(from.strides), op.getPermutation()));
  pickLanes(op, from, frame);
}

static Shape getIntegers(ArrayAttr array) {
  return llvm::map_to_vector<6>(
      array.getAsRange<IntegerAttr>(),
      [](IntegerAttr entry) { return entry.getInt(); });
}

static void runExtractStrided(vector::ExtractStridedSliceOp op, Frame &frame) {
  // The verifier admits only unit strides.
  pickLanes(op,
            Layout::get(getVectorShape(op->getOperand(0)))
                .startingAt(getIntegers(op.getOffsets())),
            frame);
}

/// The position that `op` names in `vector`. Poisons the result if it has none.
template <typename Op>
static std::optional<Shape> getPosition(Op op, Value vector, Frame &frame) {
  Shape position =
      frame.getIndices(op, op.getStaticPosition(), op.getDynamicPosition());
  if (contains(getVectorShape(vector), position))
    return position;
  frame.setPoison(op, formatPosition(position) + " is out of range");
  return std::nullopt;
}

static void runVectorExtract(vector::ExtractOp op, Frame &frame) {
  const RuntimeValue &source = frame.get(op->getOperand(0));
  std::optional<Shape> position = getPosition(op, op->getOperand(0), frame);
  if (!position)
    return;
  int64_t first = Layout::get(source.getShape()).getCell(*position);
  if (!hasElements(op.getType()))
    return frame.set(op, frame.load(cellsOf(source), first, op.getType()));
  makeLanes(op, frame, [&](ArrayRef<int64_t>, int64_t number) {
    return source.getElement(first + number);
  });
}

/// Writes the first operand of `op` over the second at `offsets`.
static void insertLanes(Operation *op, ArrayRef<int64_t> offsets,
                        Frame &frame) {
  ArrayRef<int64_t> shape = getVectorShape(op->getResult(0));
  ArrayRef<int64_t> sizes = getVectorShape(op->getOperand(0));
  const RuntimeValue &source = frame.get(op->getOperand(0));
  RuntimeValue result = frame.take(op->getOpOperand(1));
  Storage *lanes = frame.makeWritable(op, result);
  if (!lanes || !frame.charge(op, countPositions(sizes)))
    return;
  Layout to = Layout::get(shape).startingAt(offsets);
  to.strides.erase(to.strides.begin(), to.strides.end() - sizes.size());
  forEachPosition(sizes, [&](ArrayRef<int64_t> position, int64_t number) {
    lanes->set(to.getCell(position), source.getElement(number),
               frame.asWriter(op));
    return true;
  });
  frame.set(op->getResult(0), std::move(result));
}

static void runVectorInsert(vector::InsertOp op, Frame &frame) {
  if (frame.spreadsPoison(op, op.getDynamicPosition()))
    return;
  if (std::optional<Shape> position = getPosition(op, op.getDest(), frame))
    insertLanes(op, *position, frame);
}

static void runInsertStrided(vector::InsertStridedSliceOp op, Frame &frame) {
  insertLanes(op, getIntegers(op.getOffsets()), frame);
}

static void runShuffle(vector::ShuffleOp op, Frame &frame) {
  ArrayRef<int64_t> firstShape = getVectorShape(op.getV1());
  int64_t numFirst = firstShape.empty() ? 1 : firstShape.front();
  int64_t rowSize = countPositions(getVectorShape(op).drop_front());
  makeLanes(op, frame, [&](ArrayRef<int64_t> position, int64_t number) {
    int64_t row = op.getMask()[position.front()];
    if (row == vector::ShuffleOp::kPoisonIndex)
      return getPoisonElement(getScalarWidth(op.getType()), op);
    bool isFirst = row < numFirst;
    return frame.get(isFirst ? op.getV1() : op.getV2())
        .getElement((isFirst ? row : row - numFirst) * rowSize +
                    number % rowSize);
  });
}

static void runInterleave(vector::InterleaveOp op, Frame &frame) {
  makeLanes(op, frame, [&](ArrayRef<int64_t>, int64_t number) {
    return frame.get(number % 2 == 0 ? op.getLhs() : op.getRhs())
        .getElement(number / 2);
  });
}

static void runStep(vector::StepOp op, Frame &frame) {
  makeLanes(op, frame, [&](ArrayRef<int64_t>, int64_t number) {
    return Element{APInt(64, number), true, frame.asWriter(op)};
  });
}

static void runToElements(vector::ToElementsOp op, Frame &frame) {
  const Storage &lanes = cellsOf(frame.get(op.getSource()));
  for (OpResult result : op->getResults())
    frame.set(result,
              frame.load(lanes, result.getResultNumber(), result.getType()));
}

void interpreter::addVectorOps(OpTable &table) {
  table.add<runBroadcast>();
  table.add<runTranspose>();
  table.add<runVectorExtract>();
  table.add<runExtractStrided>();
  table.add<runVectorInsert>(OnPoison::Run);
  table.add<runInsertStrided>();
  table.add<runShuffle>();
  table.add<runInterleave>();
  table.add<runStep>();
  table.add<runToElements>();
}
