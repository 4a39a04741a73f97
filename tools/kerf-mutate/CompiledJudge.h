//===- CompiledJudge.h - Compare two functions as machine code --*- C++ -*-===//

#ifndef KERF_TOOLS_KERF_MUTATE_COMPILEDJUDGE_H
#define KERF_TOOLS_KERF_MUTATE_COMPILEDJUDGE_H

#include "Execute/Execute.h"
#include "kerf/Interpreter/Interpreter.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace mlir::kerf::mutate {

/// An input on which a function is defined, and what it then gives.
struct DefinedRun {
  SmallVector<RuntimeValue> arguments;
  Outcome outcome;
};

/// What compiled `after` does on `runs` of `before` that compiled `before` does
/// not: empty if there is no difference, and none if nothing could be compared.
/// The interpreter has no say about `after`.
std::optional<std::string> compareCompiled(execute::Compiler &compiler,
                                           func::FuncOp before,
                                           func::FuncOp after,
                                           ArrayRef<DefinedRun> runs);

} // namespace mlir::kerf::mutate

#endif // KERF_TOOLS_KERF_MUTATE_COMPILEDJUDGE_H
