//===- Passes.td - The cost report pass --------------------*- tablegen -*-===//

#ifndef KERF_COST_PASSES_TD
#define KERF_COST_PASSES_TD

include "kerf/Bufferize/Options.td"

def KerfCostPass : Pass<"kerf-cost", "::mlir::ModuleOp"> {
  let summary = "Report the bytes that bufferization would allocate and copy";
  let description = [{
    Bufferizes a clone of the module and leaves the module as it is. For each
    function, gives the peak of live bytes, and lists every allocation and copy,
    largest first, with its source line, its cause and its remedy. Sizes that
    depend on something unknown are formulas, unless the options fix them. The
    pass fails if the module does not bufferize.
  }];
  let options = !listconcat([
    Option<"json", "json", "bool", "false", "Print JSON, not text">,
    Option<"output", "output", "std::string", "",
           "The file for the report, or - for standard output "
           "(default: standard error)">,
    ListOption<"arguments", "arguments", "std::string",
               "The sizes or the value of each argument, as in 4x8,3,_">,
    Option<"index", "index", "int64_t", "kCostUnknown",
           "The value of integers that cannot be computed">,
    Option<"dynamicSize", "dynamic-size", "int64_t", "kCostUnknown",
           "The value of sizes that cannot be computed">,
    Option<"tripCount", "trip-count", "int64_t", "kCostUnknown",
           "The trips of loops whose bounds cannot be computed">,
    Option<"maxSteps", "max-steps", "int64_t", "CostOptions().maxSteps",
           "Ops to evaluate in one function before estimating its loops">,
    Option<"warnChain", "warn-chain", "int64_t", "CostOptions().warnChain",
           "Warn if this many writes may share one buffer">,
    Option<"maxChain", "max-chain", "int64_t", "CostOptions().maxChain",
           "Give up if more writes than this may share one buffer">,
    Option<"html", "html", "std::string", "",
           "A file to write the report to as a page, too">,
    Option<"bufferizer", "bufferizer", "::mlir::kerf::CostBufferizer",
           "::mlir::kerf::CostBufferizer::OneShot", "What bufferizes the clone",
           [{::llvm::cl::values(
               clEnumValN(::mlir::kerf::CostBufferizer::OneShot, "one-shot",
                          "--one-shot-bufferize"),
               clEnumValN(::mlir::kerf::CostBufferizer::Kerf, "kerf",
                          "--kerf-bufferize"),
               clEnumValN(::mlir::kerf::CostBufferizer::Both, "both",
                          "Each in turn"))}]>,
  ], BufferizationFlags<"true", "IdentityLayoutMap">.options);
  let dependentDialects = [
    "::mlir::arith::ArithDialect", "::mlir::bufferization::BufferizationDialect",
    "::mlir::linalg::LinalgDialect", "::mlir::memref::MemRefDialect",
    "::mlir::scf::SCFDialect", "::mlir::tensor::TensorDialect",
  ];
}

#endif // KERF_COST_PASSES_TD
