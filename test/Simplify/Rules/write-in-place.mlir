// RUN: kerf-opt %s --kerf-simplify --mlir-print-local-scope | FileCheck %s --check-prefixes=CHECK,TRAFFIC
// RUN: kerf-opt %s --kerf-simplify=goal=ops --mlir-print-local-scope | FileCheck %s --check-prefixes=CHECK,OPS

// CHECK-LABEL: func @row(
// CHECK-SAME: %[[X:.*]]: tensor<4xf32>, %[[T:.*]]: tensor<8x4xf32>, %[[I:.*]]: index) ->
// TRAFFIC-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[T]][%[[I]], 0] [1, 4] [1, 1] : tensor<8x4xf32> to tensor<4xf32>
// TRAFFIC-NEXT: %[[EXP:.*]] = linalg.exp ins(%[[X]] : tensor<4xf32>) outs(%[[EXTRACT]] : tensor<4xf32>) -> tensor<4xf32>
// TRAFFIC-NEXT: %[[INSERT:.*]] = tensor.insert_slice %[[EXP]] into %[[T]][%[[I]], 0] [1, 4] [1, 1] : tensor<4xf32> into tensor<8x4xf32>
// TRAFFIC-NEXT: return %[[INSERT]]
// OPS-NEXT: %[[EMPTY:.*]] = tensor.empty()
// OPS-NEXT: %[[EXP:.*]] = linalg.exp ins(%[[X]] : {{.*}}) outs(%[[EMPTY]] : {{.*}})
// OPS-NEXT: %[[INSERT:.*]] = tensor.insert_slice %[[EXP]] into %[[T]][%[[I]], 0] [1, 4] [1, 1]
// OPS-NEXT: return %[[INSERT]]
func.func @row(%x: tensor<4xf32>, %t: tensor<8x4xf32>, %i: index) -> tensor<8x4xf32> {
  %empty = tensor.empty() : tensor<4xf32>
  %y = linalg.exp ins(%x : tensor<4xf32>) outs(%empty : tensor<4xf32>) -> tensor<4xf32>
  %r = tensor.insert_slice %y into %t[%i, 0] [1, 4] [1, 1] : tensor<4xf32> into tensor<8x4xf32>
  return %r : tensor<8x4xf32>
}

// CHECK-LABEL: func @symbolic_and_strided(
// CHECK-SAME: %[[T:.*]]: tensor<?xf32>, %[[V:.*]]: f32, %[[I:.*]]: index, %[[N:.*]]: index) ->
// TRAFFIC-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[T]][%[[I]]] [%[[N]]] [2] : tensor<?xf32> to tensor<?xf32>
// TRAFFIC-NEXT: %[[FILL:.*]] = linalg.fill ins(%[[V]] : f32) outs(%[[EXTRACT]] : tensor<?xf32>) -> tensor<?xf32>
// TRAFFIC-NEXT: %[[INSERT:.*]] = tensor.insert_slice %[[FILL]] into %[[T]][%[[I]]] [%[[N]]] [2] : tensor<?xf32> into tensor<?xf32>
// TRAFFIC-NEXT: return %[[INSERT]]
// OPS-NEXT: %[[EMPTY:.*]] = tensor.empty(%[[N]])
// OPS-NEXT: %[[FILL:.*]] = linalg.fill ins(%[[V]] : {{.*}}) outs(%[[EMPTY]] : {{.*}})
// OPS-NEXT: %[[INSERT:.*]] = tensor.insert_slice %[[FILL]] into %[[T]][%[[I]]] [%[[N]]] [2]
// OPS-NEXT: return %[[INSERT]]
func.func @symbolic_and_strided(%t: tensor<?xf32>, %v: f32, %i: index, %n: index) -> tensor<?xf32> {
  %empty = tensor.empty(%n) : tensor<?xf32>
  %y = linalg.fill ins(%v : f32) outs(%empty : tensor<?xf32>) -> tensor<?xf32>
  %r = tensor.insert_slice %y into %t[%i] [%n] [2] : tensor<?xf32> into tensor<?xf32>
  return %r : tensor<?xf32>
}

// CHECK-LABEL: func @fill_then_matmul(
// CHECK-SAME: %[[A:.*]]: tensor<4x8xf32>, %[[B:.*]]: tensor<8x4xf32>, %[[T:.*]]: tensor<16x16xf32>, %[[I:.*]]: index) ->
// TRAFFIC-NEXT: %[[CST:.*]] = arith.constant 0.000000e+00 : f32
// TRAFFIC-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[T]][%[[I]], 0] [4, 4] [1, 1] : tensor<16x16xf32> to tensor<4x4xf32>
// TRAFFIC-NEXT: %[[FILL:.*]] = linalg.fill ins(%[[CST]] : f32) outs(%[[EXTRACT]] : tensor<4x4xf32>) -> tensor<4x4xf32>
// TRAFFIC-NEXT: %[[MATMUL:.*]] = linalg.matmul ins(%[[A]], %[[B]] : tensor<4x8xf32>, tensor<8x4xf32>) outs(%[[FILL]] : tensor<4x4xf32>) -> tensor<4x4xf32>
// TRAFFIC-NEXT: %[[INSERT:.*]] = tensor.insert_slice %[[MATMUL]] into %[[T]][%[[I]], 0] [4, 4] [1, 1] : tensor<4x4xf32> into tensor<16x16xf32>
// TRAFFIC-NEXT: return %[[INSERT]]
// OPS-NEXT: %[[CST:.*]] = arith.constant 0.000000e+00 : f32
// OPS-NEXT: %[[EMPTY:.*]] = tensor.empty()
// OPS-NEXT: %[[FILL:.*]] = linalg.fill ins(%[[CST]] : {{.*}}) outs(%[[EMPTY]] : {{.*}})
// OPS-NEXT: %[[MATMUL:.*]] = linalg.matmul ins(%[[A]], %[[B]] : {{.*}}) outs(%[[FILL]] : {{.*}})
// OPS-NEXT: %[[INSERT:.*]] = tensor.insert_slice %[[MATMUL]] into %[[T]][%[[I]], 0] [4, 4] [1, 1]
// OPS-NEXT: return %[[INSERT]]
func.func @fill_then_matmul(%a: tensor<4x8xf32>, %b: tensor<8x4xf32>, %t: tensor<16x16xf32>, %i: index)
    -> tensor<16x16xf32> {
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : tensor<4x4xf32>
  %z = linalg.fill ins(%zero : f32) outs(%empty : tensor<4x4xf32>) -> tensor<4x4xf32>
  %y = linalg.matmul ins(%a, %b : tensor<4x8xf32>, tensor<8x4xf32>) outs(%z : tensor<4x4xf32>) -> tensor<4x4xf32>
  %r = tensor.insert_slice %y into %t[%i, 0] [4, 4] [1, 1] : tensor<4x4xf32> into tensor<16x16xf32>
  return %r : tensor<16x16xf32>
}

// CHECK-LABEL: func @parallel(
// CHECK-SAME: %[[X:.*]]: tensor<4xf32>, %[[T:.*]]: tensor<8x4xf32>) ->
// TRAFFIC-NEXT: %[[FORALL:.*]] = scf.forall (%[[IV:.*]]) in (8) shared_outs(%[[CARRIED:.*]] = %[[T]]) -> (tensor<8x4xf32>) {
// TRAFFIC-NEXT:   %[[EXTRACT:.*]] = tensor.extract_slice %[[CARRIED]][%[[IV]], 0] [1, 4] [1, 1] : tensor<8x4xf32> to tensor<4xf32>
// TRAFFIC-NEXT:   %[[EXP:.*]] = linalg.exp ins(%[[X]] : tensor<4xf32>) outs(%[[EXTRACT]] : tensor<4xf32>) -> tensor<4xf32>
// TRAFFIC-NEXT:   scf.forall.in_parallel {
// TRAFFIC-NEXT:     tensor.parallel_insert_slice %[[EXP]] into %[[CARRIED]][%[[IV]], 0] [1, 4] [1, 1] : tensor<4xf32> into tensor<8x4xf32>
// TRAFFIC-NEXT:   }
// TRAFFIC-NEXT: }
// TRAFFIC-NEXT: return %[[FORALL]]
// OPS-NEXT: %[[FORALL:.*]] = scf.forall (%[[IV:.*]]) in (8) shared_outs(%[[CARRIED:.*]] = %[[T]]) -> (tensor<8x4xf32>) {
// OPS-NEXT:   %[[EMPTY:.*]] = tensor.empty()
// OPS-NEXT:   %[[EXP:.*]] = linalg.exp ins(%[[X]] : {{.*}}) outs(%[[EMPTY]] : {{.*}})
// OPS-NEXT:   scf.forall.in_parallel {
// OPS-NEXT:     tensor.parallel_insert_slice %[[EXP]] into %[[CARRIED]][%[[IV]], 0] [1, 4] [1, 1]
// OPS-NEXT:   }
// OPS-NEXT: }
// OPS-NEXT: return %[[FORALL]]
func.func @parallel(%x: tensor<4xf32>, %t: tensor<8x4xf32>) -> tensor<8x4xf32> {
  %r = scf.forall (%i) in (8) shared_outs(%o = %t) -> (tensor<8x4xf32>) {
    %empty = tensor.empty() : tensor<4xf32>
    %y = linalg.exp ins(%x : tensor<4xf32>) outs(%empty : tensor<4xf32>) -> tensor<4xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %y into %o[%i, 0] [1, 4] [1, 1] : tensor<4xf32> into tensor<8x4xf32>
    }
  }
  return %r : tensor<8x4xf32>
}

// CHECK-LABEL: func @update_of_the_same_slice(
// CHECK-SAME: %[[T:.*]]: tensor<16xf32>, %[[I:.*]]: index) ->
// TRAFFIC-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[T]][%[[I]]] [4] [1] : tensor<16xf32> to tensor<4xf32>
// TRAFFIC-NEXT: %[[EXP:.*]] = linalg.exp ins(%[[EXTRACT]] : tensor<4xf32>) outs(%[[EXTRACT]] : tensor<4xf32>) -> tensor<4xf32>
// TRAFFIC-NEXT: %[[INSERT:.*]] = tensor.insert_slice %[[EXP]] into %[[T]][%[[I]]] [4] [1] : tensor<4xf32> into tensor<16xf32>
// TRAFFIC-NEXT: return %[[INSERT]]
// OPS-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[T]][%[[I]]] [4] [1]
// OPS-NEXT: %[[EMPTY:.*]] = tensor.empty()
// OPS-NEXT: %[[EXP:.*]] = linalg.exp ins(%[[EXTRACT]] : {{.*}}) outs(%[[EMPTY]] : {{.*}})
// OPS-NEXT: %[[INSERT:.*]] = tensor.insert_slice %[[EXP]] into %[[T]][%[[I]]] [4] [1]
// OPS-NEXT: return %[[INSERT]]
func.func @update_of_the_same_slice(%t: tensor<16xf32>, %i: index) -> tensor<16xf32> {
  %x = tensor.extract_slice %t[%i] [4] [1] : tensor<16xf32> to tensor<4xf32>
  %empty = tensor.empty() : tensor<4xf32>
  %y = linalg.exp ins(%x : tensor<4xf32>) outs(%empty : tensor<4xf32>) -> tensor<4xf32>
  %r = tensor.insert_slice %y into %t[%i] [4] [1] : tensor<4xf32> into tensor<16xf32>
  return %r : tensor<16xf32>
}

// CHECK-LABEL: func @encoded(
// CHECK-SAME: %[[X:.*]]: tensor<4xf32, "a">, %[[T:.*]]: tensor<16xf32, "a">, %[[I:.*]]: index) ->
// TRAFFIC-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[T]][%[[I]]] [4] [1] : tensor<16xf32, "a"> to tensor<4xf32, "a">
// TRAFFIC-NEXT: %[[EXP:.*]] = linalg.exp ins(%[[X]] : tensor<4xf32, "a">) outs(%[[EXTRACT]] : tensor<4xf32, "a">) -> tensor<4xf32, "a">
// TRAFFIC-NEXT: %[[INSERT:.*]] = tensor.insert_slice %[[EXP]] into %[[T]][%[[I]]] [4] [1] : tensor<4xf32, "a"> into tensor<16xf32, "a">
// TRAFFIC-NEXT: return %[[INSERT]]
// OPS-NEXT: %[[EMPTY:.*]] = tensor.empty()
// OPS-NEXT: %[[EXP:.*]] = linalg.exp ins(%[[X]] : {{.*}}) outs(%[[EMPTY]] : {{.*}})
// OPS-NEXT: %[[INSERT:.*]] = tensor.insert_slice %[[EXP]] into %[[T]][%[[I]]] [4] [1]
// OPS-NEXT: return %[[INSERT]]
func.func @encoded(%x: tensor<4xf32, "a">, %t: tensor<16xf32, "a">, %i: index) -> tensor<16xf32, "a"> {
  %empty = tensor.empty() : tensor<4xf32, "a">
  %y = linalg.exp ins(%x : tensor<4xf32, "a">) outs(%empty : tensor<4xf32, "a">) -> tensor<4xf32, "a">
  %r = tensor.insert_slice %y into %t[%i] [4] [1] : tensor<4xf32, "a"> into tensor<16xf32, "a">
  return %r : tensor<16xf32, "a">
}

// CHECK-LABEL: func @keep_other_encoding(
// CHECK-SAME: %[[X:.*]]: tensor<4xf32, "a">, %[[T:.*]]: tensor<16xf32, "b">, %[[I:.*]]: index) ->
// CHECK-NEXT: %[[EMPTY:.*]] = tensor.empty()
// CHECK-NEXT: %[[EXP:.*]] = linalg.exp ins(%[[X]] : {{.*}}) outs(%[[EMPTY]] : {{.*}})
// CHECK-NEXT: %[[INSERT:.*]] = tensor.insert_slice %[[EXP]] into %[[T]][%[[I]]] [4] [1]
// CHECK-NEXT: return %[[INSERT]]
func.func @keep_other_encoding(%x: tensor<4xf32, "a">, %t: tensor<16xf32, "b">, %i: index) -> tensor<16xf32, "b"> {
  %empty = tensor.empty() : tensor<4xf32, "a">
  %y = linalg.exp ins(%x : tensor<4xf32, "a">) outs(%empty : tensor<4xf32, "a">) -> tensor<4xf32, "a">
  %r = tensor.insert_slice %y into %t[%i] [4] [1] : tensor<4xf32, "a"> into tensor<16xf32, "b">
  return %r : tensor<16xf32, "b">
}

// CHECK-LABEL: func @keep_init_that_is_read(
// CHECK-SAME: %[[A:.*]]: tensor<4x8xf32>, %[[B:.*]]: tensor<8x4xf32>, %[[C:.*]]: tensor<4x4xf32>, %[[T:.*]]: tensor<16x16xf32>) ->
// CHECK-NEXT: %[[MATMUL:.*]] = linalg.matmul ins(%[[A]], %[[B]] : {{.*}}) outs(%[[C]] : {{.*}})
// CHECK-NEXT: %[[INSERT:.*]] = tensor.insert_slice %[[MATMUL]] into %[[T]][0, 0] [4, 4] [1, 1]
// CHECK-NEXT: return %[[INSERT]]
func.func @keep_init_that_is_read(%a: tensor<4x8xf32>, %b: tensor<8x4xf32>, %c: tensor<4x4xf32>, %t: tensor<16x16xf32>)
    -> tensor<16x16xf32> {
  %y = linalg.matmul ins(%a, %b : tensor<4x8xf32>, tensor<8x4xf32>) outs(%c : tensor<4x4xf32>) -> tensor<4x4xf32>
  %r = tensor.insert_slice %y into %t[0, 0] [4, 4] [1, 1] : tensor<4x4xf32> into tensor<16x16xf32>
  return %r : tensor<16x16xf32>
}

// CHECK-LABEL: func @keep_other_use(
// CHECK-SAME: %[[X:.*]]: tensor<4xf32>, %[[T:.*]]: tensor<16xf32>) ->
// CHECK-NEXT: %[[EMPTY:.*]] = tensor.empty()
// CHECK-NEXT: %[[EXP:.*]] = linalg.exp ins(%[[X]] : {{.*}}) outs(%[[EMPTY]] : {{.*}})
// CHECK-NEXT: %[[INSERT:.*]] = tensor.insert_slice %[[EXP]] into %[[T]][0] [4] [1]
// CHECK-NEXT: return %[[INSERT]], %[[EXP]]
func.func @keep_other_use(%x: tensor<4xf32>, %t: tensor<16xf32>) -> (tensor<16xf32>, tensor<4xf32>) {
  %empty = tensor.empty() : tensor<4xf32>
  %y = linalg.exp ins(%x : tensor<4xf32>) outs(%empty : tensor<4xf32>) -> tensor<4xf32>
  %r = tensor.insert_slice %y into %t[0] [4] [1] : tensor<4xf32> into tensor<16xf32>
  return %r, %y : tensor<16xf32>, tensor<4xf32>
}

// Writing in place would need a copy of the input.
// CHECK-LABEL: func @keep_input_that_overlaps(
// CHECK-SAME: %[[T:.*]]: tensor<16xf32>) ->
// CHECK-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[T]][2] [4] [1]
// CHECK-NEXT: %[[EMPTY:.*]] = tensor.empty()
// CHECK-NEXT: %[[EXP:.*]] = linalg.exp ins(%[[EXTRACT]] : {{.*}}) outs(%[[EMPTY]] : {{.*}})
// CHECK-NEXT: %[[INSERT:.*]] = tensor.insert_slice %[[EXP]] into %[[T]][0] [4] [1]
// CHECK-NEXT: return %[[INSERT]]
func.func @keep_input_that_overlaps(%t: tensor<16xf32>) -> tensor<16xf32> {
  %x = tensor.extract_slice %t[2] [4] [1] : tensor<16xf32> to tensor<4xf32>
  %empty = tensor.empty() : tensor<4xf32>
  %y = linalg.exp ins(%x : tensor<4xf32>) outs(%empty : tensor<4xf32>) -> tensor<4xf32>
  %r = tensor.insert_slice %y into %t[0] [4] [1] : tensor<4xf32> into tensor<16xf32>
  return %r : tensor<16xf32>
}

// Where an invalid access is poison, the divisor would become so.
// CHECK-LABEL: func @keep_loop_that_divides_by_its_tensor(
// CHECK: tensor.empty
func.func @keep_loop_that_divides_by_its_tensor(%t: tensor<8xi32>, %k: index, %x: i32) -> (tensor<8xi32>, i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %one = arith.constant 1 : i32
  %empty = tensor.empty() : tensor<4xi32>
  %ones = linalg.fill ins(%one : i32) outs(%empty : tensor<4xi32>) -> tensor<4xi32>
  %q = scf.for %i = %c0 to %c4 step %c1 iter_args(%u = %ones) -> tensor<4xi32> {
    %d = tensor.extract %u[%i] : tensor<4xi32>
    %e = arith.divui %x, %d : i32
    %w = tensor.insert %e into %u[%i] : tensor<4xi32>
    scf.yield %w : tensor<4xi32>
  }
  %r = tensor.insert_slice %q into %t[%k] [4] [1] : tensor<4xi32> into tensor<8xi32>
  return %r, %x : tensor<8xi32>, i32
}
