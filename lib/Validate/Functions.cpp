//===- Functions.cpp - Find the functions to compare ----------------------===//

#include "Validate/Functions.h"

#include "Validate/Buffers/Lifting.h"
#include "Validate/Encode/Signatures.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

namespace mlir::kerf::validate {

Type getSignature(Operation *op) {
  if (auto function = dyn_cast<FunctionOpInterface>(op))
    return function.getFunctionType();
  auto type = op->getAttrOfType<TypeAttr>("function_type");
  return type && op->getNumRegions() == 1 ? type.getValue() : Type();
}

StringAttr getSymbolName(Operation *op) {
  return op->getAttrOfType<StringAttr>(SymbolTable::getSymbolAttrName());
}

bool haveFittingSignatures(Operation *before, Operation *after) {
  return getSignature(before) == getSignature(after) ||
         matchBuffers(before, after);
}

bool isPrivateFunction(Operation *function) {
  return getSignature(function) && SymbolTable::getSymbolVisibility(function) ==
                                       SymbolTable::Visibility::Private;
}

bool haveOneSignature(Operation *before, Operation *after) {
  auto first = dyn_cast<FunctionOpInterface>(before);
  auto second = dyn_cast<FunctionOpInterface>(after);
  return llvm::equal(before->getRegion(0).getArgumentTypes(),
                     after->getRegion(0).getArgumentTypes()) &&
         (!first || !second ||
          first.getResultTypes() == second.getResultTypes());
}

bool differ(Operation *before, Operation *after) {
  if (!haveOneSignature(before, after))
    return true;
  Terms terms;
  Signatures signatures(terms);
  SetVector<Value> captured;
  return signatures.getRegions(before, captured) !=
             signatures.getRegions(after, captured) ||
         !captured.empty();
}

using AddFunction = function_ref<void(std::string, Operation *)>;

static bool isScript(Operation *op) {
  return op->getName().getDialectNamespace() == "transform";
}

/// Returns whether `op` is a function. If it has a body, calls `add` too.
static bool addIfFunction(Operation *op, const std::string &prefix,
                          AddFunction add) {
  StringAttr name = getSymbolName(op);
  if (!name || !getSignature(op))
    return false;
  if (!op->getRegion(0).empty() && !isScript(op))
    add(prefix + name.str(), op);
  return true;
}

/// Calls `add` with each function in `container` and its qualified name.
static void addFunctionsIn(Operation *container, const std::string &prefix,
                           AddFunction add) {
  bool hasLooseOps = false;
  for (Region &region : container->getRegions()) {
    for (Operation &op : region.getOps()) {
      if (isScript(&op) || addIfFunction(&op, prefix, add))
        continue;
      if (StringAttr name = getSymbolName(&op); name || isa<ModuleOp>(op))
        addFunctionsIn(&op, name ? prefix + name.str() + "::" : prefix, add);
      else
        hasLooseOps |= !op.hasTrait<OpTrait::IsTerminator>();
    }
  }
  if (hasLooseOps && container->getNumRegions() == 1)
    add(prefix + "<top level>", container);
}

Functions findFunctions(Operation *root) {
  Functions functions;
  auto add = [&](std::string name, Operation *function) {
    // Modules without names may hold functions of one name.
    while (!functions.insert({name, function}).second)
      name += "'";
  };
  if (!addIfFunction(root, "", add))
    addFunctionsIn(root, "", add);
  return functions;
}

} // namespace mlir::kerf::validate
