//===- ExpandOpInterface.td - What a downstream op means ---*- tablegen -*-===//

#ifndef KERF_INTERFACES_EXPANDOPINTERFACE_TD
#define KERF_INTERFACES_EXPANDOPINTERFACE_TD

include "mlir/IR/OpBase.td"

def Kerf_ExpandOpInterface : OpInterface<"ExpandOpInterface"> {
  let cppNamespace = "::mlir::kerf";
  let description = [{
    Gives an op a meaning in the interpreter and the validator: it means
    whatever the ops that it expands into mean. Kerf expands a copy of the
    program, and reports at the location of the op itself.
  }];
  let methods = [
    InterfaceMethod<[{
      Builds ops that do what this one does, at the builder's insertion point,
      and returns a value of the same type for each result. They are upstream's
      ops, or others that expand in turn. This op must be left as it is.

      Fails for a form of the op that has no expansion, which Kerf then treats
      as it does any op that it does not know.
    }],
    "::mlir::FailureOr<::llvm::SmallVector<::mlir::Value>>", "expand",
    (ins "::mlir::OpBuilder &":$builder)>
  ];
}

#endif // KERF_INTERFACES_EXPANDOPINTERFACE_TD
