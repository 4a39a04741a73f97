//===- OpOrder.cpp - The order of ops in IR that is changing --------------===//

#include "kerf/Analysis/OpOrder.h"

#include "mlir/IR/OpDefinition.h"

using namespace mlir;
using namespace mlir::kerf;

static constexpr uint64_t kGap = uint64_t(1) << 36;

/// Numbers the run of unnumbered ops that `op` is in.
void OpOrder::number(Operation *op) {
  if (numbers.contains(op))
    return;
  Operation *first = op, *next = op;
  uint64_t count = 0;
  while (first->getPrevNode() && !numbers.contains(first->getPrevNode()))
    first = first->getPrevNode();
  for (next = first; next && !numbers.contains(next);
       next = next->getNextNode())
    ++count;

  uint64_t current = first->getPrevNode() ? numbers[first->getPrevNode()] : 0;
  uint64_t step = kGap;
  // Ops tend to be added just before `next`, so most of the gap stays there.
  if (next)
    step = std::min<uint64_t>((numbers[next] - current) / (count + 1), 1 << 16);
  if (step == 0) {
    first = &op->getBlock()->front();
    next = nullptr;
    current = 0;
    step = kGap;
  }
  for (Operation *each = first; each != next; each = each->getNextNode())
    numbers[each] = current += step;
}

static bool isShortlyBefore(Operation *first, Operation *second) {
  constexpr unsigned kMaxDistance = 24;
  for (unsigned i = 0; first && first != second && i < kMaxDistance; ++i)
    first = first->getNextNode();
  return first == second;
}

bool OpOrder::isBefore(Operation *lhs, Operation *rhs) {
  for (; lhs && lhs->getBlock(); lhs = lhs->getParentOp()) {
    Operation *peer = lhs->getBlock()->findAncestorOpInBlock(*rhs);
    if (!peer)
      continue;
    if (peer == lhs || !peer->getPrevNode())
      return false;
    // Numbering costs more than a short look around.
    if (!numbers.contains(lhs) || !numbers.contains(peer)) {
      if (isShortlyBefore(lhs, peer))
        return true;
      if (isShortlyBefore(peer, lhs))
        return false;
    }
    number(lhs);
    number(peer);
    return numbers.lookup(lhs) < numbers.lookup(peer);
  }
  return false;
}

bool OpOrder::isAvailable(Value value, Operation *op) {
  Block *block = value.getParentBlock();
  for (; op->getParentRegion() != block->getParent(); op = op->getParentOp())
    if (!op->getParentOp() ||
        op->getParentOp()->hasTrait<OpTrait::IsIsolatedFromAbove>())
      return false;
  if (op->getBlock() != block)
    return block->isEntryBlock();
  return isa<BlockArgument>(value) || isBefore(value.getDefiningOp(), op);
}
