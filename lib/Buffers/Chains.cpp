//===- Chains.cpp - Runs of inserts into one tensor -----------------------===//

#include "Chains.h"

#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace mlir::kerf;

unsigned Chain::getFirstSeen(unsigned position) const {
  return *llvm::lower_bound(seen, position);
}

bool Chain::isClearSince(unsigned first, unsigned position) {
  return first >= position ||
         boxes.visitOverlapping(boxes[position], position, {},
                                [](unsigned) { return false; }) <= first;
}

bool Chain::isCovered(BoxRef box, unsigned first, unsigned last) {
  bool isFound = false;
  int triesLeft = 8;
  boxes.visitOverlapping(box, last + 1, {}, [&](unsigned position) {
    isFound =
        position >= first && (provesSame(boxes[position], box) ||
                              contains(boxes[position], box) == Truth::Yes);
    return !isFound && position > first && --triesLeft > 0;
  });
  return isFound;
}

/// The insert that goes on from `insert`, if there is just one.
static Operation *getNext(Operation *insert) {
  Operation *next = nullptr;
  for (OpOperand &use : insert->getUses()) {
    if (!isa<tensor::InsertSliceOp>(use.getOwner()) ||
        use.getOperandNumber() != 1)
      continue;
    if (next || use.getOwner()->getBlock() != insert->getBlock())
      return nullptr;
    next = use.getOwner();
  }
  return next;
}

Chains::Link Chains::get(Operation *insert) {
  if (auto found = links.find(insert); found != links.end())
    return found->second;
  Operation *first = insert;
  while (auto previous =
             first->getOperand(1).getDefiningOp<tensor::InsertSliceOp>()) {
    if (links.contains(previous) || getNext(previous) != first)
      break;
    first = previous;
  }
  Chain &chain =
      chains.emplace_back(SliceOp::get(insert).getWholeType().getRank());
  for (Operation *each = first, *next = nullptr; each; each = next) {
    next = getNext(each);
    unsigned position = chain.inserts.size();
    links[each] = {&chain, position};
    chain.inserts.push_back(each);
    chain.boxes.append(indices.getBox(SliceOp::get(each)));
    if (!next || !each->hasOneUse())
      chain.seen.push_back(position);
  }
  return links.lookup(insert);
}
