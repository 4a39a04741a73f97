// One-shot bufferization refuses a loop that does not yield the buffer that it carries.
// RUN: kerf-opt %s --kerf-simplify | mlir-opt --one-shot-bufferize=bufferize-function-boundaries | FileCheck %s

// The carried type becomes static, so the extract and the insert each see a cast of their own.
// CHECK-LABEL: func @tile_updated_in_both_branches
// CHECK:         scf.for
// CHECK-NOT:       memref.alloc
// CHECK:         return
func.func @tile_updated_in_both_branches(%flag: i1, %x: f32, %y: f32, %n: index) -> tensor<?x?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %init = tensor.empty(%c3, %c1) : tensor<?x?xf32>
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%acc = %init) -> tensor<?x?xf32> {
    %tile = tensor.extract_slice %acc[%i, 0] [2, %c1] [1, 1] : tensor<?x?xf32> to tensor<2x?xf32>
    %new = scf.if %flag -> tensor<2x?xf32> {
      %a = tensor.insert %x into %tile[%c1, %c0] : tensor<2x?xf32>
      scf.yield %a : tensor<2x?xf32>
    } else {
      %b = tensor.insert %y into %tile[%c1, %c0] : tensor<2x?xf32>
      scf.yield %b : tensor<2x?xf32>
    }
    %back = tensor.insert_slice %new into %acc[%i, 0] [2, %c1] [1, 1] : tensor<2x?xf32> into tensor<?x?xf32>
    scf.yield %back : tensor<?x?xf32>
  }
  return %r : tensor<?x?xf32>
}

// The insert covers its destination, and reaches the yield only through the while loop.
// CHECK-LABEL: func @whole_insert_before_while
func.func @whole_insert_before_while(%t: tensor<8xi32>, %n: index) -> tensor<8xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%acc = %t) -> tensor<8xi32> {
    %old = tensor.extract_slice %acc[0] [8] [1] : tensor<8xi32> to tensor<8xi32>
    %same = scf.for %j = %c0 to %n step %c1 iter_args(%inner = %old) -> tensor<8xi32> {
      scf.yield %inner : tensor<8xi32>
    }
    %back = tensor.insert_slice %same into %acc[0] [8] [1] : tensor<8xi32> into tensor<8xi32>
    %w:2 = scf.while (%v = %back, %k = %c0) : (tensor<8xi32>, index) -> (tensor<8xi32>, index) {
      %more = arith.cmpi slt, %k, %n : index
      scf.condition(%more) %v, %k : tensor<8xi32>, index
    } do {
    ^bb0(%v: tensor<8xi32>, %k: index):
      %x = tensor.extract %old[%i] : tensor<8xi32>
      %next = tensor.insert %x into %v[%k] : tensor<8xi32>
      %k1 = arith.addi %k, %c1 : index
      scf.yield %next, %k1 : tensor<8xi32>, index
    }
    scf.yield %w#0 : tensor<8xi32>
  }
  return %r : tensor<8xi32>
}
