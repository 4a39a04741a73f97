//===- Validity.cpp - Tests at run time that a view is valid --------------===//

#include "Validity.h"

#include "../Analysis/Failures.h"
#include "../Analysis/Uses.h"
#include "../Support/Compat.h"
#include "../Support/Destination.h"
#include "../Support/IterArg.h"
#include "kerf/Analysis/SliceOp.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace mlir::kerf;

using Is = arith::CmpIPredicate;

namespace {
/// Builds a conjunction, without the terms that constants make true.
class ValidityBuilder {
public:
  ValidityBuilder(OpBuilder &builder, Operation *view)
      : builder(builder), loc(view->getLoc()), arith(builder, loc),
        source(view->getOperand(0)), zero(builder.getIndexAttr(0)) {}

  void addSlice(SliceOp slice);
  void addExpansion(tensor::ExpandShapeOp expand);
  void addCast(RankedTensorType type);
  Value finish() {
    return isValid ? isValid
                   : compat::create<arith::ConstantIntOp>(builder, loc, 1, 1);
  }

private:
  Value getValue(OpFoldResult entry) {
    return getValueOrCreateConstantIndexOp(builder, loc, entry);
  }
  OpFoldResult getSourceSize(size_t dim) {
    return tensor::getMixedSize(builder, loc, source, int64_t(dim));
  }
  Value compare(Is predicate, OpFoldResult lhs, OpFoldResult rhs) {
    Value left = getValue(lhs), right = getValue(rhs);
    return arith::CmpIOp::create(builder, loc, predicate, left, right);
  }
  void require(Value holds) {
    isValid = isValid ? arith._and(isValid, holds) : holds;
  }
  void require(Is predicate, OpFoldResult lhs, OpFoldResult rhs);
  OpFoldResult getLast(Range span);

  OpBuilder &builder;
  Location loc;
  ArithBuilder arith;
  Value source, isValid;
  OpFoldResult zero;
};
} // namespace

void ValidityBuilder::require(Is predicate, OpFoldResult lhs,
                              OpFoldResult rhs) {
  std::optional<int64_t> left = getConstantIntValue(lhs),
                         right = getConstantIntValue(rhs);
  if (!left || !right ||
      !arith::applyCmpPredicate(predicate, APInt(64, *left), APInt(64, *right)))
    require(compare(predicate, lhs, rhs));
}

/// Constants wrap here as they would at run time.
OpFoldResult ValidityBuilder::getLast(Range span) {
  std::optional<uint64_t> first = getConstantIntValue(span.offset),
                          size = getConstantIntValue(span.size),
                          stride = getConstantIntValue(span.stride);
  if (size && stride) {
    auto sum = int64_t(first.value_or(0) + (*size - 1) * *stride);
    if (first)
      return builder.getIndexAttr(sum);
    return arith.add(getValue(span.offset),
                     getValue(builder.getIndexAttr(sum)));
  }
  Value count = getValue(span.size);
  Value distance = arith.sub(count, getValue(builder.getIndexAttr(1)));
  if (stride != 1U)
    distance = arith.mul(distance, getValue(span.stride));
  return first == 0U ? distance : arith.add(getValue(span.offset), distance);
}

/// As unsigned numbers, negative positions lie past the end.
void ValidityBuilder::addSlice(SliceOp slice) {
  SliceOperands box = slice.getSliceOperands();
  for (auto [dim, first, size, stride] :
       llvm::enumerate(box.offsets, box.sizes, box.strides)) {
    OpFoldResult extent = getSourceSize(dim);
    int64_t count = getConstantIntValue(size).value_or(0);
    if (count > 0) {
      require(Is::ult, first, extent);
      if (count > 1)
        require(Is::ult, getLast({first, size, stride}), extent);
      continue;
    }
    Value length = getValue(size), none = getValue(zero);
    Value start = getValue(first), end = getValue(extent);
    require(Is::sge, length, none);
    Value isEmpty = compare(Is::eq, length, none);
    Value emptyFits = compare(Is::ule, start, end);
    Value firstFits = compare(Is::ult, start, end);
    Value lastFits = compare(Is::ult, getLast({first, size, stride}), end);
    require(arith.select(isEmpty, emptyFits, arith._and(firstFits, lastFits)));
  }
}

void ValidityBuilder::addExpansion(tensor::ExpandShapeOp expand) {
  SmallVector<OpFoldResult> sizes = expand.getMixedOutputShape();
  for (auto [dim, group] : llvm::enumerate(expand.getReassociationIndices())) {
    Value product;
    for (int64_t each : group) {
      require(Is::sge, sizes[each], zero);
      Value size = getValue(sizes[each]);
      product = product ? arith.mul(product, size) : size;
    }
    require(Is::eq, product, getSourceSize(dim));
  }
}

void ValidityBuilder::addCast(RankedTensorType type) {
  for (auto [dim, size] : llvm::enumerate(type.getShape()))
    if (ShapedType::isStatic(size))
      require(Is::eq, builder.getIndexAttr(size), getSourceSize(dim));
}

Value kerf::buildValidity(OpBuilder &builder, Operation *view) {
  ValidityBuilder validity(builder, view);
  if (SliceOp slice = SliceOp::get(view))
    validity.addSlice(slice);
  else if (auto expand = dyn_cast<tensor::ExpandShapeOp>(view))
    validity.addExpansion(expand);
  else if (auto type = dyn_cast<RankedTensorType>(view->getResultTypes()[0]);
           type && isa<tensor::CastOp>(view) &&
           isa<RankedTensorType>(view->getOperand(0).getType()))
    validity.addCast(type);
  return validity.finish();
}

static Value findEntered(Value tensor, int &stepsLeft);

/// Follows `yielded` back through updates, to an argument of `op` or a tensor
/// from outside it. Null if it is made in `op`.
static Value findUpdated(Value yielded, Operation *op, int &stepsLeft) {
  while (yielded && op->isProperAncestor(getOwner(yielded))) {
    OpOperand *init = getTiedDestination(yielded);
    if (--stepsLeft < 0)
      return {};
    yielded = init && touchesElements(init->getOwner())
                  ? init->get()
                  : findEntered(yielded, stepsLeft);
  }
  return yielded;
}

/// The tensor that enters a loop or branch to become `tensor` on every path.
static Value findEntered(Value tensor, int &stepsLeft) {
  Operation *op = getOwner(tensor);
  if (isa<scf::ForOp, scf::ForallOp>(op)) {
    IterArg carried = IterArg::get(tensor);
    bool isSame =
        !carried.yielded ||
        findUpdated(carried.yielded->get(), op, stepsLeft) == carried.argument;
    return isSame ? carried.init->get() : Value();
  }
  if (!isa<scf::IfOp, scf::IndexSwitchOp>(op))
    return {};
  SmallVector<Value, 2> entered;
  for (Region &region : op->getRegions())
    entered.push_back(findUpdated(region.front().getTerminator()->getOperand(
                                      cast<OpResult>(tensor).getResultNumber()),
                                  op, stepsLeft));
  return llvm::all_equal(entered) ? entered.front() : Value();
}

Value kerf::skipControlFlow(Value tensor) {
  int stepsLeft = 64;
  while (Value entered =
             --stepsLeft < 0 ? Value() : findEntered(tensor, stepsLeft))
    tensor = entered;
  return tensor;
}
