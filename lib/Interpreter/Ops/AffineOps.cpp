//===- AffineOps.cpp - Affine index arithmetic ----------------------------===//

#include "mlir/Dialect/Affine/IR/AffineOps.h"

#include "AffineMaps.h"
#include "Frame.h"
#include "llvm/Support/CheckedArithmetic.h"

using namespace mlir;
using namespace mlir::kerf;
using namespace mlir::kerf::interpreter;

static bool areSpecified(ValueRange operands, Frame &frame) {
  return llvm::all_of(operands, [&](Value operand) {
    return scalarOf(frame.get(operand)).specified;
  });
}

/// Sets the results of an op whose operands are not all specified.
static void setUnknown(Operation *op, Frame &frame) {
  if (frame.spreadsPoison(op, op->getOperands()))
    return;
  for (Value result : op->getResults())
    frame.set(result, RuntimeValue::getUnspecified(result.getType(), {}));
}

static void runOnUnknown(Operation *op, AffineMap map, Frame &frame) {
  SmallVector<MaybeIndex> operands;
  for (Value operand : op->getOperands())
    operands.push_back(areSpecified(operand, frame)
                           ? MaybeIndex(frame.getIndex(op, operand))
                           : std::nullopt);
  if (mayTrap(map, operands))
    return frame.setUndefined(op, "an affine map may divide by less than 1");
  setUnknown(op, frame);
}

/// `affine.apply` is the least of its one expression.
template <typename Op>
static void runExtremum(Op op, Frame &frame) {
  if (!areSpecified(op->getOperands(), frame))
    return runOnUnknown(op, op.getMap(), frame);
  Fault fault;
  Shape values = evaluate(
      op.getMap(), frame.getIndices(op, ValueRange(op->getOperands())), fault);
  if (fault)
    return frame.report(op, fault);
  frame.setIndex(op, std::is_same_v<Op, affine::AffineMaxOp>
                         ? *llvm::max_element(values)
                         : *llvm::min_element(values));
}

static void runDelinearize(affine::AffineDelinearizeIndexOp op, Frame &frame) {
  if (!areSpecified(op.getDynamicBasis(), frame))
    return frame.setUndefined(op, "a size is poison or unspecified");
  Shape basis = frame.getIndices(op, op.getStaticBasis(), op.getDynamicBasis());
  if (llvm::any_of(basis, [](int64_t size) { return size < 1; }))
    return frame.setUndefined(op, "a size below 1 in " + formatPosition(basis));
  // The lowering divides by products of the sizes.
  int64_t product = 1;
  for (int64_t size : basis)
    if (llvm::MulOverflow(product, size, product))
      return frame.stop(Outcome::Kind::IndexOverflow, op,
                        "the product of the sizes exceeds 64 bits");
  if (!areSpecified(op.getLinearIndex(), frame))
    return setUnknown(op, frame);
  int64_t rest = frame.getIndex(op, op.getLinearIndex());
  if (op.hasOuterBound() && (rest < 0 || rest >= product))
    return frame.setPoison(op, Twine(rest) + " is outside the basis " +
                                   formatPosition(basis));
  for (Value result : llvm::reverse(op.getResults().drop_front())) {
    int64_t size = basis.pop_back_val();
    frame.setIndex(result, llvm::mod(rest, size));
    rest = llvm::divideFloorSigned(rest, size);
  }
  frame.setIndex(op.getResult(0), rest);
}

static void runLinearize(affine::AffineLinearizeIndexOp op, Frame &frame) {
  if (!areSpecified(op->getOperands(), frame))
    return setUnknown(op, frame);
  Shape indices = frame.getIndices(op, ValueRange(op.getMultiIndex()));
  Shape basis = frame.getIndices(op, op.getStaticBasis(), op.getDynamicBasis());
  ArrayRef<int64_t> inner = ArrayRef(basis).take_back(indices.size() - 1);
  if (op.getDisjoint() && (!contains(inner, ArrayRef(indices).drop_front()) ||
                           (op.hasOuterBound() && indices[0] >= basis[0])))
    return frame.setPoison(op, formatPosition(indices) +
                                   " is not `disjoint` in " +
                                   formatPosition(basis));
  std::optional<int64_t> linear = indices[0];
  for (auto [index, size] : llvm::zip(llvm::drop_begin(indices), inner)) {
    linear = llvm::checkedMulAdd(*linear, size, index);
    if (!linear)
      return frame.stop(Outcome::Kind::IndexOverflow, op,
                        "the result exceeds 64 bits");
  }
  frame.setIndex(op, *linear);
}

void interpreter::addAffineOps(OpTable &table) {
  table.add<runExtremum<affine::AffineApplyOp>>(OnPoison::Run);
  table.add<runExtremum<affine::AffineMinOp>>(OnPoison::Run);
  table.add<runExtremum<affine::AffineMaxOp>>(OnPoison::Run);
  table.add<runDelinearize>(OnPoison::Run);
  table.add<runLinearize>();
}
