//===- TransformOps.td - Kerf's transform ops --------------*- tablegen -*-===//

#ifndef KERF_TRANSFORM_TRANSFORMOPS_TD
#define KERF_TRANSFORM_TRANSFORMOPS_TD

include "mlir/Dialect/Bufferization/IR/BufferizationEnums.td"
include "mlir/Dialect/Transform/IR/TransformDialect.td"
include "mlir/Dialect/Transform/Interfaces/MatchInterfaces.td"
include "mlir/Dialect/Transform/Interfaces/TransformInterfaces.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

class KerfTransformOp<string mnemonic, list<Trait> traits = []>
    : Op<Transform_Dialect, "kerf." # mnemonic,
         !listconcat(traits, [
           DeclareOpInterfaceMethods<TransformOpInterface>,
           DeclareOpInterfaceMethods<MemoryEffectsOpInterface>])> {
  let cppNamespace = "::mlir::kerf";
}

def SimplifyOp : KerfTransformOp<"simplify"> {
  let summary = "Simplifies the slices in the target ops";
  let description = [{
    Runs the rules of `--kerf-simplify` in the regions of each target op. `goal`
    is `"traffic"`, the default, or `"ops"`. Handles follow their ops, through
    the casts, reshapes and cast-like slices that a rule puts around them.

    #### Return modes

    Produces a silenceable failure if a handle that is used later holds an op
    that is replaced by no op of its kind, unless this op has the attribute
    `transform.silence_tracking_failures`. The payload is simplified either way,
    and the handle no longer holds that op. Does not consume the handle.
  }];
  let arguments = (ins TransformHandleTypeInterface:$target,
                       DefaultValuedOptionalAttr<StrAttr, "\"traffic\"">:$goal);
  let assemblyFormat = "$target (`goal` `=` $goal^)? attr-dict `:` type($target)";
  let hasVerifier = 1;
}

def ApplySimplifyPatternsOp
    : Op<Transform_Dialect, "apply_patterns.kerf.simplify",
         [DeclareOpInterfaceMethods<PatternDescriptorOpInterface>]> {
  let cppNamespace = "::mlir::kerf";
  let summary = "Adds Kerf's local identities to `transform.apply_patterns`";
  let description = [{
    Adds the patterns of `populateSimplifyPatterns`. `goal` is `"traffic"`, the
    default, or `"ops"`. That driver also runs upstream's folders, which
    `transform.kerf.simplify` does not.
  }];
  let arguments = (ins DefaultValuedOptionalAttr<StrAttr, "\"traffic\"">:$goal);
  let assemblyFormat = "(`goal` `=` $goal^)? attr-dict";
  let hasVerifier = 1;
}

def BufferizeOp : KerfTransformOp<"bufferize"> {
  let summary = "Converts the tensors in the target ops to buffers";
  let description = [{
    Runs `--kerf-bufferize` on each target op, which is a module, a function or
    another op that is isolated from above. The syntax and the attributes are
    those of `transform.bufferization.one_shot_bufferize`, without the ones that
    steer its analysis. `memcpy_op` is `"memref.copy"` or `"linalg.copy"`.

    #### Return modes

    Produces a definite failure if a target cannot be bufferized, since it may
    be converted in part by then. Consumes the handle, and gives a new one to
    the same ops.
  }];
  let arguments = (ins
      TransformHandleTypeInterface:$target,
      OptionalAttr<LayoutMapOption>:$function_boundary_type_conversion,
      DefaultValuedOptionalAttr<BoolAttr, "false">:$bufferize_function_boundaries,
      DefaultValuedOptionalAttr<BoolAttr, "false">:$allow_return_allocs_from_loops,
      DefaultValuedOptionalAttr<BoolAttr, "false">:$allow_unknown_ops,
      DefaultValuedOptionalAttr<StrAttr, "\"memref.copy\"">:$memcpy_op);
  let results = (outs TransformHandleTypeInterface:$transformed);
  let assemblyFormat = [{
    (`layout` `{` $function_boundary_type_conversion^ `}`)? $target attr-dict
    `:` functional-type(operands, results)
  }];
  let hasVerifier = 1;
}

def CheckOp : KerfTransformOp<"check"> {
  let summary = "Fails if a slice in the target ops is certainly wrong";
  let description = [{
    Runs the checks of `--kerf-check` on each target op and all that it holds.
    With `strict`, also lists the slices that are not proved safe.

    #### Return modes

    Produces a silenceable failure that carries the checker's errors, if there
    are any. Warnings are emitted at once. Reads the handle and the payload.
  }];
  let arguments = (ins TransformHandleTypeInterface:$target, UnitAttr:$strict);
  let assemblyFormat = "$target attr-dict `:` type($target)";
}

def GetOriginOp : KerfTransformOp<"get_origin", [MatchOpInterface]> {
  let summary = "Gives the producers of ops, looking through cast-like ops";
  let description = [{
    Gives one op for each target op, in order. A `tensor.cast`, a reshape or a
    cast-like slice has the origin of the op that defines its source. Any other
    op is its own origin, and so is a cast-like op of a block argument.

    #### Return modes

    Produces a silenceable failure if a target may depend on a use-def cycle.
    Reads the handle and the payload, and may be used in a matcher.
  }];
  let arguments = (ins TransformHandleTypeInterface:$target);
  let results = (outs TransformHandleTypeInterface:$origin);
  let assemblyFormat =
      "$target attr-dict `:` functional-type(operands, results)";
}

#endif // KERF_TRANSFORM_TRANSFORMOPS_TD
