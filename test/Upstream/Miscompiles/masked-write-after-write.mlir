// A write inside vector.mask is taken to hide all of the write before it.

// RUN: cat %s | %execute | FileCheck %s
// RUN: kerf-opt %s --kerf-canonicalize | %execute | FileCheck %s
// CHECK: sizes = [4]
// CHECK-NEXT: [2, 2, 1, 1]

// RUN: %if mlir-21 || mlir-22 %{ mlir-opt %s --canonicalize | %execute | FileCheck %s --check-prefix=WRONG %}
// WRONG: sizes = [4]
// WRONG-NEXT: [2, 2, 0, 0]

func.func @overwrite_some(%v: vector<4xi32>, %w: vector<4xi32>, %d: tensor<4xi32>, %mask: vector<4xi1>) -> tensor<4xi32> {
  %c0 = arith.constant 0 : index
  %t = vector.transfer_write %v, %d[%c0] {in_bounds = [true]} : vector<4xi32>, tensor<4xi32>
  %r = vector.mask %mask {
    vector.transfer_write %w, %t[%c0] {in_bounds = [true]} : vector<4xi32>, tensor<4xi32>
  } : vector<4xi1> -> tensor<4xi32>
  return %r : tensor<4xi32>
}

func.func @main() {
  %v = arith.constant dense<1> : vector<4xi32>
  %w = arith.constant dense<2> : vector<4xi32>
  %d = arith.constant dense<0> : tensor<4xi32>
  %mask = arith.constant dense<[true, true, false, false]> : vector<4xi1>
  %r = call @overwrite_some(%v, %w, %d, %mask) : (vector<4xi32>, vector<4xi32>, tensor<4xi32>, vector<4xi1>) -> tensor<4xi32>
  %any = tensor.cast %r : tensor<4xi32> to tensor<*xi32>
  call @printMemrefI32(%any) : (tensor<*xi32>) -> ()
  return
}

func.func private @printMemrefI32(tensor<*xi32>)
