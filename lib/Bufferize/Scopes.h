//===- Scopes.h - The order in which functions are planned ------*- C++ -*-===//

#ifndef KERF_LIB_BUFFERIZE_SCOPES_H
#define KERF_LIB_BUFFERIZE_SCOPES_H

#include "../Buffers/Effects.h"

namespace mlir::kerf {

struct ScopeOrder {
  /// The modules and the functions with a body that will be converted, each
  /// after those that it calls, and last the root.
  SmallVector<Operation *> scopes;
  /// The functions that a recursion calls ahead of their turn.
  SmallVector<func::FuncOp> recursive;
};

ScopeOrder orderScopes(Operation *root, Effects &effects);

} // namespace mlir::kerf

#endif // KERF_LIB_BUFFERIZE_SCOPES_H
