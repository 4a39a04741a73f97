//===- Aggregates.cpp - Replace structs and arrays by their members -------===//

#include "Entry.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

using Path = SmallVector<unsigned, 3>;

/// Calls `visit` for each member of `type`, at any depth, that has none itself.
static void forEachLeaf(Type *type, Path path,
                        function_ref<void(const Path &, Type *)> visit) {
  if (!type->isAggregateType())
    return visit(path, type);
  for (path.push_back(0);
       Type *member = ExtractValueInst::getIndexedType(type, path.back());
       ++path.back())
    forEachLeaf(member, path, visit);
}

static void splitPhi(PHINode &phi) {
  IRBuilder<> builder(&phi);
  BasicBlock::iterator afterPhis = phi.getParent()->getFirstInsertionPt();
  Value *whole = PoisonValue::get(phi.getType());
  forEachLeaf(phi.getType(), {}, [&](const Path &path, Type *type) {
    builder.SetInsertPoint(&phi);
    PHINode *leaf = builder.CreatePHI(type, phi.getNumIncomingValues());
    for (auto [value, block] : zip(phi.incoming_values(), phi.blocks())) {
      builder.SetInsertPoint(block->getTerminator());
      // Two edges from one block must bring one value.
      leaf->addIncoming(leaf->getBasicBlockIndex(block) >= 0
                            ? leaf->getIncomingValueForBlock(block)
                            : builder.CreateExtractValue(value, path),
                        block);
    }
    builder.SetInsertPoint(afterPhis);
    whole = builder.CreateInsertValue(whole, leaf, path);
  });
  phi.replaceAllUsesWith(whole);
  phi.eraseFromParent();
}

static void splitStore(StoreInst &store) {
  IRBuilder<> builder(&store);
  Value *whole = store.getValueOperand();
  forEachLeaf(whole->getType(), {}, [&](const Path &path, Type *) {
    SmallVector<Value *> indices = {builder.getInt32(0)};
    for (unsigned index : path)
      indices.push_back(builder.getInt32(index));
    Value *address =
        builder.CreateGEP(whole->getType(), store.getPointerOperand(), indices);
    builder.CreateAlignedStore(builder.CreateExtractValue(whole, path), address,
                               Align(1));
  });
  store.eraseFromParent();
}

void mlir::kerf::execute::splitAggregates(Function &function) {
  SmallVector<Instruction *> wholes;
  for (Instruction &instruction : instructions(function))
    if (isa<PHINode, StoreInst>(instruction) &&
        instruction.getOperand(0)->getType()->isAggregateType())
      wholes.push_back(&instruction);
  for (Instruction *instruction : wholes) {
    if (auto *phi = dyn_cast<PHINode>(instruction))
      splitPhi(*phi);
    else
      splitStore(*cast<StoreInst>(instruction));
  }

  SmallVector<BasicBlock *> lastFirst(post_order(&function));
  for (BasicBlock *block : reverse(lastFirst))
    for (Instruction &instruction : *block)
      if (auto *extract = dyn_cast<ExtractValueInst>(&instruction))
        if (auto *member = FindInsertedValue(extract->getAggregateOperand(),
                                             extract->getIndices()))
          extract->replaceAllUsesWith(member);
  for (BasicBlock *block : lastFirst)
    for (Instruction &instruction : make_early_inc_range(reverse(*block)))
      if (isa<InsertValueInst, ExtractValueInst>(instruction) &&
          instruction.use_empty())
        instruction.eraseFromParent();
}
