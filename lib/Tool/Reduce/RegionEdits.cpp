//===- RegionEdits.cpp - Shrink branches, loops and calls -----------------===//

#include "Tool/Reduce/Edits.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/IR/PatternMatch.h"

using namespace mlir;
using namespace mlir::kerf;
using namespace mlir::kerf::reduce;

/// `scf::promote` ties results to the order of the writes, not to their
/// outputs.
static void inlineFirstTrip(IRRewriter &rewriter, scf::ForallOp loop) {
  SmallVector<Value> arguments = loop.getLowerBound(rewriter);
  llvm::append_range(arguments, loop.getOutputs());
  SmallVector<Value> results = loop.getOutputs();
  scf::InParallelOp writes = loop.getTerminator();
  rewriter.setInsertionPoint(writes);
  for (auto write : writes.getBody()->getOps<tensor::ParallelInsertSliceOp>()) {
    Value &result =
        results[cast<BlockArgument>(write.getDest()).getArgNumber() -
                loop.getRank()];
    result = tensor::InsertSliceOp::create(
        rewriter, write.getLoc(), write.getSource(), result,
        write.getMixedOffsets(), write.getMixedSizes(),
        write.getMixedStrides());
  }
  rewriter.eraseOp(writes);
  rewriter.inlineBlockBefore(loop.getBody(), loop, arguments);
  rewriter.replaceOp(loop, results);
}

/// Runs both regions once, whatever the condition.
static void inlineFirstTrip(IRRewriter &rewriter, scf::WhileOp loop) {
  scf::ConditionOp condition = loop.getConditionOp();
  scf::YieldOp yield = loop.getYieldOp();
  rewriter.inlineBlockBefore(loop.getBeforeBody(), loop, loop.getInits());
  rewriter.inlineBlockBefore(loop.getAfterBody(), loop, condition.getArgs());
  rewriter.replaceOp(loop, yield.getOperands());
  rewriter.eraseOp(condition);
  rewriter.eraseOp(yield);
}

bool reduce::inlineRegion(Specimen &, Operation *op, size_t position) {
  if (!isa<scf::IfOp, scf::IndexSwitchOp, scf::ExecuteRegionOp, scf::ForOp,
           scf::ForallOp, scf::WhileOp>(op))
    return false;
  IRRewriter rewriter(op);
  if (auto loop = dyn_cast<scf::WhileOp>(op)) {
    inlineFirstTrip(rewriter, loop);
    return true;
  }
  if (auto loop = dyn_cast<scf::ForallOp>(op)) {
    inlineFirstTrip(rewriter, loop);
    return true;
  }
  SmallVector<Value> arguments;
  if (auto loop = dyn_cast<scf::ForOp>(op)) {
    arguments.push_back(loop.getLowerBound());
    llvm::append_range(arguments, loop.getInitArgs());
  }
  if (!op->getRegion(position).hasOneBlock())
    return false;
  Block &block = op->getRegion(position).front();
  Operation *yield = block.getTerminator();
  rewriter.inlineBlockBefore(&block, op, arguments);
  rewriter.replaceOp(op, yield->getOperands());
  rewriter.eraseOp(yield);
  return true;
}

bool reduce::dropCarried(Specimen &, Operation *op, size_t position) {
  if (!isa<scf::ForOp, scf::ForallOp>(op) || op->getNumResults() < 2)
    return false;
  auto loop = cast<LoopLikeOpInterface>(op);
  Value init = loop.getInits()[position];
  BlockArgument carried = loop.getRegionIterArgs()[position];
  op->walk([&](tensor::ParallelInsertSliceOp write) {
    if (write.getDest() == carried)
      write.erase();
  });
  carried.replaceAllUsesWith(init);
  op->getResult(position).replaceAllUsesWith(init);
  Block *body = carried.getOwner();
  body->eraseArgument(carried.getArgNumber());
  if (auto parallel = dyn_cast<scf::ForallOp>(op)) {
    parallel.getOutputsMutable().erase(position);
  } else {
    cast<scf::ForOp>(op).getInitArgsMutable().erase(position);
    body->getTerminator()->eraseOperand(position);
  }
  SmallVector<Value> kept = op->getResults();
  kept.erase(kept.begin() + position);
  OperationState state(op->getLoc(), op->getName(), op->getOperands(),
                       ValueRange(kept).getTypes(), op->getAttrs());
  state.addRegion()->takeBody(op->getRegion(0));
  ValueRange results = OpBuilder(op).create(state)->getResults();
  for (auto [before, after] : llvm::zip_equal(kept, results))
    before.replaceAllUsesWith(after);
  op->erase();
  return true;
}

bool reduce::inlineCall(Specimen &, Operation *op, size_t) {
  auto call = dyn_cast<func::CallOp>(op);
  if (!call)
    return false;
  auto callee = SymbolTable::lookupNearestSymbolFrom<func::FuncOp>(
      op, call.getCalleeAttr());
  if (!callee || !callee.getBody().hasOneBlock() || callee->isAncestor(op))
    return false;
  IRRewriter rewriter(op);
  IRMapping mapping;
  mapping.map(callee.getArguments(), call.getOperands());
  Operation *last = nullptr;
  for (Operation &inner : callee.front())
    last = rewriter.clone(inner, mapping);
  rewriter.replaceOp(call, last->getOperands());
  rewriter.eraseOp(last);
  return true;
}
