// The carried tensor loses one element a trip, but is given the type of its initial value.

// RUN: cat %s | %execute | FileCheck %s
// RUN: kerf-opt %s --kerf-canonicalize | %execute | FileCheck %s
// CHECK: {{^}}4{{$}}

// RUN: %if mlir-21 || mlir-22 %{ mlir-opt %s --canonicalize | %execute | FileCheck %s --check-prefix=WRONG %}
// WRONG: {{^}}6{{$}}

func.func @shrinking_carry(%x: tensor<6xi32>, %trips: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %start = tensor.cast %x : tensor<6xi32> to tensor<?xi32>
  %end = scf.for %i = %c0 to %trips step %c1 iter_args(%cur = %start) -> (tensor<?xi32>) {
    %n = tensor.dim %cur, %c0 : tensor<?xi32>
    %m = arith.subi %n, %c1 : index
    %rest = tensor.extract_slice %cur[0] [%m] [1] : tensor<?xi32> to tensor<?xi32>
    scf.yield %rest : tensor<?xi32>
  }
  %size = tensor.dim %end, %c0 : tensor<?xi32>
  return %size : index
}

func.func @main() {
  %x = arith.constant dense<0> : tensor<6xi32>
  %trips = arith.constant 2 : index
  %r = call @shrinking_carry(%x, %trips) : (tensor<6xi32>, index) -> index
  vector.print %r : index
  return
}
