//===- Fixture.h - Parse a function and run it on literals ------*- C++ -*-===//

#ifndef KERF_UNITTESTS_INTERPRETER_FIXTURE_H
#define KERF_UNITTESTS_INTERPRETER_FIXTURE_H

#include "kerf/Interpreter/Interpreter.h"
#include "kerf/Interpreter/Literal.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/InitAllDialects.h"
#include "mlir/Parser/Parser.h"
#include "gtest/gtest.h"

namespace mlir::kerf {

class InterpreterFixture : public testing::Test {
protected:
  InterpreterFixture() { registerAllDialects(context); }

  /// The last function in `source`. It lives as long as the test.
  FunctionOpInterface parse(StringRef source) {
    modules.push_back(parseSourceString<ModuleOp>(source, &context));
    if (!modules.back())
      llvm::reportFatalUsageError("the test's IR is invalid");
    return cast<FunctionOpInterface>(modules.back()->getBody()->back());
  }

  static Outcome run(FunctionOpInterface function, ArrayRef<StringRef> literals,
                     const RunOptions &options = {}) {
    SmallVector<RuntimeValue> arguments;
    for (auto [literal, type] :
         llvm::zip_equal(literals, function.getArgumentTypes()))
      arguments.push_back(llvm::cantFail(parseLiteral(literal, type)));
    return Interpreter(function).run(arguments, options);
  }

  MLIRContext context{MLIRContext::Threading::DISABLED};

private:
  SmallVector<OwningOpRef<ModuleOp>> modules;
};

} // namespace mlir::kerf

#endif // KERF_UNITTESTS_INTERPRETER_FIXTURE_H
