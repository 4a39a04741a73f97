//===- CheckerJudge.h - Put the checker's errors to runs --------*- C++ -*-===//

#ifndef KERF_TOOLS_KERF_MUTATE_CHECKERJUDGE_H
#define KERF_TOOLS_KERF_MUTATE_CHECKERJUDGE_H

#include "kerf/Interpreter/Interpreter.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace mlir::kerf::mutate {

struct CheckerScore {
  unsigned errors = 0;
  /// The messages of those whose op a defined run passes.
  std::vector<std::string> falseErrors;
};

/// Checks `function`, and runs it on `inputs` for each error.
CheckerScore scoreChecker(func::FuncOp function,
                          ArrayRef<SmallVector<RuntimeValue>> inputs,
                          const RunOptions &limits);

} // namespace mlir::kerf::mutate

#endif // KERF_TOOLS_KERF_MUTATE_CHECKERJUDGE_H
