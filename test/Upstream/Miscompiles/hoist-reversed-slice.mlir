// A reversed slice is taken to be disjoint from one that it overlaps, and both are hoisted.

// RUN: cat %s | %execute | FileCheck %s
// RUN: kerf-opt %s --kerf-canonicalize | %execute | FileCheck %s
// CHECK: sizes = [4]
// CHECK-NEXT: [4, 16, 4, 4]

// RUN: %if mlir-21 || mlir-22 %{ mlir-opt %s --loop-invariant-subset-hoisting | %execute | FileCheck %s --check-prefix=WRONG %}
// WRONG: sizes = [4]
// WRONG-NEXT: [4, 4, 4, 4]

func.func @overlapping(%x: tensor<4xi32>, %trips: index) -> tensor<4xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c0 to %trips step %c1 iter_args(%t = %x) -> tensor<4xi32> {
    %a = tensor.extract_slice %t[3] [3] [-1] : tensor<4xi32> to tensor<3xi32>
    %a2 = arith.addi %a, %a : tensor<3xi32>
    %u = tensor.insert_slice %a2 into %t[3] [3] [-1] : tensor<3xi32> into tensor<4xi32>
    %b = tensor.extract_slice %u[0] [2] [1] : tensor<4xi32> to tensor<2xi32>
    %b2 = arith.addi %b, %b : tensor<2xi32>
    %w = tensor.insert_slice %b2 into %u[0] [2] [1] : tensor<2xi32> into tensor<4xi32>
    scf.yield %w : tensor<4xi32>
  }
  return %r : tensor<4xi32>
}

func.func @main() {
  %x = arith.constant dense<1> : tensor<4xi32>
  %trips = arith.constant 2 : index
  %r = call @overlapping(%x, %trips) : (tensor<4xi32>, index) -> tensor<4xi32>
  %any = tensor.cast %r : tensor<4xi32> to tensor<*xi32>
  call @printMemrefI32(%any) : (tensor<*xi32>) -> ()
  return
}

func.func private @printMemrefI32(tensor<*xi32>)
