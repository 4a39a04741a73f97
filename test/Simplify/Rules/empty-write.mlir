// RUN: kerf-opt %s --kerf-simplify --mlir-print-local-scope | FileCheck %s
// RUN: kerf-opt %s --kerf-simplify=goal=ops --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: func @no_element(
// CHECK-SAME: %{{.*}}: tensor<0x4xf32>, %[[T:.*]]: tensor<8x4xf32>, %{{.*}}: index) ->
// CHECK-NEXT: return %[[T]]
func.func @no_element(%x: tensor<0x4xf32>, %t: tensor<8x4xf32>, %i: index) -> tensor<8x4xf32> {
  %r = tensor.insert_slice %x into %t[%i, 0] [0, 4] [1, 1] : tensor<0x4xf32> into tensor<8x4xf32>
  return %r : tensor<8x4xf32>
}

// CHECK-LABEL: func @provably_no_element(
// CHECK-SAME: %{{.*}}: tensor<?xf32>, %[[T:.*]]: tensor<8x?xf32>, %{{.*}}: index, %{{.*}}: index) ->
// CHECK-NEXT: return %[[T]]
func.func @provably_no_element(%x: tensor<?xf32>, %t: tensor<8x?xf32>, %i: index, %k: index) -> tensor<8x?xf32> {
  %n = arith.subi %i, %i : index
  %r = tensor.insert_slice %x into %t[%i, 0] [1, %n] [1, %k] : tensor<?xf32> into tensor<8x?xf32>
  return %r : tensor<8x?xf32>
}

// CHECK-LABEL: func @unspecified_source(
// CHECK-SAME: %[[T:.*]]: tensor<16xf32, "b">, %{{.*}}: index, %{{.*}}: index) ->
// CHECK-NEXT: return %[[T]]
func.func @unspecified_source(%t: tensor<16xf32, "b">, %i: index, %n: index) -> tensor<16xf32, "b"> {
  %e = tensor.empty(%n) : tensor<?xf32, "a">
  %r = tensor.insert_slice %e into %t[%i] [%n] [2] : tensor<?xf32, "a"> into tensor<16xf32, "b">
  return %r : tensor<16xf32, "b">
}

// CHECK-LABEL: func @parallel(
// CHECK-SAME: %[[X:.*]]: tensor<4xf32>, %[[T:.*]]: tensor<4x8xf32>) ->
// CHECK-NEXT: %[[FORALL:.*]] = scf.forall (%[[IV:.*]]) in (4) shared_outs(%[[CARRIED:.*]] = %[[T]]) -> (tensor<4x8xf32>) {
// CHECK-NEXT:   scf.forall.in_parallel {
// CHECK-NEXT:     tensor.parallel_insert_slice %[[X]] into %[[CARRIED]][%[[IV]], 0] [1, 4] [1, 1] : tensor<4xf32> into tensor<4x8xf32>
// CHECK-NEXT:   }
// CHECK-NEXT: }
// CHECK-NEXT: return %[[FORALL]]
func.func @parallel(%x: tensor<4xf32>, %t: tensor<4x8xf32>) -> tensor<4x8xf32> {
  %e = tensor.empty() : tensor<4xf32>
  %r = scf.forall (%i) in (4) shared_outs(%o = %t) -> (tensor<4x8xf32>) {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %x into %o[%i, 0] [1, 4] [1, 1] : tensor<4xf32> into tensor<4x8xf32>
      tensor.parallel_insert_slice %e into %o[%i, 4] [1, 4] [1, 1] : tensor<4xf32> into tensor<4x8xf32>
    }
  }
  return %r : tensor<4x8xf32>
}

// CHECK-LABEL: func @keep_unknown_size(
// CHECK-SAME: %[[X:.*]]: tensor<?xf32>, %[[T:.*]]: tensor<16xf32>, %[[N:.*]]: index) ->
// CHECK-NEXT: %[[INSERT:.*]] = tensor.insert_slice %[[X]] into %[[T]][0] [%[[N]]] [1]
// CHECK-NEXT: return %[[INSERT]]
func.func @keep_unknown_size(%x: tensor<?xf32>, %t: tensor<16xf32>, %n: index) -> tensor<16xf32> {
  %r = tensor.insert_slice %x into %t[0] [%n] [1] : tensor<?xf32> into tensor<16xf32>
  return %r : tensor<16xf32>
}

// CHECK-LABEL: func @keep_empty_destination(
// CHECK-SAME: %[[X:.*]]: tensor<4xf32>) ->
// CHECK-NEXT: %[[EMPTY:.*]] = tensor.empty()
// CHECK-NEXT: %[[INSERT:.*]] = tensor.insert_slice %[[X]] into %[[EMPTY]][0] [4] [1]
// CHECK-NEXT: return %[[INSERT]]
func.func @keep_empty_destination(%x: tensor<4xf32>) -> tensor<8xf32> {
  %e = tensor.empty() : tensor<8xf32>
  %r = tensor.insert_slice %x into %e[0] [4] [1] : tensor<4xf32> into tensor<8xf32>
  return %r : tensor<8xf32>
}
