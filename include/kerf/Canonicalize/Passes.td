//===- Passes.td - The canonicalizer as a pass -------------*- tablegen -*-===//

#ifndef KERF_CANONICALIZE_PASSES_TD
#define KERF_CANONICALIZE_PASSES_TD

include "mlir/Pass/PassBase.td"

def CanonicalizePass : Pass<"kerf-canonicalize"> {
  let summary = "Canonicalize, with Kerf's rules for tensor slices";
  let description = [{
    Takes the place of `canonicalize`. Applies the patterns and folders of every
    loaded dialect, and Kerf's rules for slices, pads, concats, casts, dims and
    empty tensors, until neither changes anything. Upstream patterns that are
    known to be wrong are left out, or run only where they are right.
  }];
  let options = [
    Option<"goal", "goal", "::mlir::kerf::Goal", "::mlir::kerf::Goal::Traffic",
           "What Kerf's rules aim for",
           [{::llvm::cl::values(
               clEnumValN(::mlir::kerf::Goal::Traffic, "traffic",
                          "Fewer bytes allocated and copied"),
               clEnumValN(::mlir::kerf::Goal::Ops, "ops", "Fewer ops"))}]>,
    Option<"topDownProcessingEnabled", "top-down", "bool", "true",
           "Visit ops from the first to the last">,
    Option<"regionSimplifyLevel", "region-simplify",
           "::mlir::GreedySimplifyRegionLevel",
           "::mlir::GreedySimplifyRegionLevel::Normal",
           "How far to simplify control flow",
           [{::llvm::cl::values(
               clEnumValN(::mlir::GreedySimplifyRegionLevel::Disabled,
                          "disabled", "Not at all"),
               clEnumValN(::mlir::GreedySimplifyRegionLevel::Normal, "normal",
                          "Erase dead blocks and arguments"),
               clEnumValN(::mlir::GreedySimplifyRegionLevel::Aggressive,
                          "aggressive", "Also merge equal blocks"))}]>,
    Option<"maxIterations", "max-iterations", "int64_t", "10",
           "The most sweeps of the patterns in a row; -1 for no limit">,
    Option<"maxNumRewrites", "max-num-rewrites", "int64_t", "-1",
           "The most rewrites in one sweep of the patterns; -1 for no limit">,
    Option<"testConvergence", "test-convergence", "bool", "false",
           "Fail if a limit is reached before the IR settles">,
    ListOption<"disabledPatterns", "disable-patterns", "std::string",
               "Do not run these patterns and rules">,
    ListOption<"enabledPatterns", "enable-patterns", "std::string",
               "Run only these patterns and rules">,
    Option<"listPatterns", "list-patterns", "bool", "false",
           "Print to standard error the upstream patterns that are left out or "
           "guarded, and why">,
    Option<"placement", "placement", "bool", "false",
           "Also run the rules that move work, as kerf-simplify does">,
  ];
  let dependentDialects = [
    "::mlir::affine::AffineDialect", "::mlir::arith::ArithDialect",
    "::mlir::linalg::LinalgDialect", "::mlir::scf::SCFDialect",
    "::mlir::tensor::TensorDialect",
  ];
}

#endif // KERF_CANONICALIZE_PASSES_TD
