//===- Replay.cpp - The module as the dumps so far show it ----------------===//

#include "Replay.h"

#include "Parser.h"
#include "Places.h"
#include "Validate/Functions.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/AttrTypeSubElements.h"

using namespace mlir;
using namespace mlir::kerf;
using namespace mlir::kerf::tv;
using validate::getSignature;

Replay::Replay(ModuleLoader &loader, OwningOpRef<ModuleOp> input)
    : loader(loader), module(std::move(input)), hasInput(module),
      isWhole(hasInput) {
  if (!module)
    module = ModuleOp::create(UnknownLoc::get(&loader.getContext()));
}

/// Whether `op`, which has the name of no known op, is the top-level one. A log
/// does not say.
bool Replay::isNewTop(const Dump &dump, Operation *op) const {
  return isa<ModuleOp>(op) && dump.folders.empty() &&
         (hasInput || getName(op).empty() || getModule().getBody()->empty() ||
          seemsToHold(op, getModule()));
}

/// Takes an op that no dump has shown before.
void Replay::addNew(const Dump &dump, Operation *op) {
  // What seemed to be the top-level module has a sibling.
  if (!hasInput && isa<ModuleOp>(op) && dump.folders.empty() &&
      getModule().getName()) {
    ModuleOp first = module.release();
    module = ModuleOp::create(first.getLoc());
    module->push_back(first);
  }
  getOrCreateParent(getModule(), dump).push_back(op);
  isWhole = hasInput;
}

Replay::Change Replay::replace(Operation *place, Operation *op) {
  Change change;
  change.before = place;
  change.after = op;
  if (place == getModule()) {
    change.wasPartial =
        !hasInput && (!isWhole || getName(place) != getName(op));
    isWhole = true;
    (void)module.release();
    module = cast<ModuleOp>(op);
  } else {
    OpBuilder(place).insert(op);
    place->remove();
  }
  replaced = place;
  return change;
}

static bool isDeclaration(Operation *op) {
  auto function = dyn_cast_or_null<func::FuncOp>(op);
  return function && function.isExternal();
}

bool Replay::isCurrent(Operation *symbol, Operation *table) const {
  return !unsure.contains(symbol) ||
         (isDeclaration(symbol) && table &&
          isDeclaration(SymbolTable::lookupSymbolIn(table, getName(symbol))));
}

/// Lets a function verify before its callees have been dumped.
void Replay::declareCallees(Operation *function) {
  Operation *table = function->getParentOp();
  if (!table->hasTrait<OpTrait::SymbolTable>())
    return;
  function->walk([&](func::CallOp call) {
    if (!call.getCalleeAttr() ||
        SymbolTable::lookupSymbolIn(table, call.getCalleeAttr()))
      return;
    OpBuilder builder(function);
    auto callee = func::FuncOp::create(builder, call.getLoc(), call.getCallee(),
                                       call.getCalleeType());
    callee.setPrivate();
    unsure.insert(callee);
  });
}

/// The input has the constants that dumps leave out. MLIR decides that by the
/// type, so this leaves out the same ones.
void Replay::elideLike(Operation *op) {
  if (!hasInput)
    return;
  DenseMap<Type, Attribute> elided;
  forEachResource(op, [&](DenseResourceElementsAttr constant) {
    if (isElided(constant) && elidedTypes.insert(constant.getType()).second)
      elided[constant.getType()] = constant;
  });
  if (elided.empty())
    return;
  AttrTypeReplacer replacer;
  replacer.addReplacement([&](ElementsAttr constant) {
    Attribute stays = constant;
    return std::pair(isa<SplatElementsAttr, DenseResourceElementsAttr>(stays)
                         ? stays
                         : elided.lookup_or(constant.getType(), stays),
                     WalkResult::skip());
  });
  replacer.recursivelyReplaceElementsIn(getModule());
}

Replay::Change Replay::refuse(const Dump &dump, const Twine &obstacle) {
  Change change;
  change.obstacle = obstacle.str();
  change.suspects = findPlaces(getModule(), dump, nullptr);
  if (change.suspects.empty())
    change.suspects.push_back(getModule());
  for (Operation *suspect : change.suspects)
    walkOutsideFunctions(suspect, [&](Operation *op) { unsure.insert(op); });
  return change;
}

Replay::Change Replay::apply(const Dump &dump) {
  if (replaced)
    walkOutsideFunctions(*replaced, [&](Operation *op) { unsure.erase(op); });
  replaced = nullptr;
  MLIRContext &context = loader.getContext();
  // One cause, such as a missing dialect, spoils many dumps.
  std::optional<ScopedDiagnosticHandler> silence;
  if (hadError)
    silence.emplace(&context, [](Diagnostic &) {});
  if (dump.moment == Dump::Moment::AfterFailure) {
    emitError(getLocation(dump, context)) << "pass '" << dump.pass << "' fails";
    hadError = true;
    return refuse(dump, "the pass fails");
  }
  OwningOpRef<Operation *> op = parseDump(dump, loader);
  if (!op) {
    hadError = true;
    return refuse(dump, "its dump cannot be read");
  }
  SmallVector<Operation *, 1> places = findPlaces(getModule(), dump, *op);
  if (places.empty() && isNewTop(dump, *op))
    places.push_back(getModule());
  if (places.size() > 1 ||
      (places.empty() && getName(*op).empty() && !isa<ModuleOp>(*op)))
    return refuse(dump, "its dump may be of several ops, which "
                        "--mlir-print-ir-tree-dir would tell apart");
  if (places.size() == 1 && places[0] == getModule() && !isa<ModuleOp>(*op))
    return refuse(dump, "the top-level op of its dump is no builtin.module");
  elideLike(*op);

  Change change;
  if (places.empty())
    addNew(dump, change.after = op.release());
  else
    change = replace(places[0], op.release());
  if (getSignature(change.after))
    declareCallees(change.after);
  return change;
}
