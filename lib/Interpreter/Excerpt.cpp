//===- Excerpt.cpp - A copy of a function and the symbols it uses ---------===//

#include "Excerpt.h"

#include "mlir/IR/AttrTypeSubElements.h"
#include "mlir/IR/Operation.h"

using namespace mlir;
using namespace mlir::kerf;
using namespace mlir::kerf::interpreter;

void interpreter::forEachSymbolName(Operation *root,
                                    function_ref<void(StringAttr)> visit) {
  AttrTypeWalker walker;
  walker.addWalk([&](SymbolRefAttr name) {
    visit(name.getRootReference());
    return WalkResult::skip();
  });
  root->walk([&](Operation *op) {
    walker.walk<WalkOrder::PreOrder>(op->getAttrDictionary());
  });
}

static StringAttr getName(Operation *op) {
  return op->getAttrOfType<StringAttr>(SymbolTable::getSymbolAttrName());
}

Excerpt::Excerpt(Operation *original, Operation *table, Listener listener)
    : listener(std::move(listener)) {
  if (table) {
    root = table->cloneWithoutRegions();
    root->getRegion(0).emplaceBlock();
  }
  function = add(original);
  if (!table)
    return;
  for (Operation &symbol : table->getRegion(0).getOps()) {
    StringAttr name = getName(&symbol);
    if (!name || name == getName(original))
      continue;
    // What a run leaves in a global is compared even if it does not touch it.
    if (symbol.getName().getStringRef() == "memref.global")
      add(&symbol);
    else
      leftOut[name] = &symbol;
  }
  addSymbolsOf(function);
}

Operation *Excerpt::add(Operation *op) {
  Operation *copy = op->clone();
  if (root)
    root->getRegion(0).front().push_back(copy);
  else
    root = copy;
  if (listener)
    listener(op, copy);
  return copy;
}

void Excerpt::addSymbolsOf(Operation *user) {
  for (SmallVector<Operation *> pending = {user};
       !pending.empty() && !leftOut.empty();)
    forEachSymbolName(pending.pop_back_val(), [&](StringAttr name) {
      if (Operation *symbol = leftOut.lookup(name)) {
        leftOut.erase(name);
        pending.push_back(add(symbol));
      }
    });
}
