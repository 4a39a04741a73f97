//===- DeferredForall.cpp - One element of an scf.forall ------------------===//
//
// Elements are asked for once the loop has ended. By then all writes are known,
// and with them every race.
//
//===----------------------------------------------------------------------===//

#include "Demand/Demand.h"
#include "Ops/Loops.h"
#include "Ops/Slices.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace mlir::kerf;
using namespace mlir::kerf::interpreter;

namespace {
struct DeferredOutput {
  struct Write {
    Operation *op;
    int64_t iteration;
    RuntimeValue source;
    Box box;
  };

  Element getSeenBy(int64_t iteration, int64_t cell);
  Element getLeft(int64_t cell);
  Element getRaced() const {
    return {APInt::getZero(getScalarWidth(initial.getType())), false, loop};
  }

  Operation *loop;
  Demand &demand;
  RuntimeValue initial;
  /// Set while the loop runs.
  Frame *frame;
  std::vector<Write> writes = {};
};
} // namespace

Element DeferredOutput::getSeenBy(int64_t iteration, int64_t cell) {
  if (frame)
    frame->stop(Outcome::Kind::Unsupported, loop,
                "it needs an element of a shared output at once");
  bool isRaced = llvm::any_of(writes, [&](const Write &write) {
    return write.iteration != iteration && write.box.toInner(cell);
  });
  return isRaced ? getRaced() : demand.read(loop, initial, cell);
}

Element DeferredOutput::getLeft(int64_t cell) {
  const Write *only = nullptr;
  for (const Write &write : writes)
    if (write.box.toInner(cell) && std::exchange(only, &write))
      return getRaced();
  if (!only)
    return demand.read(loop, initial, cell);
  Element element = demand.read(loop, only->source, *only->box.toInner(cell));
  if (!element.poison)
    element.writer = only->op;
  return element;
}

static void addWrite(tensor::ParallelInsertSliceOp insert, int64_t iteration,
                     DeferredOutput &output, Frame &frame) {
  if (!frame.admitsOperands(insert))
    return;
  const RuntimeValue &source = frame.get(insert.getSource());
  ArrayRef<int64_t> shape = output.initial.getShape();
  Slice slice = Slice::read(insert, shape, /*isWrite=*/true, frame);
  slice.checkSource(source);
  if (!slice.error.empty())
    return frame.setUndefined(insert, slice.error);
  output.writes.push_back(
      {insert, iteration, source,
       Box(shape, slice.offsets, slice.sizes, slice.strides)});
}

static bool canDefer(scf::ForallOp op, Frame &frame) {
  return frame.isInvalidAccessUndefined() && op->getNumResults() != 0 &&
         isMemoryEffectFree(op) &&
         llvm::all_of(op.getOutputs(),
                      [&](Value output) {
                        return getDemand(frame, output.getType()) &&
                               !frame.get(output).isPoison();
                      }) &&
         llvm::all_of(
             op.getTerminator().getYieldingOps(), [&](Operation &inner) {
               auto insert = dyn_cast<tensor::ParallelInsertSliceOp>(inner);
               return insert && llvm::is_contained(op.getRegionIterArgs(),
                                                   insert.getDest());
             });
}

bool interpreter::deferForall(Operation *loop, Frame &frame) {
  auto op = cast<scf::ForallOp>(loop);
  if (!frame.run.demand)
    return false;
  if (!canDefer(op, frame)) {
    frame.stop(Outcome::Kind::Unsupported, op, "it cannot run on demand");
    return true;
  }
  Demand &demand = *frame.run.demand;
  IterationSpace space(op, frame);
  // The run owns these, since a write holds tensors that refer to its output.
  SmallVector<DeferredOutput *> outputs;
  for (Value initial : op.getOutputs())
    outputs.push_back(
        demand.own(DeferredOutput{op, demand, frame.get(initial), &frame}));

  const PreparedBlock &body = frame.getBlock(*op.getBody());
  space.forEach([&](Values &variables, int64_t iteration) {
    for (DeferredOutput *output : outputs)
      variables.push_back(
          demand.create(output->initial.getType(), output->initial.getShape(),
                        {[output, iteration](int64_t cell) {
                          return output->getSeenBy(iteration, cell);
                        }}));
    for (auto [slot, value] : llvm::zip_equal(body.arguments, variables))
      frame[slot] = std::move(value);
    if (!frame.runBody(body))
      return false;
    for (Operation &inner : op.getTerminator().getYieldingOps()) {
      auto insert = cast<tensor::ParallelInsertSliceOp>(inner);
      unsigned number = cast<BlockArgument>(insert.getDest()).getArgNumber();
      addWrite(insert, iteration, *outputs[number - op.getRank()], frame);
    }
    frame.leave(body);
    return !frame.stopped();
  });
  for (auto [result, own] : llvm::zip_equal(op.getResults(), outputs)) {
    DeferredOutput *output = own;
    output->frame = nullptr;
    demand.set(result, output->initial.getShape(),
               {[output](int64_t cell) { return output->getLeft(cell); }},
               frame);
  }
  return true;
}
