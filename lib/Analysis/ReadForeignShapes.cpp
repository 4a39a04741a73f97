//===- ReadForeignShapes.cpp - Sizes from upstream's shape interfaces -----===//

#include "IndexReader.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/IR/OwningOpRef.h"
#include "mlir/IR/SymbolTable.h"
#include "mlir/Interfaces/InferTypeOpInterface.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace mlir::kerf;

/// A size that follows from the attributes and the types of the operands.
static SymInt inferStaticDim(OpResult result, unsigned dim) {
  Operation *op = result.getOwner();
  auto infer = askOp<InferShapedTypeOpInterface>(op);
  SmallVector<ShapedTypeComponents, 1> shapes;
  if (!infer ||
      failed(infer.inferReturnTypeComponents(
          op->getContext(), std::nullopt, op->getOperands(),
          op->getRawDictionaryAttrs(), op->getPropertiesStorage(),
          op->getRegions(), shapes)) ||
      shapes.size() != op->getNumResults())
    return SymInt::unknown();
  const ShapedTypeComponents &shape = shapes[result.getResultNumber()];
  if (!shape.hasRank() ||
      int64_t(shape.getDims().size()) !=
          cast<ShapedType>(result.getType()).getRank() ||
      shape.getDims()[dim] < 0)
    return SymInt::unknown();
  return shape.getDims()[dim];
}

/// Whether a copy of `op` can give its sizes away from the code around it, with
/// the dialects that are loaded. A pass must not load more.
static bool canReifyApart(Operation *op) {
  MLIRContext *context = op->getContext();
  return askOp<ReifyRankedShapedTypeOpInterface>(op) &&
         op->getNumRegions() == 0 && op->getNumSuccessors() == 0 &&
         !askOp<SymbolUserOpInterface>(op) &&
         context->getLoadedDialect<tensor::TensorDialect>() &&
         (context->getLoadedDialect<memref::MemRefDialect>() ||
          llvm::none_of(op->getOperandTypes(), llvm::IsaPred<BaseMemRefType>));
}

/// The interface answers by building ops. So it is asked about a copy of the op
/// in a module of its own, whose arguments have the forms of the operands. That
/// also keeps upstream's folders from walking the program.
SymInt IndexAnalysis::Reader::readReifiedDim(OpResult result, unsigned dim) {
  Operation *op = result.getOwner();
  if (!canReifyApart(op))
    return SymInt::unknown();
  SmallVector<std::pair<Key, SymInt>> given;
  for (Value operand : op->getOperands())
    if (operand.getType().isIntOrIndex())
      given.push_back({{operand, kScalar}, valueOf(operand)});
    else if (auto type = dyn_cast<ShapedType>(operand.getType());
             isa_and_present<RankedTensorType, MemRefType>(type))
      for (unsigned each = 0; each < type.getRank(); ++each)
        given.push_back({{operand, each}, dimOf(operand, each)});
  if (setAside)
    return SymInt::unknown();

  OwningOpRef<ModuleOp> scratch = ModuleOp::create(op->getLoc());
  Block *body = scratch->getBody();
  auto builder = OpBuilder::atBlockEnd(body);
  IRMapping copies;
  for (Value operand : op->getOperands())
    if (Operation *producer = operand.getDefiningOp();
        producer && producer->hasTrait<OpTrait::ConstantLike>())
      builder.clone(*producer, copies);
    else
      copies.map(operand, body->addArgument(operand.getType(), op->getLoc()));
  ReifiedRankedShapedTypeDims shapes;
  unsigned number = result.getResultNumber();
  if (failed(cast<ReifyRankedShapedTypeOpInterface>(builder.clone(*op, copies))
                 .reifyResultShapes(builder, shapes)) ||
      shapes.size() != op->getNumResults() || dim >= shapes[number].size() ||
      !shapes[number][dim])
    return SymInt::unknown();
  auto size = dyn_cast<Value>(shapes[number][dim]);
  if (!size) {
    SymInt constant = valueOf(shapes[number][dim]);
    return constant.getAddend() >= 0 ? constant : SymInt::unknown();
  }

  for (auto [key, form] : given)
    forms[{copies.lookup(key.first), key.second}] = form;
  llvm::SaveAndRestore noSymbols(isReadingScratch, true);
  SymInt form = resolve({size, kScalar});
  scratch->walk([&](Block *block) {
    for (Value argument : block->getArguments())
      forget(argument);
    for (Operation &each : *block)
      for (Value value : each.getResults())
        forget(value);
  });
  return form;
}

SymInt IndexAnalysis::Reader::readForeignDim(OpResult result, unsigned dim) {
  Operation *op = result.getOwner();
  if (!mayAsk(op))
    return SymInt::unknown();
  // Equal types would not do, since two dynamic sizes may differ.
  if (op->hasTrait<OpTrait::SameOperandsAndResultShape>() ||
      op->hasTrait<OpTrait::Elementwise>())
    for (Value operand : op->getOperands())
      if (SymInt size = dimOf(operand, dim); size.isKnown() || setAside)
        return size;
  SymInt size = inferStaticDim(result, dim);
  if (!size.isKnown())
    size = readReifiedDim(result, dim);
  return size.isKnown() ? size : readForeignBounds({result, dim});
}
