//===- UnitDims.cpp - Rules that fold unit reshapes into slices -----------===//

#include "../Guards.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace mlir::kerf;

/// The source of `value`, if `value` differs from it only in unit dimensions.
static Value getUnitReshapeSource(Value value, RuleContext &ctx) {
  Operation *op = value.getDefiningOp();
  if (isa_and_present<tensor::ExtractSliceOp>(op)) {
    Window window = Window::get(*Access::get(op, ctx.indices));
    if (!window.isWhole({}, ctx.indices))
      return {};
  } else if (!isa_and_present<tensor::ExpandShapeOp, tensor::CollapseShapeOp>(
                 op)) {
    return {};
  }
  auto getExtents = [&](Value tensor) {
    return llvm::filter_to_vector(ctx.indices.getShape(tensor),
                                  [](SymInt size) { return size != 1; });
  };
  Value source = op->getOperand(0);
  return getExtents(source) == getExtents(value) ? source : Value();
}

LogicalResult rules::insertOfUnitReshape(Operation *op, RuleContext &ctx) {
  SliceOp slice = SliceOp::get(op);
  Value part = slice.getPart(), source = getUnitReshapeSource(part, ctx);
  if (!source ||
      getTensorType(source).getEncoding() !=
          slice.getPartType().getEncoding() ||
      !matchKeptDims(slice.getStaticSizes(), getTensorType(source).getShape()))
    return failure();
  if (SliceOp extract =
          ctx.savesBytes() ? ctx.buffers.findPairedExtract(slice) : SliceOp();
      extract && extract.getPartType() != source.getType())
    return ctx.declineCopy(part, "it is updated in place from the slice",
                           extract.getOperation());
  if (failed(checkReadLater(ctx, source, part.getDefiningOp(), op)))
    return failure();
  ctx.modifyOpInPlace(op, [&] { op->setOperand(0, source); });
  return success();
}

LogicalResult rules::unitReshapeOfSlice(Operation *op, RuleContext &ctx) {
  Value part = op->getOperand(0), result = op->getResult(0);
  SliceOp slice = SliceOp::get(part.getDefiningOp());
  RankedTensorType type = getTensorType(result);
  if (!slice || !slice.isExtract() || !part.hasOneUse() ||
      !ctx.isInScope(slice.getOperation()) ||
      type.getEncoding() != slice.getPartType().getEncoding() ||
      hasStructuralEncoding(result) || !getUnitReshapeSource(result, ctx) ||
      !matchKeptDims(slice.getStaticSizes(), type.getShape()))
    return failure();
  // The insert that puts it back must lose its reshape too.
  if (SliceOp insert =
          ctx.savesBytes() ? ctx.buffers.findPairedInsert(slice) : SliceOp()) {
    Value source = getUnitReshapeSource(insert.getPart(), ctx);
    if (insert.getPartType() != type && (!source || source.getType() != type))
      return failure();
  }
  ctx.indices.forget(part);
  ctx.modifyOpInPlace(slice.getOperation(), [&] { part.setType(type); });
  ctx.replaceOp(op, part);
  return success();
}
