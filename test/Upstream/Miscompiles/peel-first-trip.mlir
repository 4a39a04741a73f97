// The peeled first trip runs, though the loop has none.

// RUN: cat %s | %execute | FileCheck %s
// RUN: kerf-opt %s --kerf-canonicalize | %execute | FileCheck %s
// CHECK: sizes = [2]
// CHECK-NEXT: [0, 0]

// RUN: %if mlir-21 || mlir-22 %{ mlir-opt %s --scf-for-loop-peeling=peel-front | %execute | FileCheck %s --check-prefix=WRONG %}
// WRONG: sizes = [2]
// WRONG-NEXT: [1, 0]

func.func @mark(%d: tensor<2xi32>, %from: index, %to: index) -> tensor<2xi32> {
  %c2 = arith.constant 2 : index
  %one = arith.constant dense<1> : tensor<1xi32>
  %r = scf.for %i = %from to %to step %c2 iter_args(%t = %d) -> tensor<2xi32> {
    %w = tensor.insert_slice %one into %t[0] [1] [1] : tensor<1xi32> into tensor<2xi32>
    scf.yield %w : tensor<2xi32>
  }
  return %r : tensor<2xi32>
}

func.func @main() {
  %d = arith.constant dense<0> : tensor<2xi32>
  %from = arith.constant 0 : index
  %to = arith.constant 0 : index
  %r = call @mark(%d, %from, %to) : (tensor<2xi32>, index, index) -> tensor<2xi32>
  %any = tensor.cast %r : tensor<2xi32> to tensor<*xi32>
  call @printMemrefI32(%any) : (tensor<*xi32>) -> ()
  return
}

func.func private @printMemrefI32(tensor<*xi32>)
