//===- Scope.h - The loops and conditions around an op ----------*- C++ -*-===//

#ifndef KERF_LIB_CHECK_SCOPE_H
#define KERF_LIB_CHECK_SCOPE_H

#include "Exits.h"
#include "kerf/Analysis/IndexAnalysis.h"
#include "kerf/Geometry/Condition.h"

#include <deque>

namespace mlir::kerf::check {

struct LoopVariable {
  /// The symbol that counts its trips; null if there is exactly one.
  const Atom *symbol;
  SymInt value, lower, upper, step;
};

/// A block, or the rest of a block after an assertion.
struct Scope {
  /// This scope and those around it, outermost first, without `outer` and those
  /// around that. Scopes very far out are left off.
  SmallVector<const Scope *, 8> getPath(const Scope *outer = nullptr) const;
  /// What holds whenever the scope is entered.
  Condition getReach() const;

  const Scope *parent = nullptr;
  /// The loop whose body this is, if its iterations are known.
  Operation *loop = nullptr;
  SmallVector<LoopVariable, 1> variables;
  /// What entering adds to the reach of the parent.
  Condition condition;
  /// Whether the scope is entered for all values that meet `condition`.
  bool isExact = true;
  /// Whether that relies on the return of calls in the loop.
  bool holdsCalls = false;
  /// The single inequalities of the reach.
  Facts facts;
};

/// Reads scopes on demand and once.
class Scopes {
public:
  Scopes(Operation *root, IndexAnalysis &indices)
      : indices(indices), exits(root) {}

  const Scope &get(Operation *op);
  /// The scope at the start of `block`.
  const Scope &getEntry(Block *block) { return *read(block).entry; }

private:
  struct BlockScopes {
    const Scope *entry = nullptr;
    SmallVector<std::pair<Operation *, const Scope *>, 0> afterAssertions;
  };

  const BlockScopes &read(Block *block);
  const Scope *add(Scope scope, const Scope *parent);

  IndexAnalysis &indices;
  ExitFinder exits;
  std::deque<Scope> storage;
  DenseMap<Block *, BlockScopes> blocks;
};

} // namespace mlir::kerf::check

#endif // KERF_LIB_CHECK_SCOPE_H
