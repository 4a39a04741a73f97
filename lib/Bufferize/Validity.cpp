//===- Validity.cpp - Tests at run time that a view is valid --------------===//

#include "Validity.h"

#include "../Support/Compat.h"
#include "kerf/Analysis/SliceOp.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace mlir::kerf;

Value kerf::buildValidity(OpBuilder &builder, Operation *view) {
  Location loc = view->getLoc();
  ArithBuilder arith(builder, loc);
  auto getValue = [&](OpFoldResult entry) {
    return getValueOrCreateConstantIndexOp(builder, loc, entry);
  };
  auto getSourceSize = [&](int64_t dim) {
    return getValue(
        tensor::getMixedSize(builder, loc, view->getOperand(0), dim));
  };
  auto compare = [&](arith::CmpIPredicate predicate, Value lhs, Value rhs) {
    return arith::CmpIOp::create(builder, loc, predicate, lhs, rhs).getResult();
  };
  Value isValid = compat::create<arith::ConstantIntOp>(builder, loc, 1, 1);
  auto require = [&](Value holds) { isValid = arith._and(isValid, holds); };
  Value zero = getValue(builder.getIndexAttr(0));
  Value one = getValue(builder.getIndexAttr(1));
  using Is = arith::CmpIPredicate;

  if (SliceOp slice = SliceOp::get(view)) {
    SliceOperands box = slice.getSliceOperands();
    // As unsigned numbers, negative positions lie past the end.
    for (unsigned dim = 0; dim < box.sizes.size(); ++dim) {
      Value first = getValue(box.offsets[dim]), size = getValue(box.sizes[dim]);
      Value last = arith.add(
          first, arith.mul(arith.sub(size, one), getValue(box.strides[dim])));
      Value extent = getSourceSize(dim);
      require(compare(Is::sge, size, zero));
      require(arith.select(compare(Is::eq, size, zero),
                           compare(Is::ule, first, extent),
                           arith._and(compare(Is::ult, first, extent),
                                      compare(Is::ult, last, extent))));
    }
  } else if (auto expand = dyn_cast<tensor::ExpandShapeOp>(view)) {
    SmallVector<OpFoldResult> sizes = expand.getMixedOutputShape();
    for (auto [dim, group] :
         llvm::enumerate(expand.getReassociationIndices())) {
      Value product = one;
      for (int64_t each : group) {
        require(compare(Is::sge, getValue(sizes[each]), zero));
        product = arith.mul(product, getValue(sizes[each]));
      }
      require(compare(Is::eq, product, getSourceSize(int64_t(dim))));
    }
  } else if (auto type = dyn_cast<RankedTensorType>(view->getResultTypes()[0]);
             type && isa<tensor::CastOp>(view) &&
             isa<RankedTensorType>(view->getOperand(0).getType())) {
    for (auto [dim, size] : llvm::enumerate(type.getShape()))
      if (ShapedType::isStatic(size))
        require(compare(Is::eq, getValue(builder.getIndexAttr(size)),
                        getSourceSize(int64_t(dim))));
  }
  return isValid;
}
