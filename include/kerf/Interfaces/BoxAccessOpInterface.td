//===- BoxAccessOpInterface.td - The box that an op touches *- tablegen -*-===//

#ifndef KERF_INTERFACES_BOXACCESSOPINTERFACE_TD
#define KERF_INTERFACES_BOXACCESSOPINTERFACE_TD

include "mlir/IR/OpBase.td"

def Kerf_BoxAccessOpInterface : OpInterface<"BoxAccessOpInterface"> {
  let cppNamespace = "::mlir::kerf";
  let description = [{
    An op that reads or writes one box of a ranked tensor, and does nothing
    else. A read gives the box as its one result. A write gives the tensor with
    its data in the box.

    The data is one element, a vector or a tensor. It lists the elements of the
    box in row-major order. A tensor has the sizes of the box, less any number
    of those that are the attribute 1. A box that is out of bounds is invalid,
    and for a write that is undefined behaviour.

    The slice ops, `tensor.extract`, `tensor.insert` and the vector transfers
    have this interface, with nothing to register.
  }];
  let methods = [
    InterfaceMethod<"The tensor that is read, or written over.",
      "::mlir::OpOperand &", "getAccessedTensor">,
    InterfaceMethod<"The data of a write; null for a read.",
      "::mlir::OpOperand *", "getWrittenData", (ins), "", [{
        return nullptr;
      }]>,
    InterfaceMethod<[{
      The offset, size and stride in each dimension of the tensor. Fails for a
      form of the op that is no plain access, such as one with a mask.
    }],
    "::mlir::FailureOr<::llvm::SmallVector<::mlir::Range>>", "getAccessedBox">,
    InterfaceMethod<[{
      Whether positions past the end of this dimension are padded or skipped,
      and so are valid. The op then counts as an access only where it provably
      has none.
    }],
    "bool", "mayOverrun", (ins "unsigned":$dim), "", [{ return false; }]>,
    InterfaceMethod<[{
      Whether the op can take the same data from, or to, this box of a tensor of
      `type`. That may have another rank, but has the same element type. Entries
      that are not constant are `ShapedType::kDynamic`.
    }],
    "bool", "canAccess",
    (ins "::mlir::RankedTensorType":$type,
         "::llvm::ArrayRef<int64_t>":$offsets,
         "::llvm::ArrayRef<int64_t>":$sizes,
         "::llvm::ArrayRef<int64_t>":$strides)>,
    InterfaceMethod<[{
      Changes the op in place to access a box that `canAccess` has accepted. An
      offset may be a value though it is constant. The builder is just before
      the op. The caller notifies its rewriter, and gives the result of a write
      the type of `tensor`.
    }],
    "void", "setAccess",
    (ins "::mlir::OpBuilder &":$builder, "::mlir::Value":$tensor,
         "::llvm::ArrayRef<::mlir::Range>":$box)>
  ];
  let extraClassDeclaration = [{
    /// Also knows the models of upstream's ops.
    static Concept *getInterfaceFor(::mlir::Operation *op);
  }];
}

#endif // KERF_INTERFACES_BOXACCESSOPINTERFACE_TD
