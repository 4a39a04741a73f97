//===- Timeline.cpp - The order in which tensors are used -----------------===//

#include "Timeline.h"

#include "mlir/Dialect/Bufferization/IR/BufferizationTypeInterfaces.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/RegionGraphTraits.h"
#include "llvm/ADT/PostOrderIterator.h"

using namespace mlir;
using namespace mlir::kerf;

bool kerf::isTensor(Type type) {
  return isa<TensorType>(type) || (!type.isIntOrIndexOrFloat() &&
                                   isa<bufferization::TensorLikeType>(type));
}

bool kerf::isScope(Operation *op) {
  return op->getNumRegions() > 0 &&
         (isa<func::FuncOp>(op) ||
          (op->getNumOperands() == 0 && op->getNumResults() == 0 &&
           op->hasTrait<OpTrait::SymbolTable>() &&
           op->hasTrait<OpTrait::IsIsolatedFromAbove>()));
}

bool kerf::isBranching(Operation *op) {
  return isa<scf::IfOp, scf::IndexSwitchOp, scf::ExecuteRegionOp,
             scf::InParallelOp, vector::MaskOp>(op);
}

Timeline::Timeline(Operation *scope) : scope(scope) {
  number(scope);
  now = 0;
}

void Timeline::noteUse(OpOperand &operand, unsigned position) {
  Life &life = lives[operand.get()];
  life.uses.push_back({&operand, position});
  if (life.depth == 0)
    return;
  Operation *user = ancestors[life.depth];
  auto graph = graphs.find(user->getParentRegion());
  bool mayRepeat = graph != graphs.end() && graph->second.isCyclic &&
                   user->getBlock() != operand.get().getParentBlock();
  life.lastUser = mayRepeat ? ancestors[life.depth - 1] : user;
}

void Timeline::number(Operation *op) {
  unsigned begin = ++now, depth = ancestors.size();
  bool matters = op == scope;
  ancestors.push_back(op);
  for (OpOperand &operand : op->getOpOperands()) {
    if (isTensor(operand.get().getType())) {
      noteUse(operand, begin);
      matters = true;
    }
  }
  size_t numIntervals = intervals.size();
  if (op == scope || !isScope(op))
    for (Region &region : op->getRegions())
      number(region);
  ancestors.pop_back();
  for (Value result : op->getResults()) {
    if (isTensor(result.getType())) {
      Life &life = lives[result];
      life.birth = now;
      life.depth = depth;
      matters = true;
    }
  }
  // Most ops are scalar ones in the bodies of others.
  if (matters || intervals.size() > numIntervals)
    intervals[op] = {begin, now};
}

void Timeline::number(Region &region) {
  if (!region.empty() && !region.hasOneBlock()) {
    Graph graph;
    SmallPtrSet<Block *, 8> seen;
    for (Block *block : llvm::ReversePostOrderTraversal(&region.front())) {
      graph.blocks.push_back(block);
      seen.insert(block);
      graph.isCyclic |= llvm::any_of(block->getSuccessors(), [&](Block *next) {
        return seen.contains(next);
      });
    }
    graphs[&region] = std::move(graph);
  }
  for (Block *block : getBlocks(region)) {
    unsigned begin = ++now;
    for (Value argument : block->getArguments()) {
      if (isTensor(argument.getType())) {
        Life &life = lives[argument];
        life.birth = begin;
        life.depth = ancestors.size();
      }
    }
    for (Operation &op : *block)
      number(&op);
    blockIntervals[block] = {begin, now};
  }
}

SmallVector<Block *, 1> Timeline::getBlocks(Region &region) const {
  if (region.empty())
    return {};
  if (region.hasOneBlock())
    return {&region.front()};
  return graphs.find(&region)->second.blocks;
}

ArrayRef<Timeline::Use> Timeline::getUses(Value tensor) const {
  return lives.find(tensor)->second.uses;
}

unsigned Timeline::getEnd(Value tensor) const {
  return getInterval(lives.find(tensor)->second.lastUser).end;
}

void Timeline::enter(Block *block) {
  Operation *op = block->getParentOp();
  Frame frame{block,   getInterval(op),  blockIntervals.lookup(block),
              nullptr, !isBranching(op), 0};
  now = frame.region.begin;
  if (!block->getParent()->hasOneBlock()) {
    frame.graph = &graphs.find(block->getParent())->second;
    frame.region = {blockIntervals.lookup(frame.graph->blocks.front()).begin,
                    blockIntervals.lookup(frame.graph->blocks.back()).end};
  }
  if (op == scope)
    frame.repeats = false;
  else
    frame.loopBegin =
        frame.repeats ? frame.op.begin + 1 : frames.back().loopBegin;
  frames.push_back(frame);
}

ArrayRef<Timeline::Use> Timeline::getOpenUses(Value tensor) const {
  const Life &life = lives.find(tensor)->second;
  unsigned from = now;
  for (const Frame &frame : frames) {
    if ((frame.repeats && life.birth < frame.op.begin) ||
        (frame.graph && frame.graph->isCyclic)) {
      from = frame.op.begin + 1;
      break;
    }
  }
  return ArrayRef(life.uses).drop_front(
      llvm::partition_point(
          life.uses, [&](const Use &use) { return use.position < from; }) -
      life.uses.begin());
}

/// Whether `use` can run after control leaves the block of `frame`, and before
/// `tensor` is defined anew.
Timeline::When Timeline::getWhenInGraph(const Frame &frame, Value tensor,
                                        const Use &use) const {
  constexpr unsigned kMaxBlocks = 64;
  bool isCyclic = frame.graph->isCyclic;
  if (!isCyclic && use.position < now)
    return When::Never;
  When found = isCyclic ? When::Again : When::Later;
  llvm::SmallSetVector<Block *, 8> reached;
  auto reachFrom = [&](Block *block) {
    for (Block *next : block->getSuccessors())
      if (next != tensor.getParentBlock())
        reached.insert(next);
  };
  reachFrom(frame.block);
  for (unsigned next = 0; next < reached.size(); ++next) {
    if (next == kMaxBlocks ||
        blockIntervals.lookup(reached[next]).contains(use.position))
      return found;
    reachFrom(reached[next]);
  }
  return When::Never;
}

Timeline::When Timeline::getWhen(Value tensor, const Use &use) const {
  unsigned birth = lives.find(tensor)->second.birth;
  for (const Frame &frame : frames) {
    if (use.position == frame.op.begin || !frame.op.contains(use.position))
      break;
    if (frame.repeats && birth < frame.op.begin)
      return When::Again;
    if (!frame.region.contains(use.position))
      return frame.repeats && use.position > now ? When::Later : When::Never;
    if (!frame.graph)
      continue;
    bool isHere = blockIntervals.lookup(frame.block).contains(use.position);
    if (isHere && !frame.graph->isCyclic)
      continue;
    When when = getWhenInGraph(frame, tensor, use);
    if (!isHere || when == When::Again)
      return when;
  }
  return use.position >= now ? When::Later : When::Never;
}

bool Timeline::isInCycleSince(Value tensor) const {
  unsigned birth = lives.find(tensor)->second.birth;
  return llvm::any_of(frames, [&](const Frame &frame) {
    return frame.graph && frame.graph->isCyclic &&
           !blockIntervals.lookup(frame.block).contains(birth);
  });
}
