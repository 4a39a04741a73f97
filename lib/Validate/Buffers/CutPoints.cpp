//===- CutPoints.cpp - Keep the terms of a long program shallow -----------===//

#include "Validate/Buffers/CutPoints.h"

#include "Validate/Prove/Proof.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Interfaces/LoopLikeInterface.h"
#include "mlir/Transforms/RegionUtils.h"

namespace mlir::kerf::validate {

CutPoints::CutPoints(Proof &proof)
    : computed(proof.values), known(proof, computed) {}

SymbolicValue CutPoints::getFirstEqual(Encoder &encoder, Value value) {
  Type lane = getLaneType(value.getType());
  SymbolicValue own = detectUniform(encoder.values, encoder.get(value));
  if (std::optional<SymbolicValue> found =
          known.find(encoder, own, lane, /*mayBeWorse=*/true))
    return *found;
  if (encoder.side == Side::Before)
    known.add(own, lane);
  return own;
}

bool computesElements(Operation *op) {
  auto structured = dyn_cast<linalg::LinalgOp>(op);
  return structured &&
         llvm::any_of(structured.getBlock()->without_terminator(),
                      [](Operation &inner) {
                        return !isa<linalg::IndexOp>(inner) &&
                               !inner.hasTrait<OpTrait::ConstantLike>();
                      });
}

/// The values whose elements `op` reads.
static SetVector<Value> getRead(linalg::LinalgOp op) {
  SetVector<Value> read;
  for (OpOperand *operand : op.getOpOperandsMatchingBBargs())
    if (op.payloadUsesValueFromOperand(operand))
      read.insert(operand->get());
  getUsedValuesDefinedAbove(op->getRegions(), read);
  read.remove_if(
      [](Value value) { return !isa<RankedTensorType>(value.getType()); });
  return read;
}

void CutPoints::encodeComputation(Encoder &encoder, Operation *op,
                                  function_ref<void()> encodeAsItIs) {
  // A replacement is proved only for where `op` runs.
  SetVector<Value> read = getRead(cast<linalg::LinalgOp>(op));
  SymbolicValues saved = encoder.get(read.getArrayRef());
  for (Value operand : read)
    encoder.set(operand, getFirstEqual(encoder, operand));
  encodeAsItIs();
  encoder.set(read.getArrayRef(), saved);
  for (Value result : op->getResults())
    encoder.set(result, computed.getNamed(encoder.side, encoder.get(result),
                                          getLaneType(result.getType())));
}

/// What a loop takes or a region gives is compared by other code, which cannot
/// spell out a name.
void CutPoints::cutAtBoundary(Encoder &encoder, Value value) {
  if (!isa<RankedTensorType>(value.getType()) || !encoder.has(value) ||
      llvm::none_of(value.getUsers(), [](Operation *user) {
        return isa<LoopLikeOpInterface, tensor::ParallelInsertSliceOp>(user) ||
               user->hasTrait<OpTrait::IsTerminator>();
      }))
    return;
  Type lane = getLaneType(value.getType());
  if (encoder.side == Side::Before)
    known.add(encoder.get(value), lane);
  else if (std::optional<SymbolicValue> found = known.find(
               encoder, encoder.get(value), lane, /*mayBeWorse=*/false))
    encoder.set(value, *found);
}

void CutPoints::encode(Encoder &encoder, Operation *op,
                       function_ref<void()> encodeAsItIs) {
  if (computesElements(op))
    encodeComputation(encoder, op, encodeAsItIs);
  else
    encodeAsItIs();
  if (auto extract = dyn_cast<tensor::ExtractOp>(op);
      extract && !hasShape(extract.getType()))
    encoder.set(extract, getFirstEqual(encoder, extract));
  for (Value result : op->getResults())
    cutAtBoundary(encoder, result);
}

} // namespace mlir::kerf::validate
