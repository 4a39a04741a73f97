//===- Passes.td - The slice simplifier as a pass ----------*- tablegen -*-===//

#ifndef KERF_SIMPLIFY_PASSES_TD
#define KERF_SIMPLIFY_PASSES_TD

include "mlir/Pass/PassBase.td"

def SimplifyPass : Pass<"kerf-simplify"> {
  let summary = "Simplify tensor slices, pads, concats and casts";
  let description = [{
    Applies Kerf's rules until none fires. The result refines the input, keeps
    its static sizes and encodings and, with the default goal, moves no more
    bytes after one-shot bufferization. Each rewrite, and each near miss, is a
    remark in the category `kerf-simplify`.
  }];
  let options = [
    Option<"goal", "goal", "::mlir::kerf::Goal", "::mlir::kerf::Goal::Traffic",
           "What to aim for",
           [{::llvm::cl::values(
               clEnumValN(::mlir::kerf::Goal::Traffic, "traffic",
                          "Fewer bytes allocated and copied"),
               clEnumValN(::mlir::kerf::Goal::Ops, "ops", "Fewer ops"))}]>,
    ListOption<"enabledPatterns", "enable-patterns", "std::string",
               "Run only these rules">,
    ListOption<"disabledPatterns", "disable-patterns", "std::string",
               "Do not run these rules">,
    Option<"printCounts", "print-counts", "bool", "false",
           "Print to standard error how often each rule fired">,
    Option<"listPatterns", "list-patterns", "bool", "false",
           "Print to standard error the name and summary of each rule">,
    Option<"bufferizer", "bufferizer", "::mlir::kerf::Bufferizer",
           "::mlir::kerf::Bufferizer::OneShot", "What will bufferize the result",
           [{::llvm::cl::values(
               clEnumValN(::mlir::kerf::Bufferizer::OneShot, "one-shot",
                          "--one-shot-bufferize"),
               clEnumValN(::mlir::kerf::Bufferizer::Kerf, "kerf",
                          "--kerf-bufferize"))}]>,
    Option<"bufferizeFunctionBoundaries", "bufferize-function-boundaries",
           "bool", "true",
           "Whether the bufferizer will have this option, without which "
           "arguments are read-only">,
    Option<"functionBoundaryTypeConversion", "function-boundary-type-conversion",
           "::mlir::bufferization::LayoutMapOption",
           "::mlir::bufferization::LayoutMapOption::IdentityLayoutMap",
           "The value that the bufferizer will have for this option",
           [{::llvm::cl::values(
      clEnumValN(::mlir::bufferization::LayoutMapOption::InferLayoutMap,
                 "infer-layout-map", "Results have the layout that they get"),
      clEnumValN(::mlir::bufferization::LayoutMapOption::IdentityLayoutMap,
                 "identity-layout-map", "Contiguous, in row-major order"),
      clEnumValN(::mlir::bufferization::LayoutMapOption::FullyDynamicLayoutMap,
                 "fully-dynamic-layout-map", "Any offset and strides"))}]>,
  ];
  let dependentDialects = [
    "::mlir::affine::AffineDialect", "::mlir::arith::ArithDialect",
    "::mlir::linalg::LinalgDialect", "::mlir::scf::SCFDialect",
    "::mlir::tensor::TensorDialect",
  ];
}

#endif // KERF_SIMPLIFY_PASSES_TD
