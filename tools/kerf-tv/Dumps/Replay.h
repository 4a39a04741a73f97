//===- Replay.h - The module as the dumps so far show it --------*- C++ -*-===//

#ifndef KERF_TOOLS_TV_DUMPS_REPLAY_H
#define KERF_TOOLS_TV_DUMPS_REPLAY_H

#include "Reader.h"
#include "Tool/ModuleLoader.h"
#include "llvm/ADT/DenseSet.h"

namespace mlir::kerf::tv {

class Replay {
public:
  /// `input` is what the pipeline began with. It may be null.
  Replay(ModuleLoader &loader, OwningOpRef<ModuleOp> input);

  ModuleOp getModule() const { return *module; }

  /// What a dump did to the module. Its ops live until the next.
  struct Change {
    /// The op as it was. Null if no dump had shown it.
    Operation *before = nullptr;
    /// The op in the module. Null if the dump cannot be followed.
    Operation *after = nullptr;
    /// In that case: why not, and the ops that it may be a dump of.
    std::string obstacle;
    SmallVector<Operation *, 1> suspects;
    /// Whether `before` held only what earlier dumps happened to show.
    bool wasPartial = false;
  };

  /// Puts the op of `dump` in the place of its last version. Prints an error
  /// for the first dump that is bad input.
  Change apply(const Dump &dump);

  /// Whether `symbol`, from the last change's `before`, was as that shows it
  /// when the pass began. `table` is what the pass made of its module.
  bool isCurrent(Operation *symbol, Operation *table) const;

  bool hadError = false;

private:
  void addNew(const Dump &dump, Operation *op);
  bool isNewTop(const Dump &dump, Operation *op) const;
  Change replace(Operation *place, Operation *op);
  void declareCallees(Operation *function);
  void elideLike(Operation *op);
  Change refuse(const Dump &dump, const Twine &obstacle);

  ModuleLoader &loader;
  OwningOpRef<ModuleOp> module;
  OwningOpRef<Operation *> replaced;
  /// Callees that no dump has shown, and ops whose dump could not be followed.
  DenseSet<Operation *> unsure;
  bool hasInput;
  /// Whether `module` was read, and not put together from parts.
  bool isWhole;
  DenseSet<Type> elidedTypes;
};

} // namespace mlir::kerf::tv

#endif // KERF_TOOLS_TV_DUMPS_REPLAY_H
