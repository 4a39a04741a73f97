// An insert that covers its destination backwards is taken for a cast.

// RUN: cat %s | %execute | FileCheck %s
// RUN: kerf-opt %s --kerf-canonicalize | %execute | FileCheck %s
// CHECK: sizes = [2]
// CHECK-NEXT: [4, 3]

// RUN: %if mlir-21 || mlir-22 %{ mlir-opt %s %script=drop_rank_expansion | %execute | FileCheck %s --check-prefix=WRONG %}
// WRONG: sizes = [2]
// WRONG-NEXT: [1, 2]

func.func @reverse_then_head(%x: tensor<4xi32>, %d: tensor<1x4xi32>) -> tensor<2xi32> {
  %w = tensor.insert_slice %x into %d[0, 3] [1, 4] [1, -1] : tensor<4xi32> into tensor<1x4xi32>
  %r = tensor.extract_slice %w[0, 0] [1, 2] [1, 1] : tensor<1x4xi32> to tensor<2xi32>
  return %r : tensor<2xi32>
}

func.func @main() {
  %x = arith.constant dense<[1, 2, 3, 4]> : tensor<4xi32>
  %d = arith.constant dense<0> : tensor<1x4xi32>
  %r = call @reverse_then_head(%x, %d) : (tensor<4xi32>, tensor<1x4xi32>) -> tensor<2xi32>
  %any = tensor.cast %r : tensor<2xi32> to tensor<*xi32>
  call @printMemrefI32(%any) : (tensor<*xi32>) -> ()
  return
}

func.func private @printMemrefI32(tensor<*xi32>)
