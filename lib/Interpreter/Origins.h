//===- Origins.h - From an expanded copy back to the user's IR --*- C++ -*-===//
//
// The location of each op in the copy holds the op that it stands for. So the
// link survives whatever copies the op again.
//
//===----------------------------------------------------------------------===//

#ifndef KERF_LIB_INTERPRETER_ORIGINS_H
#define KERF_LIB_INTERPRETER_ORIGINS_H

#include "kerf/Interpreter/Interpreter.h"
#include "mlir/IR/Location.h"

namespace mlir::kerf::interpreter {

/// The location for ops that stand for `origin`.
Location getLocationOfCopy(Operation *origin);

/// The user's op that `op` stands for, or else `op` itself, which may be null.
Operation *getOrigin(Operation *op);

/// Has each op that these name be the user's.
void restoreOrigins(RuntimeValue &value);
void restoreOrigins(Outcome &outcome);

} // namespace mlir::kerf::interpreter

#endif // KERF_LIB_INTERPRETER_ORIGINS_H
