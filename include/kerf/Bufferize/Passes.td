//===- Passes.td - The bufferizer as a pass ----------------*- tablegen -*-===//

#ifndef KERF_BUFFERIZE_PASSES_TD
#define KERF_BUFFERIZE_PASSES_TD

include "mlir/Pass/PassBase.td"

class LayoutOption<string name, string flag, string default, string help>
    : Option<name, flag, "::mlir::bufferization::LayoutMapOption",
             "::mlir::bufferization::LayoutMapOption::" # default, help, [{
  ::llvm::cl::values(
    clEnumValN(::mlir::bufferization::LayoutMapOption::InferLayoutMap,
               "infer-layout-map", "Results have the layout that they get"),
    clEnumValN(::mlir::bufferization::LayoutMapOption::IdentityLayoutMap,
               "identity-layout-map", "Contiguous, in row-major order"),
    clEnumValN(::mlir::bufferization::LayoutMapOption::FullyDynamicLayoutMap,
               "fully-dynamic-layout-map", "Any offset and strides"))}]>;

def BufferizePass : Pass<"kerf-bufferize"> {
  let summary = "Convert tensors to buffers, with few copies and in linear time";
  let description = [{
    Takes the place of `--eliminate-empty-tensors --one-shot-bufferize`, and has
    those options of the latter that do not steer its analysis. Each copy that
    stays is a remark in the category `kerf-bufferize`.
  }];
  let options = [
    Option<"bufferizeFunctionBoundaries", "bufferize-function-boundaries",
           "bool", "false", "Convert signatures, calls and returns too">,
    LayoutOption<"functionBoundaryTypeConversion",
                 "function-boundary-type-conversion", "InferLayoutMap",
                 "The layout of memrefs in signatures">,
    LayoutOption<"unknownTypeConversion", "unknown-type-conversion",
                 "FullyDynamicLayoutMap",
                 "The layout of memrefs that come from unconverted ops">,
    Option<"allowReturnAllocsFromLoops", "allow-return-allocs-from-loops",
           "bool", "false",
           "Let a loop yield a buffer that it allocates, to save a copy">,
    Option<"allowUnknownOps", "allow-unknown-ops", "bool", "false",
           "Leave ops that cannot be converted on tensors">,
    ListOption<"dialectFilter", "dialect-filter", "std::string",
               "Convert only the ops of these dialects">,
    Option<"bufferAlignment", "buffer-alignment", "unsigned", "64",
           "The alignment of new buffers, in bytes">,
    Option<"mustInferMemorySpace", "must-infer-memory-space", "bool", "false",
           "Fail where a memory space does not follow from the program">,
    Option<"useEncodingForMemorySpace", "use-encoding-for-memory-space", "bool",
           "false", "Take the encoding of a tensor for its memory space">,
  ];
  let dependentDialects = [
    "::mlir::arith::ArithDialect", "::mlir::bufferization::BufferizationDialect",
    "::mlir::linalg::LinalgDialect", "::mlir::memref::MemRefDialect",
    "::mlir::scf::SCFDialect", "::mlir::tensor::TensorDialect",
  ];
}

#endif // KERF_BUFFERIZE_PASSES_TD
