//===- Producer.cpp - Ops that could write to another buffer --------------===//

#include "Producer.h"

#include "../Support/Destination.h"
#include "../Support/IterArg.h"
#include "Types.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace mlir::kerf;

OpOperand *kerf::getTiedInit(Value value) {
  return value.getDefiningOp<scf::ForOp>() ? IterArg::get(value).init
                                           : getTiedDestination(value);
}

bool kerf::canUpdateInPlace(OpOperand &input, OpOperand &init) {
  return input.get().hasOneUse() &&
         input.get().getType() == init.get().getType() &&
         isSameElementwise(input, init);
}

/// Whether `op` may move, and may get an invalid view as its init, which is
/// harmless to a back end that takes invalid accesses for poison.
static bool takesAnyDestination(Operation *op) {
  auto loop = dyn_cast<LoopLikeOpInterface>(op);
  if (!loop)
    return !mayTrap(op) ||
           (isForeignComputation(op) && op->getNumRegions() == 0 && isPure(op));
  return isMemoryEffectFree(op) && !holdsGuard(op) &&
         !mayTrapOnPoison(op, loop.getRegionIterArgs().front());
}

std::optional<Producer> Producer::find(Value value) {
  constexpr size_t kMaxOps = 64;
  Producer producer{{}, nullptr};
  Block *block = value.getParentBlock();
  if (auto collapse = value.getDefiningOp<tensor::CollapseShapeOp>();
      collapse && value.hasOneUse() && collapse.getSrcType().hasStaticShape()) {
    producer.collapse = collapse;
    value = collapse.getSrc();
  }
  while (producer.ops.size() < kMaxOps) {
    Operation *op = value.getDefiningOp();
    if (!(isa_and_present<linalg::LinalgOp, scf::ForOp, scf::ForallOp,
                          tensor::InsertSliceOp>(op) ||
          isForeignComputation(op)) ||
        !value.hasOneUse() || op->getNumResults() != 1 ||
        op->getBlock() != block || hasStructuralEncoding(value))
      return std::nullopt;
    producer.ops.insert(producer.ops.begin(), op);
    producer.init = getTiedInit(value);
    if (!producer.init)
      return std::nullopt;
    value = producer.init->get();
    if (!value.getDefiningOp<tensor::EmptyOp>() &&
        !isUnreadInit(*producer.init))
      continue;
    if (!llvm::all_of(producer.ops, takesAnyDestination))
      return std::nullopt;
    return producer;
  }
  return std::nullopt;
}
