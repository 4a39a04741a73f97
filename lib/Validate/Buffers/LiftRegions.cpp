//===- LiftRegions.cpp - Regions that only read outer buffers -------------===//

#include "Validate/Buffers/Lifter.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Transforms/RegionUtils.h"

namespace mlir::kerf::validate {

/// Replaces a buffer of one scalar by that scalar, if its block stores to it
/// once and afterwards only loads it, and may then free it.
static void forwardCell(Operation *alloc) {
  Value cell = alloc->getResult(0);
  SmallVector<Operation *> users(cell.getUsers());
  if (cast<MemRefType>(cell.getType()).getRank() != 0 || users.empty() ||
      llvm::any_of(users, [&](Operation *user) {
        return user->getBlock() != alloc->getBlock();
      }))
    return;
  llvm::sort(users, std::mem_fn(&Operation::isBeforeInBlock));
  auto store = dyn_cast<memref::StoreOp>(users.front());
  ArrayRef<Operation *> loads = ArrayRef(users).drop_front();
  if (isa<memref::AllocOp>(alloc) && !loads.empty() &&
      isa<memref::DeallocOp>(loads.back()))
    loads = loads.drop_back();
  if (!store || store.getMemRef() != cell ||
      !llvm::all_of(loads, llvm::IsaPred<memref::LoadOp>))
    return;
  for (Operation *load : loads)
    load->getResult(0).replaceAllUsesWith(store.getValueToStore());
  for (Operation *user : users)
    user->erase();
  alloc->erase();
}

/// The same for a tensor, so that both sides are left with scalar ops.
static void forwardCell(tensor::FromElementsOp cell) {
  if (cell.getType().getRank() != 0 ||
      !llvm::all_of(cell->getUsers(), llvm::IsaPred<tensor::ExtractOp>))
    return;
  for (Operation *load : llvm::to_vector(cell->getUsers())) {
    load->getResult(0).replaceAllUsesWith(cell->getOperand(0));
    load->erase();
  }
  cell.erase();
}

/// In a cloned region, the captured memrefs are tensors by now. Returns whether
/// that leaves no memref.
static bool finishRegion(Region &region) {
  SmallVector<Operation *> cells;
  region.walk([&](Operation *op) {
    if (isa<memref::LoadOp, memref::DimOp>(op) &&
        !isa<BaseMemRefType>(op->getOperand(0).getType())) {
      IRRewriter rewriter(op);
      if (isa<memref::LoadOp>(op))
        rewriter.replaceOpWithNewOp<tensor::ExtractOp>(
            op, op->getOperand(0), op->getOperands().drop_front());
      else
        rewriter.replaceOpWithNewOp<tensor::DimOp>(op, op->getOperand(0),
                                                   op->getOperand(1));
    } else if (isa<memref::AllocOp, memref::AllocaOp, tensor::FromElementsOp>(
                   op)) {
      cells.push_back(op);
    }
  });
  for (Operation *cell : cells) {
    if (auto list = dyn_cast<tensor::FromElementsOp>(cell))
      forwardCell(list);
    else
      forwardCell(cell);
  }
  return !usesBuffers(region);
}

bool usesBuffers(Region &region) {
  auto holdsBuffer = [](TypeRange types) {
    return llvm::any_of(types, llvm::IsaPred<BaseMemRefType>);
  };
  auto visit = [&](Block *block) {
    return holdsBuffer(block->getArgumentTypes()) ||
                   llvm::any_of(*block,
                                [&](Operation &op) {
                                  return holdsBuffer(op.getResultTypes());
                                })
               ? WalkResult::interrupt()
               : WalkResult::advance();
  };
  return region.walk<WalkOrder::PreOrder>(visit).wasInterrupted();
}

Operation *cloneOnTensors(Lifter &lifter, Operation *op, ValueRange operands,
                          TypeRange resultTypes,
                          ArrayRef<const BufferView *> written) {
  IRMapping mapping;
  bool onlyReads = true;
  visitUsedValuesDefinedAbove(op->getRegions(), [&](OpOperand *use) {
    Value value = use->get();
    onlyReads &=
        !isBuffer(value) || isa<memref::LoadOp, memref::DimOp>(use->getOwner());
    if (!mapping.contains(value))
      mapping.map(value, isBuffer(value) ? lifter.memory.readBeside(
                                               lifter.getView(value), written)
                                         : lifter.get(value));
  });
  Operation *lifted = lifter.builder.insert(
      Operation::create(op->getLoc(), op->getName(), resultTypes, operands,
                        op->getRawDictionaryAttrs(), op->getPropertiesStorage(),
                        /*successors=*/{}, op->getNumRegions()));
  for (auto [from, to] : llvm::zip(op->getRegions(), lifted->getRegions())) {
    from.cloneInto(&to, mapping);
    if (!onlyReads || !finishRegion(to))
      lifter.refuse("has a region that does more to buffers than to load");
  }
  return lifted;
}

} // namespace mlir::kerf::validate
