//===- Signatures.cpp - Identify ops by their structure -------------------===//

#include "Validate/Encode/Signatures.h"

#include "mlir/IR/BuiltinAttributes.h"
#include "mlir/IR/DialectResourceBlobManager.h"
#include "mlir/IR/Operation.h"

using namespace mlir;
using namespace mlir::kerf::validate;

/// What MLIR prints in place of a large constant.
static constexpr StringRef elided = "__elided__";

Operation *Signatures::lookup(Operation *from, SymbolRefAttr name) {
  // An unregistered op hides the table around it from MLIR's own search.
  for (Operation *table = from->getParentOp(); table;
       table = table->getParentOp())
    if (table->hasTrait<OpTrait::SymbolTable>())
      return symbolTables.lookupSymbolIn(table, name);
  return nullptr;
}

const void *Signatures::get(Attribute attribute) {
  auto resource = dyn_cast_or_null<DenseResourceElementsAttr>(attribute);
  if (!resource)
    return attribute.getAsOpaquePointer();
  const void *&known = resources[attribute];
  if (known)
    return known;
  AsmResourceBlob *blob = resource.getRawHandle().getBlob();
  if (!blob) {
    StringRef name = resource.getRawHandle().getKey();
    (name.starts_with(elided) ? hasElided : hasResourceWithoutData) = true;
    return known = terms.intern(
               Key(terms.intern(name.starts_with(elided) ? elided : name),
                   resource.getType().getAsOpaquePointer()));
  }
  StringRef data(blob->getData().data(), blob->getData().size());
  const void *first = blobs.try_emplace(data, blob).first->second;
  return known =
             terms.intern(Key(first, resource.getType().getAsOpaquePointer()));
}

void Signatures::addHeader(Key &key, Operation *op,
                           SetVector<Operation *> &symbols) {
  key.add(op->getName().getAsOpaquePointer());
  Attribute groups[] = {op->getPropertiesAsAttribute(),
                        op->getRawDictionaryAttrs()};
  for (Attribute group : groups) {
    auto entries = dyn_cast_or_null<DictionaryAttr>(group);
    key.add(entries ? entries.size() : 0);
    if (!entries)
      key.add(get(group));
    for (NamedAttribute entry :
         entries ? entries.getValue() : ArrayRef<NamedAttribute>()) {
      key.add(get(entry.getName()));
      key.add(get(entry.getValue()));
    }
    if (group)
      group.walk<WalkOrder::PreOrder>([&](SymbolRefAttr name) {
        Operation *symbol = lookup(op, name);
        key.add(symbol != nullptr);
        if (symbol)
          symbols.insert(symbol);
        return WalkResult::skip();
      });
  }
  for (TypeRange types :
       {TypeRange(op->getOperandTypes()), TypeRange(op->getResultTypes())}) {
    key.add(types.size());
    for (Type type : types)
      key.add(type.getAsOpaquePointer());
  }
  key.add(op->getNumRegions());
  key.add(op->getNumSuccessors());
  for (Block *successor : op->getSuccessors())
    key.add(std::distance(successor->getParent()->begin(),
                          successor->getIterator()));
}

void Signatures::addRegions(Key &key, Operation *root,
                            SetVector<Value> &captured,
                            SetVector<Operation *> &symbols) {
  // All are numbered first, since a use may come before its definition.
  DenseMap<Value, int64_t> numbers;
  auto number = [&](ValueRange values) {
    for (Value value : values)
      numbers.try_emplace(value, numbers.size());
  };
  root->walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (op != root) {
      addHeader(key, op, symbols);
      number(op->getResults());
    }
    for (Region &region : op->getRegions()) {
      key.add(region.getBlocks().size());
      for (Block &block : region) {
        key.add(block.getOperations().size());
        key.add(block.getNumArguments());
        for (Type type : block.getArgumentTypes())
          key.add(type.getAsOpaquePointer());
        number(block.getArguments());
      }
    }
  });
  root->walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (op == root)
      return;
    for (Value operand : op->getOperands()) {
      auto [place, isNew] = numbers.try_emplace(operand, numbers.size());
      if (isNew)
        captured.insert(operand);
      key.add(place->second);
    }
  });
}

const void *Signatures::finish(Key &key, SetVector<Operation *> &symbols) {
  for (size_t i = 0; i < symbols.size(); ++i) {
    SetVector<Value> captured;
    Operation *symbol = symbols[i];
    addHeader(key, symbol, symbols);
    addRegions(key, symbol, captured, symbols);
    // What such a symbol means is not in its structure.
    if (!captured.empty() || symbol->getNumOperands() != 0)
      key.add(symbol);
  }
  return terms.intern(key);
}

const void *Signatures::getShallow(Operation *op) {
  Key key;
  SetVector<Operation *> symbols;
  addHeader(key, op, symbols);
  return finish(key, symbols);
}

const void *Signatures::getDeep(Operation *op, SetVector<Value> &captured) {
  Key key;
  SetVector<Operation *> symbols;
  addHeader(key, op, symbols);
  addRegions(key, op, captured, symbols);
  return finish(key, symbols);
}

const void *Signatures::getRegions(Operation *op, SetVector<Value> &captured) {
  Key key;
  SetVector<Operation *> symbols;
  addRegions(key, op, captured, symbols);
  return finish(key, symbols);
}
