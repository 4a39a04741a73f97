//===- AffineOps.cpp - Affine index arithmetic ----------------------------===//

#include "mlir/Dialect/Affine/IR/AffineOps.h"

#include "AffineMaps.h"
#include "Frame.h"
#include "llvm/Support/CheckedArithmetic.h"

using namespace mlir;
using namespace mlir::kerf;
using namespace mlir::kerf::interpreter;

/// If an operand is unspecified, makes the results so and returns true.
static bool spreadsUnspecified(Operation *op, Frame &frame) {
  if (llvm::all_of(op->getOperands(), [&](Value operand) {
        return scalarOf(frame.get(operand)).specified;
      }))
    return false;
  for (Value result : op->getResults())
    frame.set(result, RuntimeValue::getUnspecified(result.getType(), {}));
  return true;
}

/// `affine.apply` is the least of its one expression.
template <typename Op>
static void runExtremum(Op op, Frame &frame) {
  if (spreadsUnspecified(op, frame))
    return;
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
  if (spreadsUnspecified(op, frame))
    return;
  Shape basis = frame.getIndices(op, op.getStaticBasis(), op.getDynamicBasis());
  if (llvm::any_of(basis, [](int64_t size) { return size < 1; }))
    return frame.setUndefined(op, "a size below 1 in " + formatPosition(basis));
  int64_t rest = frame.getIndex(op, op.getLinearIndex());
  for (Value result : llvm::reverse(op.getResults().drop_front())) {
    int64_t size = basis.pop_back_val();
    frame.setIndex(result, llvm::mod(rest, size));
    rest = llvm::divideFloorSigned(rest, size);
  }
  frame.setIndex(op.getResult(0), rest);
}

static void runLinearize(affine::AffineLinearizeIndexOp op, Frame &frame) {
  if (spreadsUnspecified(op, frame))
    return;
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
  table.add<runExtremum<affine::AffineApplyOp>>();
  table.add<runExtremum<affine::AffineMinOp>>();
  table.add<runExtremum<affine::AffineMaxOp>>();
  table.add<runDelinearize>();
  table.add<runLinearize>();
}
