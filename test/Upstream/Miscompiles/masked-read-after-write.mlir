// A read inside vector.mask is folded to the vector that was written, without its padding.

// RUN: cat %s | %execute | FileCheck %s
// RUN: kerf-opt %s --kerf-canonicalize | %execute | FileCheck %s
// CHECK: ( 1, 1, -1, -1 )

// RUN: %if mlir-21 || mlir-22 %{ mlir-opt %s --canonicalize | %execute | FileCheck %s --check-prefix=WRONG %}
// WRONG: ( 1, 1, 1, 1 )

func.func @read_some(%v: vector<4xi32>, %d: tensor<4xi32>, %mask: vector<4xi1>) -> vector<4xi32> {
  %c0 = arith.constant 0 : index
  %pad = arith.constant -1 : i32
  %t = vector.transfer_write %v, %d[%c0] {in_bounds = [true]} : vector<4xi32>, tensor<4xi32>
  %r = vector.mask %mask {
    vector.transfer_read %t[%c0], %pad {in_bounds = [true]} : tensor<4xi32>, vector<4xi32>
  } : vector<4xi1> -> vector<4xi32>
  return %r : vector<4xi32>
}

func.func @main() {
  %v = arith.constant dense<1> : vector<4xi32>
  %d = arith.constant dense<0> : tensor<4xi32>
  %mask = arith.constant dense<[true, true, false, false]> : vector<4xi1>
  %r = call @read_some(%v, %d, %mask) : (vector<4xi32>, tensor<4xi32>, vector<4xi1>) -> vector<4xi32>
  vector.print %r : vector<4xi32>
  return
}
