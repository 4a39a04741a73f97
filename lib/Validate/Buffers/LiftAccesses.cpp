//===- LiftAccesses.cpp - Ops that read and write elements of buffers -----===//

#include "Validate/Buffers/Walks.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "llvm/ADT/TypeSwitch.h"

namespace mlir::kerf::validate {

/// Whether each iteration of `op` writes an element of each init that no other
/// iteration touches.
static bool writesEachOnce(linalg::LinalgOp op) {
  return op && llvm::all_of(op.getDpsInitsMutable(), [&](OpOperand &init) {
           return op.getMatchingIndexingMap(&init).isPermutation();
         });
}

static Value readInput(Lifter &lifter, DestinationStyleOpInterface op,
                       OpOperand &input) {
  auto structured = dyn_cast<linalg::LinalgOp>(op.getOperation());
  const BufferView *view = lifter.getView(input.get());
  SmallVector<const BufferView *> met;
  OpOperand *last = nullptr;
  for (OpOperand &init : op.getDpsInitsMutable()) {
    if (mayOverlap(view, lifter.getView(init.get()))) {
      met.push_back(lifter.getView(init.get()));
      last = &init;
    }
  }
  if (met.size() != 1 || !writesEachOnce(structured))
    return lifter.memory.readBeside(view, met);
  return readInStep(lifter, {view, structured.getMatchingIndexingMap(&input)},
                    {met[0], structured.getMatchingIndexingMap(last)});
}

static void liftLinalg(Lifter &lifter, DestinationStyleOpInterface op) {
  if (!op.hasPureBufferSemantics() || op->getNumResults() != 0)
    return lifter.refuse("mixes tensors and buffers");
  auto structured = dyn_cast<linalg::LinalgOp>(op.getOperation());
  SmallVector<const BufferView *> written;
  SmallVector<Type> types;
  for (Value init : op.getDpsInits()) {
    if (!isBuffer(init))
      return lifter.refuse("has an init that is not a buffer");
    const BufferView *view = lifter.getView(init);
    for (const BufferView *other : written)
      if (mayOverlap(view, other))
        return lifter.refuse("may write one element through two operands");
    written.push_back(view);
    types.push_back(getLiftedType(init.getType()));
  }

  SmallVector<Value> operands;
  for (OpOperand &operand : op->getOpOperands()) {
    Value value = operand.get(), contents;
    if (!isBuffer(value)) {
      operands.push_back(lifter.get(value));
      continue;
    }
    const BufferView *view = lifter.getView(value);
    bool isInit = op.isDpsInit(&operand);
    lifter.memory.requireAlive(view);
    if (structured && (!isInit || writesEachOnce(structured)) &&
        !structured.payloadUsesValueFromOperand(&operand))
      contents = lifter.views.getBlank(view);
    else
      contents =
          isInit ? lifter.memory.read(view) : readInput(lifter, op, operand);
    operands.push_back(
        lifter.views.castTo(contents, getLiftedType(value.getType())));
  }
  Operation *lifted = cloneOnTensors(lifter, op, operands, types, written);
  for (auto [view, result] : llvm::zip(written, lifted->getResults()))
    lifter.memory.write(view, result);
}

static void liftCopy(Lifter &lifter, memref::CopyOp op) {
  const BufferView *source = lifter.getView(op.getSource()),
                   *target = lifter.getView(op.getTarget());
  if (source->place == target->place) {
    lifter.memory.requireAlive(source);
    if (!target->buffer->rights.mayWrite)
      lifter.refuse("writes a buffer that may have to stay as it is");
    lifter.views.requireFit(lifter.views.getBlank(source), target);
    return;
  }
  AffineMap same =
      lifter.builder.getMultiDimIdentityMap(source->type.getRank());
  Value contents = readInStep(lifter, {source, same}, {target, same});
  lifter.views.requireFit(contents, target);
  lifter.memory.write(target, contents);
}

static void liftLoad(Lifter &lifter, Value result, Value memref,
                     ValueRange indices) {
  Value element =
      tensor::ExtractOp::create(lifter.builder, lifter.read(memref), indices);
  lifter.mapping.map(result, element);
}

/// The element is a view, so that an `scf.forall` can tell what it writes.
static void liftStore(Lifter &lifter, Value element, Value memref,
                      ValueRange indices) {
  SmallVector<OpFoldResult> operands = getAsOpFoldResult(indices);
  operands.append(2 * indices.size(), lifter.builder.getIndexAttr(1));
  const BufferView *view = lifter.views.get(
      BufferView::Kind::Slice, lifter.getView(memref), {}, operands);
  lifter.memory.write(view,
                      tensor::FromElementsOp::create(lifter.builder, view->type,
                                                     lifter.get(element)));
}

template <typename AffineAccess>
static SmallVector<Value> applyAccessMap(Lifter &lifter, AffineAccess op) {
  SmallVector<Value> indices;
  for (unsigned axis = 0; axis < op.getAffineMap().getNumResults(); ++axis)
    indices.push_back(affine::AffineApplyOp::create(
        lifter.builder, op.getAffineMap().getSubMap({axis}),
        lifter.get(op.getMapOperands())));
  return indices;
}

static void liftTransfer(Lifter &lifter, VectorTransferOpInterface op) {
  Value base = op.getBase(), contents = lifter.read(base);
  SmallVector<Value> operands;
  for (Value operand : op->getOperands())
    operands.push_back(operand == base ? contents : lifter.get(operand));
  bool writes = isa<vector::TransferWriteOp>(op);
  Value result =
      cloneOnTensors(lifter, op, operands,
                     writes ? contents.getType() : op.getVectorType())
          ->getResult(0);
  if (writes)
    lifter.memory.write(lifter.getView(base), result);
  else
    lifter.mapping.map(op->getResult(0), result);
}

/// `vector.load` and `vector.store` are transfers that stay in bounds.
template <typename VectorAccess>
static bool liftVectorAccess(Lifter &lifter, VectorAccess op) {
  VectorType type = op.getVectorType();
  if (type.getRank() != 1 || op.getMemRefType().getRank() == 0 ||
      type.getElementType() != op.getMemRefType().getElementType())
    return false;
  Value contents = lifter.read(op.getBase());
  SmallVector<Value> indices = lifter.get(op.getIndices());
  ImplicitLocOpBuilder &builder = lifter.builder;
  SmallVector<bool> inBounds = {true};
  if constexpr (std::is_same_v<VectorAccess, vector::LoadOp>) {
    Value padding = ub::PoisonOp::create(builder, type.getElementType());
    Value lanes = vector::TransferReadOp::create(
        builder, type, contents, indices, padding, ArrayRef(inBounds));
    lifter.mapping.map(op.getResult(), lanes);
  } else {
    lifter.memory.write(lifter.getView(op.getBase()),
                        vector::TransferWriteOp::create(
                            builder, lifter.get(op.getValueToStore()), contents,
                            indices, ArrayRef(inBounds))
                            .getResult());
  }
  return true;
}

static void liftMaterialize(Lifter &lifter,
                            bufferization::MaterializeInDestinationOp op) {
  const BufferView *target = lifter.getView(op.getDest());
  lifter.views.requireFit(lifter.get(op.getSource()), target);
  lifter.memory.write(target, lifter.get(op.getSource()));
}

bool liftAccess(Lifter &lifter, Operation *op) {
  if (llvm::none_of(op->getOperands(), isBuffer))
    return false;
  bool isKnown = true;
  TypeSwitch<Operation *>(op)
      .Case([&](memref::CopyOp copy) { liftCopy(lifter, copy); })
      .Case([&](memref::LoadOp load) {
        liftLoad(lifter, load, load.getMemRef(), lifter.get(load.getIndices()));
      })
      .Case([&](memref::StoreOp store) {
        liftStore(lifter, store.getValueToStore(), store.getMemRef(),
                  lifter.get(store.getIndices()));
      })
      .Case([&](affine::AffineLoadOp load) {
        liftLoad(lifter, load, load.getMemRef(), applyAccessMap(lifter, load));
      })
      .Case([&](affine::AffineStoreOp store) {
        liftStore(lifter, store.getValueToStore(), store.getMemRef(),
                  applyAccessMap(lifter, store));
      })
      .Case([&](VectorTransferOpInterface transfer) {
        liftTransfer(lifter, transfer);
      })
      .Case<vector::LoadOp, vector::StoreOp>(
          [&](auto access) { isKnown = liftVectorAccess(lifter, access); })
      .Case([&](bufferization::MaterializeInDestinationOp materialize) {
        liftMaterialize(lifter, materialize);
      })
      .Case<linalg::LinalgOp, linalg::SoftmaxOp>([&](Operation *) {
        liftLinalg(lifter, cast<DestinationStyleOpInterface>(op));
      })
      .Default([&](Operation *) { isKnown = false; });
  return isKnown;
}

} // namespace mlir::kerf::validate
