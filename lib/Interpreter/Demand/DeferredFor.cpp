//===- DeferredFor.cpp - A tile loop that waits to be needed --------------===//
//
// An inner tile loop writes only within a band that the loops around it have
// fixed. Until an element of that band is asked for, it need not run.
//
//===----------------------------------------------------------------------===//

#include "Demand/Demand.h"
#include "Ops/Loops.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace mlir::kerf;
using namespace mlir::kerf::interpreter;

/// The one op through which the nest of `loop` changes what it carries, or
/// null.
static tensor::InsertSliceOp findOnlyWrite(scf::ForOp loop) {
  if (loop.getNumResults() != 1)
    return nullptr;
  Value carried = loop.getRegionIterArg(0);
  Value yielded = loop.getYieldedValues()[0];
  if (auto inner = yielded.getDefiningOp<scf::ForOp>())
    return inner.getInitArgs()[0] == carried ? findOnlyWrite(inner) : nullptr;
  auto insert = yielded.getDefiningOp<tensor::InsertSliceOp>();
  return insert && insert.getDest() == carried ? insert : nullptr;
}

/// Whether the loop does nothing but give its result, or be undefined.
static bool mayWait(scf::ForOp loop) {
  return isMemoryEffectFree(loop) &&
         !loop->getParentOfType<linalg::LinalgOp>() &&
         !loop.walk([](scf::WhileOp) { return WalkResult::interrupt(); })
              .wasInterrupted();
}

namespace {
/// Computes the indices in a loop that are the same in all its trips.
class Invariants {
public:
  Invariants(scf::ForOp loop, Frame &frame) : loop(loop), frame(frame) {}

  /// None if `index` varies, or is not defined.
  std::optional<int64_t> get(OpFoldResult index);

private:
  bool collect(Value value, PreparedBlock &steps);

  scf::ForOp loop;
  Frame &frame;
};

struct WaitingLoop {
  Element get(int64_t cell);

  scf::ForOp loop;
  Demand &demand;
  /// As it was when the loop was reached. Empty once the loop has run.
  std::optional<Frame> start;
  const RuntimeValue *result = nullptr;
};
} // namespace

/// Lists each op before those that it needs.
bool Invariants::collect(Value value, PreparedBlock &steps) {
  constexpr size_t maxOps = 32;
  if (loop.isDefinedOutsideOfLoop(value))
    return true;
  Operation *op = value.getDefiningOp();
  if (!op || !value.getType().isIndex() || op->getNumRegions() != 0 ||
      steps.body.size() == maxOps ||
      !(isa<tensor::DimOp>(op) ||
        llvm::all_of(op->getOperandTypes(), llvm::IsaPred<IndexType>)))
    return false;
  Instruction &step = steps.body.emplace_back(*llvm::find_if(
      frame.getBlock(*op->getBlock()).body,
      [&](const Instruction &instruction) { return instruction.op == op; }));
  step.dying.clear();
  return llvm::all_of(op->getOperands(),
                      [&](Value operand) { return collect(operand, steps); });
}

std::optional<int64_t> Invariants::get(OpFoldResult index) {
  auto value = dyn_cast<Value>(index);
  if (!value)
    return getConstantIntValue(index);
  PreparedBlock steps;
  steps.terminator.op = loop.getBody()->getTerminator();
  if (frame.stopped() || !collect(value, steps))
    return std::nullopt;
  std::reverse(steps.body.begin(), steps.body.end());
  if (!frame.runBody(steps)) {
    // The loop may have no trip in which to fail. A limit is met again.
    frame.resume();
    return std::nullopt;
  }
  const Element &element = scalarOf(frame.get(value));
  if (!element.specified || element.leeway != Leeway::None)
    return std::nullopt;
  return element.bits.getSExtValue();
}

Element WaitingLoop::get(int64_t cell) {
  if (start) {
    Frame frame = std::move(*start);
    start.reset();
    runTrips(loop, frame);
    if (!frame.stopped())
      result = demand.own(frame.get(loop.getResult(0)));
  }
  return result ? demand.read(loop, *result, cell)
                : getUnspecifiedElement(getScalarWidth(loop.getType(0)));
}

bool interpreter::deferFor(Operation *op, Frame &frame) {
  auto loop = cast<scf::ForOp>(op);
  Demand *demand = frame.run.demand;
  tensor::InsertSliceOp write =
      demand && demand->skipsTrips ? findOnlyWrite(loop) : nullptr;
  if (!write || !getDemand(frame, loop.getType(0)) ||
      !frame.isInvalidAccessUndefined() || !mayWait(loop))
    return false;
  RuntimeValue init = frame.get(loop.getInitArgs()[0]);
  if (init.isPoison())
    return false;

  ArrayRef<int64_t> shape = init.getShape();
  Shape offsets(shape.size()), sizes(shape);
  Invariants invariants(loop, frame);
  for (auto [axis, extent] : llvm::enumerate(shape)) {
    std::optional<int64_t> offset =
        invariants.get(write.getMixedOffsets()[axis]);
    std::optional<int64_t> size = invariants.get(write.getMixedSizes()[axis]);
    if (offset && size && write.getStaticStrides()[axis] == 1 && *offset >= 0 &&
        *size >= 0 && *size <= extent - *offset) {
      offsets[axis] = *offset;
      sizes[axis] = *size;
    }
  }
  if (ArrayRef(sizes) == shape)
    return false;

  demand->hasDeferredLoops = true;
  WaitingLoop *waiting = demand->own(WaitingLoop{loop, *demand, frame});
  demand->set(loop.getResult(0), shape,
              {[waiting](int64_t cell) { return waiting->get(cell); },
               ValueAccess::storage(init),
               [band = Box(shape, offsets, sizes)](int64_t cell) {
                 return !band.toInner(cell);
               }},
              frame);
  return true;
}
