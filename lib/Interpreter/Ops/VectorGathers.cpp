//===- VectorGathers.cpp - vector.gather and vector.scatter ---------------===//

#include "../../Support/Compat.h"
#include "Accessor.h"
#include "Masks.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "llvm/ADT/MapVector.h"

using namespace mlir;
using namespace mlir::kerf;
using namespace mlir::kerf::interpreter;

/// The cell that lies `step` elements after `start` in row-major order.
/// Compiled code adds `step` to an address, so in memory it must not cross a
/// gap.
static std::optional<int64_t> findCell(const RuntimeValue &base,
                                       ArrayRef<int64_t> start, int64_t step) {
  ArrayRef<int64_t> shape = base.getShape();
  Layout rowMajor = Layout::get(shape);
  int64_t number = step;
  for (auto [index, stride] : llvm::zip_equal(start, rowMajor.strides))
    if (int64_t part = 0; llvm::MulOverflow(index, stride, part) ||
                          llvm::AddOverflow(number, part, number))
      return std::nullopt;
  if (number < 0 || number >= countPositions(shape) ||
      !contains(shape, start.drop_back(!start.empty())))
    return std::nullopt;
  const View *view = viewOf(base);
  if (!view || shape.empty())
    return view ? view->layout.first : number;
  Shape position(delinearize(number, rowMajor.strides));
  int64_t cell = view->layout.getCell(position);
  position = Shape(start);
  position.back() += step;
  return cell == view->layout.getCell(position) ? std::optional(cell)
                                                : std::nullopt;
}

/// Calls `visit` with each enabled lane and its cell. Fails if `op` is invalid.
template <typename Op>
static bool forEachLane(Op op, Frame &frame,
                        function_ref<void(int64_t, int64_t)> visit) {
  const RuntimeValue &base = frame.get(op.getBase());
  if (!op.getBase().getType().hasRank() ||
      hasElements(op.getBase().getType().getElementType()))
    frame.stop(Outcome::Kind::Unsupported, op,
               "its base is unranked or holds vectors");
  Shape start = frame.getIndices(op, ValueRange(compat::getStart(op)));
  const Storage &steps = cellsOf(frame.get(compat::getSteps(op)));
  const RuntimeValue &own = frame.get(op.getMask());
  Mask around(op, frame);
  if (!frame.charge(op, steps.size()) ||
      (around.getValue() &&
       !frame.admitsOperand(op, *around.getValue(), /*isPosition=*/true)))
    return false;
  for (int64_t lane : llvm::seq(steps.size())) {
    if (!around.isEnabled(lane) ||
        frame.decide(op, own.getElement(lane)).isZero())
      continue;
    Element step = steps.get(lane);
    std::optional<int64_t> cell;
    if (step.specified)
      cell = findCell(base, start,
                      frame.decide(op, step).sextOrTrunc(64).getSExtValue());
    if (!cell) {
      frame.setInvalid(op, "lane " + Twine(lane) + " has no element in shape " +
                               describeShape(base.getShape()));
      return false;
    }
    visit(lane, *cell);
  }
  return !frame.stopped();
}

static void runGather(vector::GatherOp op, Frame &frame) {
  const RuntimeValue &base = frame.get(op.getBase());
  std::optional<Accessor> memory;
  if (isa<MemRefType>(op.getBase().getType()))
    memory = Accessor::open(op, base, frame);
  RuntimeValue result = frame.get(op.getPassThru());
  Storage *lanes = frame.makeWritable(op, result);
  if (!lanes || frame.stopped())
    return;
  if (forEachLane(op, frame, [&](int64_t lane, int64_t cell) {
        lanes->keep(lane,
                    memory ? memory->read(cell) : cellsOf(base).get(cell));
      }))
    frame.set(op, std::move(result));
}

static void runScatter(vector::ScatterOp op, Frame &frame) {
  llvm::MapVector<int64_t, int64_t> lanesByCell;
  RuntimeValue base = frame.get(op.getBase());
  std::optional<Accessor> memory;
  if (isa<MemRefType>(op.getBase().getType()))
    memory = Accessor::open(op, base, frame);
  if (!forEachLane(op, frame, [&](int64_t lane, int64_t cell) {
        if (!lanesByCell.insert({cell, lane}).second)
          frame.setUndefined(op, "two lanes write one element");
      }))
    return;
  const Storage &lanes = cellsOf(frame.get(op.getValueToStore()));
  if (memory) {
    for (auto [cell, lane] : lanesByCell)
      memory->write(cell, 0, lanes.get(lane));
  } else if (Storage *cells = frame.makeWritable(op, base)) {
    for (auto [cell, lane] : lanesByCell)
      cells->copyElement(cell, lanes, lane, frame.asWriter(op));
    if (op->getNumResults() == 1)
      frame.set(op->getResult(0), std::move(base));
  }
}

void interpreter::addVectorGatherOps(OpTable &table) {
  table.add<runGather>(OnPoison::Access);
  table.add<runScatter>(OnPoison::Access);
}
