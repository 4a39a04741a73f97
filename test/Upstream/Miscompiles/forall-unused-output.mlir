// The first output is unused, so the insert that only reads it is erased.

// RUN: cat %s | %execute | FileCheck %s
// RUN: kerf-opt %s --kerf-canonicalize | %execute | FileCheck %s
// CHECK: sizes = [4]
// CHECK-NEXT: [1, 2, 1, 2]

// RUN: %if mlir-22 %{ mlir-opt %s --canonicalize | %execute | FileCheck %s --check-prefix=WRONG %}
// WRONG: sizes = [4]
// WRONG-NEXT: [0, 0, 0, 0]

func.func @repeat(%x: tensor<2xi32>, %d: tensor<4xi32>) -> tensor<4xi32> {
  %r:2 = scf.forall (%i) = (0) to (4) step (2) shared_outs(%s = %x, %t = %d) -> (tensor<2xi32>, tensor<4xi32>) {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %s into %t[%i] [2] [1] : tensor<2xi32> into tensor<4xi32>
    }
  }
  return %r#1 : tensor<4xi32>
}

func.func @main() {
  %x = arith.constant dense<[1, 2]> : tensor<2xi32>
  %d = arith.constant dense<0> : tensor<4xi32>
  %r = call @repeat(%x, %d) : (tensor<2xi32>, tensor<4xi32>) -> tensor<4xi32>
  %any = tensor.cast %r : tensor<4xi32> to tensor<*xi32>
  call @printMemrefI32(%any) : (tensor<*xi32>) -> ()
  return
}

func.func private @printMemrefI32(tensor<*xi32>)
