// Absorbing the casts gives the first insert the first output, though it wrote the second.

// RUN: cat %s | %execute | FileCheck %s
// RUN: kerf-opt %s --kerf-canonicalize | %execute | FileCheck %s
// CHECK: sizes = [3]
// CHECK-NEXT: [1, 1, 1]

// RUN: %if mlir-21 || mlir-22 %{ mlir-opt %s --canonicalize | %execute | FileCheck %s --check-prefix=WRONG %}
// WRONG: sizes = [3]
// WRONG-NEXT: [2, 2, 2]

func.func @cast_outputs(%p: tensor<1xi32>, %q: tensor<1xi32>, %left: tensor<3xi32>, %right: tensor<3xi32>) -> tensor<?xi32> {
  %a = tensor.cast %left : tensor<3xi32> to tensor<?xi32>
  %b = tensor.cast %right : tensor<3xi32> to tensor<?xi32>
  %r:2 = scf.forall (%t) in (3) shared_outs(%l = %a, %m = %b) -> (tensor<?xi32>, tensor<?xi32>) {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %q into %m[%t] [1] [1] : tensor<1xi32> into tensor<?xi32>
      tensor.parallel_insert_slice %p into %l[%t] [1] [1] : tensor<1xi32> into tensor<?xi32>
    }
  }
  return %r#0 : tensor<?xi32>
}

func.func @main() {
  %p = arith.constant dense<1> : tensor<1xi32>
  %q = arith.constant dense<2> : tensor<1xi32>
  %left = arith.constant dense<0> : tensor<3xi32>
  %right = arith.constant dense<0> : tensor<3xi32>
  %r = call @cast_outputs(%p, %q, %left, %right) : (tensor<1xi32>, tensor<1xi32>, tensor<3xi32>, tensor<3xi32>) -> tensor<?xi32>
  %any = tensor.cast %r : tensor<?xi32> to tensor<*xi32>
  call @printMemrefI32(%any) : (tensor<*xi32>) -> ()
  return
}

func.func private @printMemrefI32(tensor<*xi32>)
