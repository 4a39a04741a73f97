// If the callee or the loop handed on the constant itself, upstream's bufferization would store
// into it.

// RUN: kerf-opt %s --kerf-simplify | %execute | FileCheck %s
// RUN: kerf-opt %s --kerf-simplify=goal=ops | %execute | FileCheck %s
// CHECK: {{^}}2{{$}}
// CHECK-NEXT: {{^}}4{{$}}

func.func private @reset(%t: tensor<2xi32>) -> tensor<2xi32> {
  %start = arith.constant dense<[1, 2]> : tensor<2xi32>
  %zero = arith.constant 0 : i32
  %r = tensor.pad %start low[0] high[0] {
  ^bb0(%j: index):
    tensor.yield %zero : i32
  } : tensor<2xi32> to tensor<2xi32>
  return %r : tensor<2xi32>
}

func.func @reset_in_loop(%t: tensor<2xi32>, %trips: index) -> tensor<2xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c0 to %trips step %c1 iter_args(%u = %t) -> tensor<2xi32> {
    %start = arith.constant dense<[1, 2]> : tensor<2xi32>
    %w = tensor.insert_slice %start into %u[0] [2] [1] : tensor<2xi32> into tensor<2xi32>
    scf.yield %w : tensor<2xi32>
  }
  %twice = linalg.add ins(%r, %r : tensor<2xi32>, tensor<2xi32>) outs(%r : tensor<2xi32>) -> tensor<2xi32>
  return %twice : tensor<2xi32>
}

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %e = tensor.empty() : tensor<2xi32>
  %a = call @reset(%e) : (tensor<2xi32>) -> tensor<2xi32>
  %twice = linalg.add ins(%a, %a : tensor<2xi32>, tensor<2xi32>) outs(%a : tensor<2xi32>) -> tensor<2xi32>
  %b = call @reset_in_loop(%e, %c1) : (tensor<2xi32>, index) -> tensor<2xi32>
  %x = tensor.extract %twice[%c0] : tensor<2xi32>
  vector.print %x : i32
  %y = tensor.extract %b[%c1] : tensor<2xi32>
  vector.print %y : i32
  return
}
