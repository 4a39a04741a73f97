//===- Case.h - A program and the inputs to run it on -----------*- C++ -*-===//

#ifndef KERF_TOOLS_KERF_FUZZ_CASE_H
#define KERF_TOOLS_KERF_FUZZ_CASE_H

#include "kerf/Generate/Generate.h"
#include "kerf/Interpreter/Interpreter.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace mlir::kerf::fuzz {

func::FuncOp getFunction(ModuleOp module);

/// How a case gets around the crashes that upstream has had on it.
enum class Workaround : uint8_t {
  None,
  /// It is lowered with `execute::Lowering::ExplicitRanks`.
  ExplicitRanks,
  /// Also, the original is not compiled.
  SkipOriginal,
};

struct Case {
  Case clone() const { return {module.get().clone(), inputs, 0, workaround}; }
  func::FuncOp getFunction() const { return fuzz::getFunction(module.get()); }

  /// Holds one function, and after it those that it calls.
  OwningOpRef<ModuleOp> module;
  /// The witness comes first.
  std::vector<InputSketch> inputs;
  /// On how many of the first inputs the program's author knows it to be valid.
  /// Nothing is known of a clone, which is there to be edited.
  size_t numValid = 0;
  Workaround workaround = Workaround::None;
};

/// Whether a sketch must give the value of an argument of `type`. It may give
/// that of any other integer.
bool isSketchedByValue(Type type);

/// Arguments that fit `input`, in which no two elements are equal.
SmallVector<RuntimeValue> makeArguments(func::FuncOp function,
                                        const InputSketch &input);

/// Whether the argument is marked `bufferization.writable = false`.
bool isReadOnly(func::FuncOp function, unsigned argument);
void markReadOnly(func::FuncOp function, unsigned argument);

/// Limits that suit a generated program.
RunOptions
getRunOptions(InvalidAccess invalidAccess = InvalidAccess::Undefined);

/// A function without a body that is passed `false` does not return. Ends
/// `outcome` at the first such call, and returns whether there is one.
bool stopAtExit(Outcome &outcome);

/// Runs within those limits, and up to such a call.
Outcome interpret(Interpreter &interpreter, ArrayRef<RuntimeValue> arguments);

/// `value` must not be poison.
ArgumentSketch sketch(const RuntimeValue &value);

} // namespace mlir::kerf::fuzz

#endif // KERF_TOOLS_KERF_FUZZ_CASE_H
