//===- BufferizationOps.cpp - Between tensors and memrefs -----------------===//

#include "ArgumentLayout.h"
#include "MemRefs.h"
#include "Views.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::kerf;
using namespace mlir::kerf::interpreter;
using bufferization::MaterializeInDestinationOp;

/// The result that is sure to lie in the buffer of the operand `use`.
static Value getViewOf(OpOperand &use) {
  Operation *op = use.getOwner();
  if (auto materialize = dyn_cast<MaterializeInDestinationOp>(op))
    return &use == &materialize.getDestMutable() ? materialize.getResult()
                                                 : Value();
  return isa<tensor::ExtractSliceOp, tensor::CastOp>(op) ? op->getResult(0)
                                                         : Value();
}

static bool onlyReads(OpOperand &use) {
  return llvm::TypeSwitch<Operation *, bool>(use.getOwner())
      .Case<tensor::DimOp, tensor::RankOp, tensor::ExtractOp, tensor::PadOp,
            tensor::ConcatOp, bufferization::AllocTensorOp>(
          [](auto) { return true; })
      .Case([&](tensor::ParallelInsertSliceOp op) {
        return &use == &op.getSourceMutable();
      })
      .Case([&](DestinationStyleOpInterface op) { return !op.isDpsInit(&use); })
      .Default([](Operation *op) {
        return op->hasTrait<OpTrait::ReturnLike>() &&
               isa<FunctionOpInterface>(op->getParentOp());
      });
}

/// Whether a bufferizer may choose to write into the buffer of `tensor`.
static bool mayBeOverwritten(Value tensor) {
  SmallVector<Value> pending = {tensor};
  while (!pending.empty()) {
    for (OpOperand &use : pending.pop_back_val().getUses()) {
      if (Value view = getViewOf(use))
        pending.push_back(view);
      else if (!onlyReads(use))
        return true;
    }
  }
  return false;
}

static void runToTensor(bufferization::ToTensorOp op, Frame &frame) {
  const RuntimeValue &memref = frame.get(op.getBuffer());
  std::optional<RuntimeValue> contents = observe(op, memref, frame);
  if (!contents || (!memref.isPoison() && !getViewOrStop(op, memref, frame)))
    return;
  frame.set(op->getResult(0), std::move(*contents));
  if (memref.isPoison() || viewOf(memref)->buffer->isConstant ||
      !op.getWritable() || !mayBeOverwritten(op->getResult(0)))
    return;
  if (std::optional<RuntimeValue> unspecified = frame.allocate(
          op, getContentsType(memref.getType()), memref.getShape()))
    writeContents(op, *unspecified, memref, frame);
}

static void runToBuffer(bufferization::ToBufferOp op, Frame &frame) {
  const RuntimeValue &tensor = frame.get(op.getTensor());
  auto type = dyn_cast<BaseMemRefType>(op.getType());
  if (!type || isScalar(tensor))
    return frame.stop(Outcome::Kind::Unsupported, op,
                      "its types are not builtin");
  std::optional<RuntimeValue> memref = placeInMemory(
      op, Buffer::Kind::Foreign, type, tensor, frame,
      chooseLayout(type, tensor.getShape(), frame.run.options.layoutSeed, 0));
  if (!memref)
    return;
  viewOf(*memref)->buffer->isConstant = op.getReadOnly();
  frame.set(op->getResult(0), std::move(*memref));
}

/// The memref that `tensor` is sure to lie in, if there is one.
static std::optional<RuntimeValue> findHome(Operation *op, Value tensor,
                                            Frame &frame) {
  SmallVector<tensor::ExtractSliceOp> slices;
  Operation *producer = tensor.getDefiningOp();
  while (isa_and_present<tensor::ExtractSliceOp, tensor::CastOp,
                         MaterializeInDestinationOp>(producer)) {
    if (auto slice = dyn_cast<tensor::ExtractSliceOp>(producer))
      slices.push_back(slice);
    producer = producer->getOperand(isa<MaterializeInDestinationOp>(producer))
                   .getDefiningOp();
  }
  auto root = dyn_cast_if_present<bufferization::ToTensorOp>(producer);
  if (!root)
    return std::nullopt;
  // The tensor is valid, so all that it was cut from is.
  View view = *viewOf(frame.get(root.getBuffer()));
  for (tensor::ExtractSliceOp slice : llvm::reverse(slices))
    narrowToSlice(view, slice, frame);
  Type element = cast<ShapedType>(tensor.getType()).getElementType();
  return makeMemRef(op, UnrankedMemRefType::get(element, 0), std::move(view));
}

static void runMaterialize(MaterializeInDestinationOp op, Frame &frame) {
  const RuntimeValue &dest = frame.get(op.getDest());
  if (frame.getShape(op.getSource()) != dest.getShape())
    return frame.setUndefined(op, "a source and destination of unlike shapes");
  std::optional<RuntimeValue> home =
      op.getResult() ? findHome(op, op.getDest(), frame) : dest;
  if (home)
    writeContents(op, frame.get(op.getSource()), *home, frame);
  if (op.getResult())
    frame.set(op.getResult(), frame.take(op.getSourceMutable()));
}

/// A tensor is a value, so there is nothing to free.
static void runDeallocTensor(bufferization::DeallocTensorOp, Frame &) {}

void interpreter::addBufferizationOps(OpTable &table) {
  table.add<runToTensor>(OnPoison::Run);
  table.add<runToBuffer>();
  table.add<runMaterialize>(OnPoison::Access);
  table.add<runDeallocTensor>(OnPoison::Run);
}
