//===- TinyOps.td - Two ops that Kerf has never seen -------*- tablegen -*-===//

include "kerf/Interfaces/BoxAccessOpInterface.td"
include "kerf/Interfaces/ExpandOpInterface.td"
include "mlir/Interfaces/DestinationStyleOpInterface.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
include "mlir/Interfaces/TilingInterface.td"

def Tiny_Dialect : Dialect {
  let name = "tiny";
  let cppNamespace = "::tiny";
  let dependentDialects = [
    "::mlir::arith::ArithDialect", "::mlir::linalg::LinalgDialect",
    "::mlir::memref::MemRefDialect", "::mlir::tensor::TensorDialect"];
}

def Tiny_LoadWindowOp : Op<Tiny_Dialect, "load_window", [
    NoMemoryEffect, AllElementTypesMatch<["source", "result"]>,
    AllRanksMatch<["source", "result"]>,
    DeclareOpInterfaceMethods<Kerf_BoxAccessOpInterface>,
    DeclareOpInterfaceMethods<Kerf_ExpandOpInterface>]> {
  let summary = "Loads the window that starts at `corner`";
  let arguments = (ins AnyRankedTensor:$source, Variadic<Index>:$corner);
  let results = (outs AnyStaticShapeTensor:$result);
  let assemblyFormat =
      "$source `[` $corner `]` attr-dict `:` type($source) `to` type($result)";
  let hasVerifier = 1;
}

def Tiny_ScaleOp : Op<Tiny_Dialect, "scale", [
    Pure, AllTypesMatch<["input", "init", "result"]>,
    DestinationStyleOpInterface,
    DeclareOpInterfaceMethods<TilingInterface, ["generateResultTileValue"]>,
    DeclareOpInterfaceMethods<Kerf_ExpandOpInterface>]> {
  let summary = "Multiplies each element by `factor`";
  let arguments = (ins RankedTensorOf<[F32]>:$input, F32:$factor,
                       RankedTensorOf<[F32]>:$init);
  let results = (outs RankedTensorOf<[F32]>:$result);
  let assemblyFormat =
      "$input `by` $factor `into` $init attr-dict `:` type($result)";
  let extraClassDeclaration = [{
    ::mlir::MutableOperandRange getDpsInitsMutable() { return getInitMutable(); }
  }];
}
