// A strided insert becomes a contiguous vector write.

// RUN: cat %s | %execute | FileCheck %s
// RUN: kerf-opt %s --kerf-canonicalize | %execute | FileCheck %s
// CHECK: sizes = [6]
// CHECK-NEXT: [0, 1, 0, 2, 0, 3]

// RUN: %if mlir-21 || mlir-22 %{ mlir-opt %s %script=vectorize_inserts | %execute | FileCheck %s --check-prefix=WRONG %}
// WRONG: sizes = [6]
// WRONG-NEXT: [0, 1, 2, 3, 0, 0]

func.func @odd_positions(%x: tensor<3xi32>, %d: tensor<6xi32>) -> tensor<6xi32> {
  %r = tensor.insert_slice %x into %d[1] [3] [2] : tensor<3xi32> into tensor<6xi32>
  return %r : tensor<6xi32>
}

func.func @main() {
  %x = arith.constant dense<[1, 2, 3]> : tensor<3xi32>
  %d = arith.constant dense<0> : tensor<6xi32>
  %r = call @odd_positions(%x, %d) : (tensor<3xi32>, tensor<6xi32>) -> tensor<6xi32>
  %any = tensor.cast %r : tensor<6xi32> to tensor<*xi32>
  call @printMemrefI32(%any) : (tensor<*xi32>) -> ()
  return
}

func.func private @printMemrefI32(tensor<*xi32>)
