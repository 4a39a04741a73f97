//===- Places.cpp - Which op a dump is of ---------------------------------===//

#include "Places.h"

#include "Validate/Functions.h"
#include "mlir/IR/Builders.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "llvm/ADT/StringSet.h"

using namespace mlir;
using namespace mlir::kerf;
using namespace mlir::kerf::tv;

/// What the name of a folder has in place of a symbol's.
static constexpr StringRef kNoName = "no-symbol-name";

StringRef tv::getName(Operation *op) {
  StringAttr name = validate::getSymbolName(op);
  return name ? name.getValue() : "";
}

void tv::walkOutsideFunctions(Operation *root,
                              function_ref<void(Operation *)> visit) {
  root->walk<WalkOrder::PreOrder>([&](Operation *op) {
    visit(op);
    return isa<FunctionOpInterface>(op) ? WalkResult::skip()
                                        : WalkResult::advance();
  });
}

static bool hasFolder(Operation *op, StringRef folder) {
  std::string kind = op->getName().getStringRef().str();
  std::string name = (getName(op).empty() ? kNoName : getName(op)).str();
  llvm::replace(kind, '.', '_');
  llvm::replace(name, '/', '_');
  // A module that stands in for another kind of op is named as its folder is.
  return folder == kind + "_" + name || folder == name;
}

/// Whether a tree keeps the dumps of `op` where `dump` is.
static bool isAtFolder(Operation *op, const Dump &dump) {
  if (dump.folders.empty())
    return true;
  // The name of the top-level op may be unknown.
  for (StringRef folder : llvm::reverse(llvm::drop_begin(dump.folders))) {
    if (!op->getParentOp() || !hasFolder(op, folder))
      return false;
    op = op->getParentOp();
  }
  return !op->getParentOp();
}

/// How many of the symbols that `first` holds directly `second` does too.
static size_t countSharedSymbols(Operation *first, Operation *second) {
  llvm::StringSet<> names;
  size_t count = 0;
  for (Region &region : first->getRegions())
    for (Operation &op : region.getOps())
      names.insert(getName(&op));
  for (Region &region : second->getRegions())
    for (Operation &op : region.getOps())
      count += names.erase(getName(&op));
  return count;
}

SmallVector<Operation *, 1> tv::findPlaces(ModuleOp top, const Dump &dump,
                                           Operation *op) {
  if (dump.hasModuleScope || dump.folders.size() == 1)
    return {top};
  StringRef name = op ? getName(op) : dump.guessSymbolName();
  SmallVector<Operation *, 1> places;
  walkOutsideFunctions(top, [&](Operation *known) {
    if ((op ? known->getName() == op->getName()
            : known->getNumRegions() != 0) &&
        getName(known) == name && isAtFolder(known, dump))
      places.push_back(known);
  });
  if (!op || places.size() < 2 || validate::getSignature(op))
    return places;
  // Modules of one name, or of none, are told apart by what they hold.
  size_t most = 0;
  for (Operation *place : places)
    most = std::max(most, countSharedSymbols(place, op));
  llvm::erase_if(places, [&](Operation *place) {
    return countSharedSymbols(place, op) < most;
  });
  return places;
}

bool tv::seemsToHold(Operation *op, ModuleOp known) {
  bool holds = false;
  walkOutsideFunctions(op, [&](Operation *inner) {
    if (known.getName())
      holds |= getName(inner) == getName(known);
    else if (!validate::getSignature(inner))
      holds |= countSharedSymbols(inner, known) != 0;
  });
  return holds;
}

ModuleOp tv::getOrCreateParent(ModuleOp top, const Dump &dump) {
  if (dump.folders.size() < 2)
    return top;
  for (StringRef folder : ArrayRef(dump.folders).drop_front().drop_back()) {
    auto modules = top.getOps<ModuleOp>();
    auto inner = llvm::find_if(
        modules, [&](ModuleOp module) { return hasFolder(module, folder); });
    if (inner != modules.end()) {
      top = *inner;
      continue;
    }
    folder.consume_front("builtin_module_");
    OpBuilder builder = OpBuilder::atBlockEnd(top.getBody());
    top = ModuleOp::create(builder, top.getLoc(),
                           folder == kNoName ? std::nullopt
                                             : std::optional(folder));
  }
  return top;
}
