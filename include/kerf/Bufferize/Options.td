//===- Options.td - The flags of a bufferizer --------------*- tablegen -*-===//

#ifndef KERF_BUFFERIZE_OPTIONS_TD
#define KERF_BUFFERIZE_OPTIONS_TD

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

// The arguments are the defaults of the first two.
class BufferizationFlags<string boundaries, string layout> {
  list<Option> options = [
    Option<"bufferizeFunctionBoundaries", "bufferize-function-boundaries",
           "bool", boundaries, "Convert signatures, calls and returns too">,
    LayoutOption<"functionBoundaryTypeConversion",
                 "function-boundary-type-conversion", layout,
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
}

#endif // KERF_BUFFERIZE_OPTIONS_TD
