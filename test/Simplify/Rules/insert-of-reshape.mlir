// RUN: kerf-opt %s --kerf-simplify --mlir-print-local-scope | FileCheck %s
// RUN: kerf-opt %s --kerf-simplify=goal=ops --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: func @expand(
// CHECK-SAME: %[[X:.*]]: tensor<8xf32>, %[[T:.*]]: tensor<4x8xf32>, %[[I:.*]]: index) ->
// CHECK-NEXT: %[[INSERT:.*]] = tensor.insert_slice %[[X]] into %[[T]][%[[I]], 0] [1, 8] [1, 1] : tensor<8xf32> into tensor<4x8xf32>
// CHECK-NEXT: return %[[INSERT]]
func.func @expand(%x: tensor<8xf32>, %t: tensor<4x8xf32>, %i: index) -> tensor<4x8xf32> {
  %e = tensor.expand_shape %x [[0, 1]] output_shape [1, 8] : tensor<8xf32> into tensor<1x8xf32>
  %r = tensor.insert_slice %e into %t[%i, 0] [1, 8] [1, 1] : tensor<1x8xf32> into tensor<4x8xf32>
  return %r : tensor<4x8xf32>
}

// CHECK-LABEL: func @collapse(
// CHECK-SAME: %[[X:.*]]: tensor<1x?xf32, "a">, %[[T:.*]]: tensor<4x?xf32>, %[[I:.*]]: index, %[[N:.*]]: index) ->
// CHECK-NEXT: %[[INSERT:.*]] = tensor.insert_slice %[[X]] into %[[T]][%[[I]], 0] [1, %[[N]]] [1, 2] : tensor<1x?xf32, "a"> into tensor<4x?xf32>
// CHECK-NEXT: return %[[INSERT]]
func.func @collapse(%x: tensor<1x?xf32, "a">, %t: tensor<4x?xf32>, %i: index, %n: index) -> tensor<4x?xf32> {
  %e = tensor.collapse_shape %x [[0, 1]] : tensor<1x?xf32, "a"> into tensor<?xf32, "a">
  %r = tensor.insert_slice %e into %t[%i, 0] [1, %n] [1, 2] : tensor<?xf32, "a"> into tensor<4x?xf32>
  return %r : tensor<4x?xf32>
}

// CHECK-LABEL: func @rank_reducing_slice(
// CHECK-SAME: %[[X:.*]]: tensor<1x8xf32>, %[[T:.*]]: tensor<4x8xf32>, %[[I:.*]]: index) ->
// CHECK-NEXT: %[[INSERT:.*]] = tensor.insert_slice %[[X]] into %[[T]][%[[I]], 0] [1, 8] [1, 1] : tensor<1x8xf32> into tensor<4x8xf32>
// CHECK-NEXT: return %[[INSERT]]
func.func @rank_reducing_slice(%x: tensor<1x8xf32>, %t: tensor<4x8xf32>, %i: index) -> tensor<4x8xf32> {
  %e = tensor.extract_slice %x[0, 0] [1, 8] [1, 1] : tensor<1x8xf32> to tensor<8xf32>
  %r = tensor.insert_slice %e into %t[%i, 0] [1, 8] [1, 1] : tensor<8xf32> into tensor<4x8xf32>
  return %r : tensor<4x8xf32>
}

// CHECK-LABEL: func @parallel(
// CHECK-SAME: %[[X:.*]]: tensor<8xf32>, %[[T:.*]]: tensor<4x8xf32>) ->
// CHECK-NEXT: %[[FORALL:.*]] = scf.forall (%[[IV:.*]]) in (4) shared_outs(%[[CARRIED:.*]] = %[[T]]) -> (tensor<4x8xf32>) {
// CHECK-NEXT:   scf.forall.in_parallel {
// CHECK-NEXT:     tensor.parallel_insert_slice %[[X]] into %[[CARRIED]][%[[IV]], 0] [1, 8] [1, 1] : tensor<8xf32> into tensor<4x8xf32>
// CHECK-NEXT:   }
// CHECK-NEXT: }
// CHECK-NEXT: return %[[FORALL]]
func.func @parallel(%x: tensor<8xf32>, %t: tensor<4x8xf32>) -> tensor<4x8xf32> {
  %e = tensor.expand_shape %x [[0, 1]] output_shape [1, 8] : tensor<8xf32> into tensor<1x8xf32>
  %r = scf.forall (%i) in (4) shared_outs(%o = %t) -> (tensor<4x8xf32>) {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %e into %o[%i, 0] [1, 8] [1, 1] : tensor<1x8xf32> into tensor<4x8xf32>
    }
  }
  return %r : tensor<4x8xf32>
}

// CHECK-LABEL: func @keep_real_reshape(
// CHECK-SAME: %[[X:.*]]: tensor<8xf32>, %[[T:.*]]: tensor<4x8xf32>) ->
// CHECK-NEXT: %[[EXPAND:.*]] = tensor.expand_shape %[[X]] {{\[}}[0, 1]] output_shape [2, 4]
// CHECK-NEXT: %[[INSERT:.*]] = tensor.insert_slice %[[EXPAND]] into %[[T]][0, 0] [2, 4] [1, 1]
// CHECK-NEXT: return %[[INSERT]]
func.func @keep_real_reshape(%x: tensor<8xf32>, %t: tensor<4x8xf32>) -> tensor<4x8xf32> {
  %e = tensor.expand_shape %x [[0, 1]] output_shape [2, 4] : tensor<8xf32> into tensor<2x4xf32>
  %r = tensor.insert_slice %e into %t[0, 0] [2, 4] [1, 1] : tensor<2x4xf32> into tensor<4x8xf32>
  return %r : tensor<4x8xf32>
}

// CHECK-LABEL: func @keep_column_written_as_row(
// CHECK-SAME: %[[X:.*]]: tensor<8x1xf32>, %[[T:.*]]: tensor<4x8xf32>) ->
// CHECK-NEXT: %[[COLLAPSE:.*]] = tensor.collapse_shape %[[X]] {{\[}}[0, 1]]
// CHECK-NEXT: %[[INSERT:.*]] = tensor.insert_slice %[[COLLAPSE]] into %[[T]][1, 0] [1, 8] [1, 1]
// CHECK-NEXT: return %[[INSERT]]
func.func @keep_column_written_as_row(%x: tensor<8x1xf32>, %t: tensor<4x8xf32>) -> tensor<4x8xf32> {
  %e = tensor.collapse_shape %x [[0, 1]] : tensor<8x1xf32> into tensor<8xf32>
  %r = tensor.insert_slice %e into %t[1, 0] [1, 8] [1, 1] : tensor<8xf32> into tensor<4x8xf32>
  return %r : tensor<4x8xf32>
}
