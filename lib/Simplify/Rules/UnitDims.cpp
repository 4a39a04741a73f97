//===- UnitDims.cpp - Rules that fold unit reshapes into slices -----------===//

#include "../Window.h"

using namespace mlir;
using namespace mlir::kerf;

/// The source of `value`, if `value` differs from it only in unit dimensions.
static Value getUnitReshapeSource(Value value, RuleContext &ctx) {
  Operation *op = value.getDefiningOp();
  unsigned kind = op ? getRootKind(op) : 0;
  if (kind != rules::Reshape &&
      !(kind == rules::Extract &&
        Window::get(*Access::get(op, ctx.indices)).isWhole({}, ctx.indices)))
    return {};
  auto getExtents = [&](Value tensor) {
    return llvm::filter_to_vector(ctx.indices.getShape(tensor),
                                  [](SymInt size) { return size != 1; });
  };
  Value source = op->getOperand(0);
  return getExtents(source) == getExtents(value) &&
                 getTensorType(source).getEncoding() ==
                     getTensorType(value).getEncoding()
             ? source
             : Value();
}

///   %s = expand_shape %x : tensor<4xf32> into tensor<1x4xf32>
///   %r = insert_slice %s into %t[2, 0] [1, 4]
/// =>
///   %r = insert_slice %x into %t[2, 0] [1, 4]
LogicalResult rules::insertOfUnitReshape(Operation *op, RuleContext &ctx) {
  SliceOp slice = SliceOp::get(op);
  Value part = slice.getPart(), source = getUnitReshapeSource(part, ctx);
  if (!source ||
      !matchKeptDims(slice.getStaticSizes(), getTensorType(source).getShape()))
    return failure();
  return ctx.rewrite(
      {edit::Respell{slice, source.getType()},
       edit::ReadLater{source, part.getDefiningOp(), op}},
      [&] { ctx.modifyOpInPlace(op, [&] { op->setOperand(0, source); }); });
}

///   %s = extract_slice %t[2, 0] [1, 4] : tensor<1x4xf32>
///   %r = collapse_shape %s : tensor<1x4xf32> into tensor<4xf32>
/// =>
///   %r = extract_slice %t[2, 0] [1, 4] : tensor<4xf32>
LogicalResult rules::unitReshapeOfSlice(Operation *op, RuleContext &ctx) {
  Value part = op->getOperand(0), result = op->getResult(0);
  SliceOp slice = SliceOp::get(part.getDefiningOp());
  RankedTensorType type = getTensorType(result);
  if (!slice || !slice.isExtract() || !part.hasOneUse() ||
      !ctx.isInScope(slice.getOperation()) || hasStructuralEncoding(result) ||
      !getUnitReshapeSource(result, ctx) ||
      !matchKeptDims(slice.getStaticSizes(), type.getShape()))
    return failure();
  return ctx.rewrite({edit::Respell{slice, type}}, [&] {
    resize(ctx, part, type);
    ctx.replaceOp(op, part);
  });
}
