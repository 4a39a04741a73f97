//===- Case.h - A program and the inputs to run it on -----------*- C++ -*-===//

#ifndef KERF_TOOLS_KERF_FUZZ_CASE_H
#define KERF_TOOLS_KERF_FUZZ_CASE_H

#include "kerf/Generate/Generate.h"
#include "kerf/Interpreter/RuntimeValue.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace mlir::kerf::fuzz {

func::FuncOp getFunction(ModuleOp module);

struct Case {
  /// The program of `seed`, with its witness, its neighbours and a few inputs
  /// that are drawn freely.
  static Case generate(MLIRContext &context, uint64_t seed,
                       const GeneratorOptions &options);

  Case clone() const { return {module.get().clone(), inputs}; }
  func::FuncOp getFunction() const { return fuzz::getFunction(module.get()); }

  /// Holds one function.
  OwningOpRef<ModuleOp> module;
  /// The witness comes first.
  std::vector<InputSketch> inputs;
};

/// Arguments that fit `input`, in which no two elements are equal.
SmallVector<RuntimeValue> makeArguments(func::FuncOp function,
                                        const InputSketch &input);

/// `value` must not be poison.
ArgumentSketch sketch(const RuntimeValue &value);

} // namespace mlir::kerf::fuzz

#endif // KERF_TOOLS_KERF_FUZZ_CASE_H
