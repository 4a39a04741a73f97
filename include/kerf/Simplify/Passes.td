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
  ];
  let dependentDialects = [
    "::mlir::affine::AffineDialect", "::mlir::arith::ArithDialect",
    "::mlir::linalg::LinalgDialect", "::mlir::scf::SCFDialect",
    "::mlir::tensor::TensorDialect",
  ];
}

#endif // KERF_SIMPLIFY_PASSES_TD
