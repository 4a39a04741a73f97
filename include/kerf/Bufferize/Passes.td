//===- Passes.td - The bufferizer as a pass ----------------*- tablegen -*-===//

#ifndef KERF_BUFFERIZE_PASSES_TD
#define KERF_BUFFERIZE_PASSES_TD

include "kerf/Bufferize/Options.td"

def BufferizePass : Pass<"kerf-bufferize"> {
  let summary = "Convert tensors to buffers, with few copies and in linear time";
  let description = [{
    Takes the place of `--eliminate-empty-tensors --one-shot-bufferize`, and has
    those options of the latter that do not steer its analysis. Each copy that
    stays is a remark in the category `kerf-bufferize`.
  }];
  let options = BufferizationFlags<"false", "InferLayoutMap">.options;
  let dependentDialects = [
    "::mlir::arith::ArithDialect", "::mlir::bufferization::BufferizationDialect",
    "::mlir::linalg::LinalgDialect", "::mlir::memref::MemRefDialect",
    "::mlir::scf::SCFDialect", "::mlir::tensor::TensorDialect",
  ];
}

def PlanMemoryPass : Pass<"kerf-plan-memory"> {
  let summary = "Pack the temporary buffers of each function into one arena";
  let description = [{
    Replaces each `memref.alloc` by a view of one arena for each memory space,
    at an offset that is fixed at compile time. Buffers share bytes if they are
    never in use together. One that escapes, or has no bound on its size, stays,
    with a remark in the category `kerf-plan-memory`.
  }];
  let options = [
    Option<"arenaArgument", "arena-argument", "bool", "false",
           "Take each arena as an argument, in place of allocating it">,
    Option<"budget", "budget", "uint64_t", "UINT64_MAX",
           "Fail if an arena needs more bytes than this">,
  ];
  let dependentDialects = [
    "::mlir::arith::ArithDialect", "::mlir::memref::MemRefDialect",
  ];
}

#endif // KERF_BUFFERIZE_PASSES_TD
