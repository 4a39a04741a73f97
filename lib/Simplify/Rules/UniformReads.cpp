//===- UniformReads.cpp - Rules for reads of fills and constants ----------===//

#include "../Joiners.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/Matchers.h"

using namespace mlir;
using namespace mlir::kerf;

///   %t = linalg.fill %v : tensor<8xf32>
///   %r = extract_slice %t[1] [2]
/// =>
///   %r = linalg.fill %v : tensor<2xf32>
LogicalResult rules::readOfUniform(Operation *op, RuleContext &ctx) {
  Site &site = *ctx.getSite(op);
  Value origin = site.origin, result = site.getData();
  Uniform element =
      ctx.contents.findUniformElement(origin, site.box, site.facts);
  if (!element || (origin.getDefiningOp<tensor::PadOp>() &&
                   !Padding::getFoldable(origin, ctx.indices)))
    return failure();
  if (!site.getKeptDims())
    return ctx.rewrite({}, [&] {
      Value scalar = createElement(ctx, element, op->getLoc());
      if (scalar.getType() == result.getType())
        return ctx.replaceOp(op, scalar);
      ctx.replaceOpWithNewOp<vector::BroadcastOp>(op, result.getType(), scalar);
    });

  RankedTensorType type = getTensorType(result);
  // The attributes of a fill may have been chosen for its shape.
  if (hasStructuralEncoding(result) || hasStructuralEncoding(origin) ||
      !origin.getDefiningOp()->getDiscardableAttrDictionary().empty())
    return failure();
  if (matchPattern(origin, m_Constant()) && type.hasStaticShape())
    return ctx.rewrite({edit::Regenerate{result, origin, true}}, [&] {
      ctx.replaceOpWithNewOp<arith::ConstantOp>(
          op, SplatElementsAttr::get(type, cast<Attribute>(element)));
    });
  // A new tensor of static shape can be filled wherever the slice lies.
  Shape sizes = ctx.indices.getShape(result);
  IndexBuilder builder(ctx, op, op);
  if (!builder.canBuild(sizes) ||
      (!type.hasStaticShape() && failed(ctx.checkSafeAt(op, op))))
    return failure();
  return ctx.rewrite({edit::Regenerate{result, origin}}, [&] {
    bool keepsFill =
        origin.getDefiningOp<linalg::FillOp>() && origin.hasOneUse();
    ctx.replaceOp(op,
                  createFill(ctx, element, type, sizes, builder, keepsFill));
  });
}

///   %t = arith.constant dense<[1, 2, 3, 4]>
///   %r = extract_slice %t[1] [2]
/// =>
///   %r = arith.constant dense<[2, 3]>
LogicalResult rules::readOfConstant(Operation *op, RuleContext &ctx) {
  // Beyond these, the program would grow more than it gains.
  constexpr int64_t kMaxElements = 256, kMaxSlices = 32;
  Site &site = *ctx.getSite(op);
  auto constant = site.origin.getDefiningOp<arith::ConstantOp>();
  auto dense =
      constant ? dyn_cast<DenseElementsAttr>(constant.getValue()) : nullptr;
  Value result = site.getData();
  auto type = dyn_cast<ShapedType>(result.getType());
  // Only signless numbers have constants outside a tensor.
  if (!dense || isa<DenseStringElementsAttr>(dense) ||
      (site.getKeptDims()
           ? !type.hasStaticShape() || hasStructuralEncoding(result)
           : !dense.getElementType().isSignlessIntOrIndexOrFloat()))
    return failure();
  if (site.getKeptDims() && site.origin.hasNUsesOrMore(kMaxSlices))
    return ctx.decline("the constant has more uses than the budget of " +
                       Twine(kMaxSlices));
  std::optional<SmallVector<int64_t>> positions =
      listPositions(site.box, dense.getType().getShape(), kMaxElements);
  if (!positions)
    return failure();
  return ctx.rewrite({edit::Regenerate{result, site.origin, true}}, [&] {
    auto elements = llvm::map_to_vector(*positions, [&](int64_t position) {
      return *(dense.value_begin<Attribute>() + position);
    });
    Attribute value =
        type ? DenseElementsAttr::get(type, elements) : elements[0];
    ctx.replaceOpWithNewOp<arith::ConstantOp>(op, cast<TypedAttr>(value));
  });
}

///   %t = tensor.empty : tensor<8xf32>
///   %r = extract_slice %t[1] [2]    (or a reshape of %t)
/// =>
///   %r = tensor.empty : tensor<2xf32>
LogicalResult rules::readOfEmpty(Operation *op, RuleContext &ctx) {
  Value source = op->getOperand(0), result = op->getResult(0);
  if (!source.getDefiningOp<tensor::EmptyOp>())
    return failure();
  Shape sizes = ctx.indices.getShape(result);
  IndexBuilder builder(ctx, op, op);
  if (!builder.canBuild(sizes))
    return failure();
  return ctx.rewrite({edit::Regenerate{result, source}}, [&] {
    RankedTensorType type = getTensorType(result);
    ctx.replaceOpWithNewOp<tensor::EmptyOp>(
        op, type, builder.buildDynamicSizes(type, sizes));
  });
}
