//===- TransferOps.cpp - Vector reads and writes --------------------------===//

#include "Accessor.h"
#include "Masks.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace mlir::kerf;
using namespace mlir::kerf::interpreter;

namespace {

/// Maps the lanes of a transfer to the cells of its tensor or memref. If those
/// are vectors, a lane is one of them, and the last dimensions of the
/// transferred vector are theirs.
class Transfer {
public:
  Transfer(VectorTransferOpInterface op, const RuntimeValue &base,
           Frame &frame);

  /// Calls `visit` with the number of each lane and with its cell, which a lane
  /// lacks if it is masked off or past the end. Fails if the op is invalid.
  bool forEachLane(function_ref<void(int64_t, std::optional<int64_t>)> visit);

private:
  /// Whether the lane is in range; nothing if that makes the op invalid.
  std::optional<bool> locate(ArrayRef<int64_t> lane, Shape &position);

  VectorTransferOpInterface op;
  ArrayRef<int64_t> shape;
  Layout layout;
  Frame &frame;
  Shape start;
  Mask mask;
  /// For each dimension of the tensor, the dimension of the vector along it.
  SmallVector<std::optional<unsigned>, 6> spans;
  /// For each dimension of the tensor, whether lanes may run past its end.
  SmallVector<bool, 6> mayOverrun;
  /// A mask has the spanned dimensions, in the order of the tensor.
  Layout maskLayout;
};

} // namespace

Transfer::Transfer(VectorTransferOpInterface op, const RuntimeValue &base,
                   Frame &frame)
    : op(op), shape(base.getShape()),
      layout(viewOf(base) ? viewOf(base)->layout : Layout::get(shape)),
      frame(frame), start(frame.getIndices(op, ValueRange(op.getIndices()))),
      mask(op, frame, op.getMask()), spans(shape.size()),
      mayOverrun(shape.size()) {
  AffineMap map = op.getPermutationMap();
  for (auto [vectorDim, expr] : llvm::enumerate(map.getResults())) {
    if (auto dim = dyn_cast<AffineDimExpr>(expr)) {
      spans[dim.getPosition()] = vectorDim;
      mayOverrun[dim.getPosition()] = !op.isDimInBounds(vectorDim);
    }
  }
  maskLayout.strides.resize(map.getNumResults());
  Shape strides = Layout::get(mask.getShape()).strides;
  auto spanned = llvm::make_filter_range(
      spans, [](std::optional<unsigned> span) { return span.has_value(); });
  for (auto [span, stride] : llvm::zip(spanned, strides))
    maskLayout.strides[span.value_or(0)] = stride;
}

std::optional<bool> Transfer::locate(ArrayRef<int64_t> lane, Shape &position) {
  bool isInRange = true;
  for (auto [dim, span] : llvm::enumerate(spans)) {
    bool isPastEnd =
        llvm::AddOverflow(start[dim], span ? lane[*span] : 0, position[dim]) ||
        position[dim] >= shape[dim];
    if (isPastEnd ? !mayOverrun[dim] : position[dim] < 0) {
      frame.setInvalid(op,
                       llvm::formatv("lane {0} is out of bounds in "
                                     "dimension {1} of size {2}",
                                     formatPosition(lane), dim, shape[dim]));
      return std::nullopt;
    }
    isInRange &= !isPastEnd;
  }
  return isInRange;
}

bool Transfer::forEachLane(
    function_ref<void(int64_t, std::optional<int64_t>)> visit) {
  if (mask.getValue() &&
      !frame.admitsOperand(op, *mask.getValue(), /*isPosition=*/true))
    return false;
  Shape position(shape.size());
  ArrayRef<int64_t> lanes =
      op.getVectorType().getShape().take_front(op.getTransferRank());
  return forEachPosition(lanes, [&](ArrayRef<int64_t> lane, int64_t number) {
    std::optional<bool> isInRange = false;
    if (mask.isEnabled(maskLayout.getCell(lane)))
      isInRange = locate(lane, position);
    if (!isInRange)
      return false;
    visit(number,
          *isInRange ? std::optional(layout.getCell(position)) : std::nullopt);
    return true;
  });
}

/// Upstream also lets a transfer reinterpret the bits of the elements.
static bool checkElementTypes(VectorTransferOpInterface op, Frame &frame) {
  VectorType vector = op.getVectorType();
  Type contents = getContentsType(op.getShapedType());
  if (getScalarType(contents) != vector.getElementType() ||
      getLaneShape(contents) !=
          vector.getShape().drop_front(op.getTransferRank()))
    frame.stop(Outcome::Kind::Unsupported, op, "it changes the element type");
  return !frame.stopped();
}

static void runRead(vector::TransferReadOp op, Frame &frame) {
  if (!checkElementTypes(op, frame))
    return;
  std::optional<RuntimeValue> result =
      frame.allocateResult(op, op.getVectorType().getShape());
  if (!result)
    return;

  const RuntimeValue &base = frame.get(op.getBase());
  std::optional<Accessor> memory;
  if (op.hasPureBufferSemantics())
    memory = Accessor::open(op, base, frame);
  if (frame.stopped())
    return;
  int64_t numParts = memory ? memory->getNumLanes() : cellsOf(base).lanes;
  const RuntimeValue &padding = frame.get(op.getPadding());
  Storage &lanes = mutableCellsOf(*result);
  auto readLane = [&](int64_t lane, std::optional<int64_t> cell) {
    for (int64_t part : llvm::seq(numParts)) {
      int64_t number = lane * numParts + part;
      if (!cell)
        lanes.set(number, padding.getElement(part), frame.asWriter(op));
      else if (memory)
        lanes.keep(number, memory->read(*cell, part));
      else
        lanes.copyElement(number, cellsOf(base), *cell * numParts + part,
                          nullptr);
    }
  };
  if (Transfer(op, base, frame).forEachLane(readLane))
    frame.set(op, std::move(*result));
}

static void writeToMemory(vector::TransferWriteOp op, const Storage &lanes,
                          Frame &frame) {
  const RuntimeValue &base = frame.get(op.getBase());
  std::optional<Accessor> memory = Accessor::open(op, base, frame);
  if (!memory || !frame.charge(op, lanes.size()))
    return;
  int64_t numParts = memory->getNumLanes();
  Transfer(op, base, frame)
      .forEachLane([&](int64_t lane, std::optional<int64_t> cell) {
        for (int64_t part = 0; cell && part < numParts; ++part)
          memory->write(*cell, part, lanes.get(lane * numParts + part));
      });
}

static void runWrite(vector::TransferWriteOp op, Frame &frame) {
  if (!checkElementTypes(op, frame))
    return;
  const Storage &lanes = cellsOf(frame.get(op.getValueToStore()));
  if (!op.getResult())
    return writeToMemory(op, lanes, frame);
  RuntimeValue result = frame.take(op.getBaseMutable());
  Storage *cells = frame.makeWritable(op, result);
  if (!cells || !frame.charge(op, lanes.size()))
    return;
  auto writeLane = [&](int64_t lane, std::optional<int64_t> cell) {
    for (int64_t part = 0; cell && part < cells->lanes; ++part)
      cells->copyElement(*cell * cells->lanes + part, lanes,
                         lane * cells->lanes + part, frame.asWriter(op));
  };
  if (Transfer(op, result, frame).forEachLane(writeLane))
    frame.set(op.getResult(), std::move(result));
}

static void runMask(vector::MaskOp op, Frame &frame) {
  frame.yieldFrom(op.getMaskRegion());
  if (frame.stopped() ||
      (!op.getPassthru() &&
       !isa_and_present<vector::GatherOp>(op.getMaskableOp())))
    return;
  const RuntimeValue &mask = frame.get(op.getMask());
  RuntimeValue result = frame.get(op.getResult(0));
  if (result.getShape() != mask.getShape())
    return frame.stop(Outcome::Kind::Unsupported, op,
                      "its result and its mask have unlike shapes");
  Storage *lanes = frame.makeWritable(op, result);
  for (int64_t lane = 0; lanes && lane < lanes->size(); ++lane) {
    if (frame.decide(op, mask.getElement(lane)).isOne())
      continue;
    if (op.getPassthru())
      lanes->keep(lane, frame.get(op.getPassthru()).getElement(lane));
    else
      lanes->makeUnspecified(lane, frame.asWriter(op));
  }
  frame.set(op.getResult(0), std::move(result));
}

/// Enables the lanes whose indices are all below `bounds`.
static void makeMask(Operation *op, ArrayRef<int64_t> bounds, Frame &frame) {
  ArrayRef<int64_t> shape =
      cast<VectorType>(op->getResultTypes()[0]).getShape();
  std::optional<RuntimeValue> result = frame.allocateResult(op, shape);
  if (!result)
    return;
  forEachPosition(shape, [&](ArrayRef<int64_t> lane, int64_t number) {
    bool isEnabled = lane.empty() ? bounds[0] > 0 : contains(bounds, lane);
    mutableCellsOf(*result).set(number, {APInt(1, isEnabled)},
                                frame.asWriter(op));
    return true;
  });
  frame.set(op->getResult(0), std::move(*result));
}

static void runConstantMask(vector::ConstantMaskOp op, Frame &frame) {
  makeMask(op, op.getMaskDimSizes(), frame);
}

static void runCreateMask(vector::CreateMaskOp op, Frame &frame) {
  makeMask(op, frame.getIndices(op, ValueRange(op.getOperands())), frame);
}

void interpreter::addTransferOps(OpTable &table) {
  table.add<runRead>(OnPoison::Access);
  table.add<runWrite>(OnPoison::Access);
  table.add<runMask>();
  table.add<runConstantMask>();
  table.add<runCreateMask>();
}
