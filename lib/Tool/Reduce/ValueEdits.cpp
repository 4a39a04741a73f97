//===- ValueEdits.cpp - Shrink the flow of values -------------------------===//

#include "Tool/Reduce/Edits.h"

#include "Support/Compat.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/Matchers.h"
#include "llvm/ADT/SetVector.h"

using namespace mlir;
using namespace mlir::kerf;
using namespace mlir::kerf::reduce;

/// The return of the function, if `op` could give it a result.
static Operation *getReturnAfter(const Specimen &subject, Operation *op) {
  return op->getParentOp() == subject.function ? getReturn(subject.function)
                                               : nullptr;
}

bool reduce::dropResult(Specimen &subject, Operation *op, size_t position) {
  if (op != getReturn(subject.function) || op->getNumOperands() < 2)
    return false;
  op->eraseOperand(position);
  return true;
}

bool reduce::returnOnly(Specimen &subject, Operation *op, size_t position) {
  if (!getReturnAfter(subject, op))
    return false;
  setResults(subject.function, op->getResult(position));
  return true;
}

bool reduce::returnOperands(Specimen &subject, Operation *op, size_t position) {
  Operation *end = getReturnAfter(subject, op);
  if (!end || !llvm::is_contained(end->getOperands(), op->getResult(position)))
    return false;
  SmallVector<Value> results = end->getOperands();
  llvm::erase(results, op->getResult(position));
  for (Value operand : op->getOperands())
    if (isa<TensorType>(operand.getType()) && isa<OpResult>(operand))
      results.push_back(operand);
  setResults(subject.function, results);
  return true;
}

bool reduce::bypass(Specimen &, Operation *op, size_t pair) {
  Value result = op->getResult(pair % op->getNumResults());
  Value operand = op->getOperand(pair / op->getNumResults());
  // Where the type is not the same, the verifier decides whether users mind.
  if (operand.getType() != result.getType() && !isa<tensor::CastOp>(op))
    return false;
  result.replaceAllUsesWith(operand);
  return true;
}

bool reduce::replaceByArgument(Specimen &subject, Operation *op,
                               size_t position) {
  Value result = op->getResult(position);
  std::optional<Numbers> numbers = subject.describe(subject, result);
  FunctionOpInterface function = subject.function;
  if (!numbers || failed(function.insertArgument(
                      function.getNumArguments(), result.getType(),
                      /*argAttrs=*/{}, op->getLoc())))
    return false;
  subject.input.push_back(*numbers);
  result.replaceAllUsesWith(function.getArguments().back());
  return true;
}

bool reduce::replaceByConstant(Specimen &subject, Operation *op,
                               size_t position) {
  Value value = op->getOperand(position);
  if (!value.getType().isIndex() ||
      value.getParentBlock() != &subject.function.front())
    return false;
  std::optional<Numbers> numbers = subject.describe(subject, value);
  if (!numbers || numbers->empty())
    return false;
  OpBuilder builder(subject.function.getFunctionBody());
  value.replaceAllUsesWith(compat::create<arith::ConstantIndexOp>(
      builder, op->getLoc(), numbers->front()));
  return true;
}

template <typename SliceOp>
static bool inlineConstants(Operation *op) {
  auto slice = dyn_cast<SliceOp>(op);
  if (!slice)
    return false;
  auto fold = [](SmallVector<OpFoldResult> mixed,
                 MutableOperandRange operands) {
    (void)foldDynamicIndexList(mixed);
    auto [constants, values] = decomposeMixedValues(mixed);
    operands.assign(values);
    return constants;
  };
  slice.setStaticOffsets(
      fold(slice.getMixedOffsets(), slice.getOffsetsMutable()));
  slice.setStaticStrides(
      fold(slice.getMixedStrides(), slice.getStridesMutable()));
  return true;
}

bool reduce::makeStatic(Specimen &, Operation *op, size_t) {
  return inlineConstants<tensor::ExtractSliceOp>(op) ||
         inlineConstants<tensor::InsertSliceOp>(op) ||
         inlineConstants<tensor::ParallelInsertSliceOp>(op);
}

bool reduce::dropStatement(Specimen &, Operation *op, size_t) {
  if (!op->use_empty() || op->hasTrait<OpTrait::IsTerminator>())
    return false;
  op->erase();
  return true;
}

bool reduce::dropAttribute(Specimen &, Operation *op, size_t position) {
  op->removeDiscardableAttr(
      op->getDiscardableAttrDictionary().getValue()[position].getName());
  return true;
}

/// Gives the users of `result` something else. Within a region, where nothing
/// can be returned, only an operand keeps what came before alive.
static void detach(Specimen &subject, OpResult result, bool isTopLevel) {
  Operation *op = result.getOwner();
  if (!isTopLevel)
    for (Value operand : llvm::reverse(op->getOperands()))
      if (operand.getType() == result.getType() &&
          !matchPattern(operand, m_Constant()))
        return result.replaceAllUsesWith(operand);
  replaceByArgument(subject, op, result.getResultNumber());
}

void reduce::cutOut(Specimen &subject, ArrayRef<Operation *> ops) {
  Operation *end = getReturnAfter(subject, ops.front());
  SetVector<Value> needed;
  for (Operation *op : ops) {
    for (OpResult result : op->getResults()) {
      needed.remove(result);
      if (end && llvm::is_contained(end->getOperands(), result))
        setResults(subject.function,
                   llvm::filter_to_vector(end->getOperands(), [&](Value kept) {
                     return kept != result;
                   }));
      if (!result.use_empty())
        detach(subject, result, /*isTopLevel=*/end);
    }
    if (!op->use_empty())
      continue;
    op->walk([&](Operation *inner) {
      for (Value operand : inner->getOperands())
        if (isa<OpResult>(operand) && !matchPattern(operand, m_Constant()) &&
            operand.getParentBlock() == op->getBlock())
          needed.insert(operand);
    });
    op->erase();
  }
  if (!end)
    return;
  SmallVector<Value> results = end->getOperands();
  llvm::copy_if(needed, std::back_inserter(results),
                [](Value value) { return value.use_empty(); });
  setResults(subject.function, results);
}
