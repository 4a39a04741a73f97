//===- Caller.h - The outside of a run --------------------------*- C++ -*-===//

#ifndef KERF_LIB_INTERPRETER_CALLER_H
#define KERF_LIB_INTERPRETER_CALLER_H

#include "Memory.h"

namespace mlir::kerf::interpreter {

/// Why `function` cannot be run on `arguments`, if it cannot.
std::optional<Outcome> refuseArguments(FunctionOpInterface function,
                                       ArrayRef<RuntimeValue> arguments);

/// `Interpreter::run`, with an optional observer.
Outcome runFunction(Program &program, FunctionOpInterface function,
                    ArrayRef<RuntimeValue> arguments, const RunOptions &options,
                    MemoryObserver *observer = nullptr);

} // namespace mlir::kerf::interpreter

#endif // KERF_LIB_INTERPRETER_CALLER_H
