// If the loop yielded %fresh itself, upstream's bufferization would let the next trip add to it.

// RUN: kerf-opt %s --kerf-simplify | %execute | FileCheck %s
// RUN: kerf-opt %s --kerf-simplify=goal=ops | %execute | FileCheck %s
// RUN: kerf-opt %s --kerf-canonicalize | %execute | FileCheck %s
// CHECK: {{^}}2{{$}}
// CHECK-NEXT: {{^}}2{{$}}

func.func @restart(%t: tensor<2xi32>, %fresh: tensor<2xi32>, %trips: index) -> tensor<2xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r:2 = scf.while (%i = %c0, %u = %t) : (index, tensor<2xi32>) -> (index, tensor<2xi32>) {
    %twice = linalg.add ins(%u, %u : tensor<2xi32>, tensor<2xi32>) outs(%u : tensor<2xi32>) -> tensor<2xi32>
    %more = arith.cmpi slt, %i, %trips : index
    scf.condition(%more) %i, %twice : index, tensor<2xi32>
  } do {
  ^bb0(%i: index, %u: tensor<2xi32>):
    %reset = tensor.insert_slice %fresh into %u[0] [2] [1] : tensor<2xi32> into tensor<2xi32>
    %next = arith.addi %i, %c1 : index
    scf.yield %next, %reset : index, tensor<2xi32>
  }
  return %r#1 : tensor<2xi32>
}

func.func @restart_from_pad(%t: tensor<2xi32>, %fresh: tensor<2xi32>, %trips: index) -> tensor<2xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0 : i32
  %r:2 = scf.while (%i = %c0, %u = %t) : (index, tensor<2xi32>) -> (index, tensor<2xi32>) {
    %twice = linalg.add ins(%u, %u : tensor<2xi32>, tensor<2xi32>) outs(%u : tensor<2xi32>) -> tensor<2xi32>
    %more = arith.cmpi slt, %i, %trips : index
    scf.condition(%more) %i, %twice : index, tensor<2xi32>
  } do {
  ^bb0(%i: index, %u: tensor<2xi32>):
    %reset = tensor.pad %fresh low[0] high[0] {
    ^bb0(%j: index):
      tensor.yield %zero : i32
    } : tensor<2xi32> to tensor<2xi32>
    %next = arith.addi %i, %c1 : index
    scf.yield %next, %reset : index, tensor<2xi32>
  }
  return %r#1 : tensor<2xi32>
}

func.func @main() {
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  %ones = arith.constant dense<1> : tensor<2xi32>
  %a = call @restart(%ones, %ones, %c3) : (tensor<2xi32>, tensor<2xi32>, index) -> tensor<2xi32>
  %x = tensor.extract %a[%c0] : tensor<2xi32>
  vector.print %x : i32
  %b = call @restart_from_pad(%ones, %ones, %c3) : (tensor<2xi32>, tensor<2xi32>, index) -> tensor<2xi32>
  %y = tensor.extract %b[%c0] : tensor<2xi32>
  vector.print %y : i32
  return
}
