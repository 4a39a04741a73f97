// The update is hoisted, though the second inner loop must see it on each trip.

// RUN: cat %s | %execute | FileCheck %s
// RUN: kerf-opt %s --kerf-canonicalize | %execute | FileCheck %s
// CHECK: sizes = [4]
// CHECK-NEXT: [4, 8, 3, 4]

// RUN: %if mlir-21 || mlir-22 %{ mlir-opt %s --loop-invariant-subset-hoisting | %execute | FileCheck %s --check-prefix=WRONG %}
// WRONG: sizes = [4]
// WRONG-NEXT: [1, 2, 3, 4]

func.func @two_inner_loops(%x: tensor<4xi32>, %trips: index) -> tensor<4xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r:2 = scf.for %i = %c0 to %trips step %c1 iter_args(%t = %x, %copy = %x) -> (tensor<4xi32>, tensor<4xi32>) {
    %head = tensor.extract_slice %t[0] [2] [1] : tensor<4xi32> to tensor<2xi32>
    %twice = arith.addi %head, %head : tensor<2xi32>
    %w = tensor.insert_slice %twice into %t[0] [2] [1] : tensor<2xi32> into tensor<4xi32>
    %a = scf.for %j = %c0 to %trips step %c1 iter_args(%u = %w) -> (tensor<4xi32>) {
      scf.yield %u : tensor<4xi32>
    }
    %b = scf.for %k = %c0 to %trips step %c1 iter_args(%v = %w) -> (tensor<4xi32>) {
      scf.yield %v : tensor<4xi32>
    }
    scf.yield %a, %b : tensor<4xi32>, tensor<4xi32>
  }
  return %r#1 : tensor<4xi32>
}

func.func @main() {
  %x = arith.constant dense<[1, 2, 3, 4]> : tensor<4xi32>
  %trips = arith.constant 2 : index
  %r = call @two_inner_loops(%x, %trips) : (tensor<4xi32>, index) -> tensor<4xi32>
  %any = tensor.cast %r : tensor<4xi32> to tensor<*xi32>
  call @printMemrefI32(%any) : (tensor<*xi32>) -> ()
  return
}

func.func private @printMemrefI32(tensor<*xi32>)
