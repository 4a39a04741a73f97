//===- Excerpt.h - A copy of a function and the symbols it uses -*- C++ -*-===//

#ifndef KERF_LIB_INTERPRETER_EXCERPT_H
#define KERF_LIB_INTERPRETER_EXCERPT_H

#include "mlir/IR/OwningOpRef.h"
#include "mlir/IR/SymbolTable.h"
#include "mlir/Support/LLVM.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLFunctionalExtras.h"

#include <functional>

namespace mlir::kerf::interpreter {

/// Calls `visit` with the first name of each symbol reference in `root`. Unlike
/// MLIR's own walk, it looks into unregistered ops too.
void forEachSymbolName(Operation *root, function_ref<void(StringAttr)> visit);

/// Means what the function does, whatever happens to the IR afterwards. Leaves
/// out the symbols that it cannot reach, which are most of a large module.
class Excerpt {
public:
  /// Is told each op of the IR that is copied whole, and its copy.
  using Listener = std::function<void(Operation *, Operation *)>;

  /// Takes the symbols from `table`, which may be null. `function` stands in
  /// for the one of its name there.
  Excerpt(Operation *function, Operation *table, Listener listener = {});

  /// Copies the symbols that ops in `root` use and the excerpt lacks. The table
  /// must be as it was.
  void addSymbolsOf(Operation *root);

  Operation *getFunction() const { return function; }
  /// Holds the function and the symbols, or is the function.
  Operation *getRoot() const { return *root; }

private:
  Operation *add(Operation *op);

  OwningOpRef<Operation *> root;
  Operation *function;
  /// The symbols of the table that have not been copied.
  DenseMap<StringAttr, Operation *> leftOut;
  Listener listener;
};

} // namespace mlir::kerf::interpreter

#endif // KERF_LIB_INTERPRETER_EXCERPT_H
