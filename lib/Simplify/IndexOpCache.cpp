//===- IndexOpCache.cpp - One SSA value for one number --------------------===//

#include "IndexOpCache.h"

using namespace mlir;
using namespace mlir::kerf;

IndexOpCache::Key IndexOpCache::getKey(TypeID kind, Attribute detail,
                                       ValueRange operands) {
  Key key{kind.getAsOpaquePointer(), detail.getAsOpaquePointer()};
  for (Value operand : operands)
    key.push_back(operand.getAsOpaquePointer());
  return key;
}

Value IndexOpCache::find(TypeID kind, Attribute detail, ValueRange operands,
                         Operation *anchor, OpOrder &order) {
  auto found = ops.find(getKey(kind, detail, operands));
  if (found == ops.end() ||
      !order.isAvailable(found->second->getResult(0), anchor))
    return {};
  // An op of an unknown dialect may not allow its regions to capture values.
  for (; anchor->getParentRegion() != found->second->getParentRegion();
       anchor = anchor->getParentOp())
    if (!anchor->getParentOp()->isRegistered())
      return {};
  return found->second->getResult(0);
}

void IndexOpCache::add(Operation *op, Attribute detail, ValueRange operands) {
  Key key = getKey(op->getName().getTypeID(), detail, operands);
  forget(op);
  keys.erase(std::exchange(ops[key], op));
  keys[op] = std::move(key);
}

void IndexOpCache::forget(Operation *op) {
  if (auto found = keys.find(op); found != keys.end()) {
    ops.erase(found->second);
    keys.erase(found);
  }
}
