//===- Programs.h - Generated programs, bufferized by upstream --*- C++ -*-===//

#ifndef KERF_UNITTESTS_BUFFERIZED_PROGRAMS_H
#define KERF_UNITTESTS_BUFFERIZED_PROGRAMS_H

#include "kerf/Interpreter/Interpreter.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/BuiltinOps.h"

#include <map>

namespace mlir::kerf {

inline func::FuncOp getFirstFunction(ModuleOp module) {
  return *module.getOps<func::FuncOp>().begin();
}

struct BufferizedProgram {
  func::FuncOp getFunction() const { return getFirstFunction(*module); }

  uint64_t seed = 0;
  OwningOpRef<ModuleOp> original, module;
  std::vector<SmallVector<RuntimeValue>> inputs;
};

/// How often each thing happened.
using Tally = std::map<std::string, int64_t>;

/// With all dialects and passes, and without diagnostics.
std::unique_ptr<MLIRContext> createContext();

/// Calls `visit` on `count` seeds from 0, or on those of
/// `KERF_SEEDS=FIRST,COUNT`. Each seed is bufferized by one of several
/// pipelines. Prints the tally.
Tally forEachProgram(MLIRContext &context, uint64_t count,
                     function_ref<void(BufferizedProgram &, Tally &)> visit);

/// Limits that suit a generated program.
RunOptions getRunOptions();

Outcome interpret(func::FuncOp function, ArrayRef<RuntimeValue> arguments);

} // namespace mlir::kerf

#endif // KERF_UNITTESTS_BUFFERIZED_PROGRAMS_H
