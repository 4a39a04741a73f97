//===- ValidateOp.td - The validator in a transform script -*- tablegen -*-===//

#ifndef KERF_VALIDATE_VALIDATEOP_TD
#define KERF_VALIDATE_VALIDATEOP_TD

include "mlir/Dialect/Transform/IR/TransformDialect.td"
include "mlir/Dialect/Transform/Interfaces/TransformInterfaces.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def ValidateOp : Op<Transform_Dialect, "kerf.validate", [
    DeclareOpInterfaceMethods<TransformOpInterface>,
    DeclareOpInterfaceMethods<MemoryEffectsOpInterface>,
    NoRegionArguments,
    SingleBlockImplicitTerminator<"::mlir::transform::YieldOp">]> {
  let cppNamespace = "::mlir::kerf";
  let summary = "Runs its body, and proves that this keeps what functions mean";
  let description = [{
    Checks each function that is, holds or lies in a target op against what it
    was before the body ran. `reassociate` lets reductions of floats be
    reordered, and `accept_bounded` lets a bounded check pass for a proof.

    #### Return modes

    Fails as its body does. Otherwise produces a silenceable failure for a
    function that is refuted or not proved; the payload stays changed. Gives the
    handles that the body yields.
  }];
  let arguments = (ins TransformHandleTypeInterface:$target,
                       UnitAttr:$reassociate, UnitAttr:$accept_bounded);
  let results = (outs Variadic<TransformHandleTypeInterface>:$results);
  let regions = (region SizedRegion<1>:$steps);
  let assemblyFormat = [{
    $target `:` type($target) (`->` type($results)^)? attr-dict-with-keyword $steps
  }];
  let hasVerifier = 1;
}

#endif // KERF_VALIDATE_VALIDATEOP_TD
