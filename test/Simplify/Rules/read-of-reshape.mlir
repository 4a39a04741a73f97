// RUN: kerf-opt %s --kerf-simplify --mlir-print-local-scope | FileCheck %s
// RUN: kerf-opt %s --kerf-simplify=goal=ops --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: func @unit_dimension(
// CHECK-SAME: %[[X:.*]]: tensor<14xf32>) ->
// CHECK-NEXT: return %[[X]]
func.func @unit_dimension(%x: tensor<14xf32>) -> tensor<14xf32> {
  %e = tensor.expand_shape %x [[0, 1]] output_shape [1, 14] : tensor<14xf32> into tensor<1x14xf32>
  %r = tensor.extract_slice %e[0, 0] [1, 14] [1, 1] : tensor<1x14xf32> to tensor<14xf32>
  return %r : tensor<14xf32>
}

// CHECK-LABEL: func @symbolic_and_strided(
// CHECK-SAME: %[[X:.*]]: tensor<?x1x?xf32, "a">, %[[I:.*]]: index, %[[N:.*]]: index) ->
// CHECK-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[X]][%[[I]], 0, 1] [1, 1, %[[N]]] [1, 1, 2] : tensor<?x1x?xf32, "a"> to tensor<?xf32, "a">
// CHECK-NEXT: return %[[EXTRACT]]
func.func @symbolic_and_strided(%x: tensor<?x1x?xf32, "a">, %i: index, %n: index) -> tensor<?xf32, "a"> {
  %c = tensor.collapse_shape %x [[0, 1], [2]] : tensor<?x1x?xf32, "a"> into tensor<?x?xf32, "a">
  %r = tensor.extract_slice %c[%i, 1] [1, %n] [1, 2] : tensor<?x?xf32, "a"> to tensor<?xf32, "a">
  return %r : tensor<?xf32, "a">
}

// CHECK-LABEL: func @row_of_expand(
// CHECK-SAME: %[[X:.*]]: tensor<32xf32>, %[[I:.*]]: index) ->
// CHECK-NEXT: %[[INDEX:.*]] = affine.apply affine_map<(d0) -> (d0 * 8 + 2)>(%[[I]])
// CHECK-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[X]][%[[INDEX]]] [4] [1] : tensor<32xf32> to tensor<4xf32>
// CHECK-NEXT: return %[[EXTRACT]]
func.func @row_of_expand(%x: tensor<32xf32>, %i: index) -> tensor<4xf32> {
  %e = tensor.expand_shape %x [[0, 1]] output_shape [4, 8] : tensor<32xf32> into tensor<4x8xf32>
  %r = tensor.extract_slice %e[%i, 2] [1, 4] [1, 1] : tensor<4x8xf32> to tensor<4xf32>
  return %r : tensor<4xf32>
}

// CHECK-LABEL: func @column_of_expand(
// CHECK-SAME: %[[X:.*]]: tensor<32xf32>) ->
// CHECK-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[X]][3] [4] [8] : tensor<32xf32> to tensor<4xf32>
// CHECK-NEXT: return %[[EXTRACT]]
func.func @column_of_expand(%x: tensor<32xf32>) -> tensor<4xf32> {
  %e = tensor.expand_shape %x [[0, 1]] output_shape [4, 8] : tensor<32xf32> into tensor<4x8xf32>
  %r = tensor.extract_slice %e[0, 3] [4, 1] [1, 1] : tensor<4x8xf32> to tensor<4xf32>
  return %r : tensor<4xf32>
}

// CHECK-LABEL: func @row_of_collapse(
// CHECK-SAME: %[[X:.*]]: tensor<4x8xf32>) ->
// CHECK-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[X]][1, 2] [1, 4] [1, 1] : tensor<4x8xf32> to tensor<4xf32>
// CHECK-NEXT: return %[[EXTRACT]]
func.func @row_of_collapse(%x: tensor<4x8xf32>) -> tensor<4xf32> {
  %c = tensor.collapse_shape %x [[0, 1]] : tensor<4x8xf32> into tensor<32xf32>
  %r = tensor.extract_slice %c[10] [4] [1] : tensor<32xf32> to tensor<4xf32>
  return %r : tensor<4xf32>
}

// CHECK-LABEL: func @element(
// CHECK-SAME: %[[X:.*]]: tensor<32xf32>, %[[I:.*]]: index, %[[J:.*]]: index) ->
// CHECK-NEXT: %[[INDEX:.*]] = affine.apply affine_map<(d0, d1) -> (d0 * 8 + d1)>(%[[I]], %[[J]])
// CHECK-NEXT: %[[EXTRACT:.*]] = tensor.extract %[[X]][%[[INDEX]]]
// CHECK-NEXT: return %[[EXTRACT]]
func.func @element(%x: tensor<32xf32>, %i: index, %j: index) -> f32 {
  %e = tensor.expand_shape %x [[0, 1]] output_shape [4, 8] : tensor<32xf32> into tensor<4x8xf32>
  %r = tensor.extract %e[%i, %j] : tensor<4x8xf32>
  return %r : f32
}

// CHECK-LABEL: func @vector(
// CHECK-SAME: %[[X:.*]]: tensor<1x16xf32>, %[[I:.*]]: index) ->
// CHECK-NEXT: %[[CST:.*]] = arith.constant 0.000000e+00 : f32
// CHECK-NEXT: %[[C0:.*]] = arith.constant 0 : index
// CHECK-NEXT: %[[READ:.*]] = vector.transfer_read %[[X]][%[[C0]], %[[I]]], %[[CST]] {in_bounds = [true]}
// CHECK-NEXT: return %[[READ]]
func.func @vector(%x: tensor<1x16xf32>, %i: index) -> vector<4xf32> {
  %zero = arith.constant 0.0 : f32
  %c = tensor.collapse_shape %x [[0, 1]] : tensor<1x16xf32> into tensor<16xf32>
  %r = vector.transfer_read %c[%i], %zero {in_bounds = [true]} : tensor<16xf32>, vector<4xf32>
  return %r : vector<4xf32>
}

// CHECK-LABEL: func @keep_slice_across_rows(
// CHECK-SAME: %[[X:.*]]: tensor<4x8xf32>) ->
// CHECK-NEXT: %[[COLLAPSE:.*]] = tensor.collapse_shape %[[X]] {{\[}}[0, 1]]
// CHECK-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[COLLAPSE]][6] [4] [1]
// CHECK-NEXT: return %[[EXTRACT]]
func.func @keep_slice_across_rows(%x: tensor<4x8xf32>) -> tensor<4xf32> {
  %c = tensor.collapse_shape %x [[0, 1]] : tensor<4x8xf32> into tensor<32xf32>
  %r = tensor.extract_slice %c[6] [4] [1] : tensor<32xf32> to tensor<4xf32>
  return %r : tensor<4xf32>
}

// CHECK-LABEL: func @keep_tile_of_expand(
// CHECK-SAME: %[[X:.*]]: tensor<32xf32>) ->
// CHECK-NEXT: %[[EXPAND:.*]] = tensor.expand_shape %[[X]] {{\[}}[0, 1]] output_shape [4, 8]
// CHECK-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[EXPAND]][1, 2] [2, 4] [1, 1]
// CHECK-NEXT: return %[[EXTRACT]]
func.func @keep_tile_of_expand(%x: tensor<32xf32>) -> tensor<2x4xf32> {
  %e = tensor.expand_shape %x [[0, 1]] output_shape [4, 8] : tensor<32xf32> into tensor<4x8xf32>
  %r = tensor.extract_slice %e[1, 2] [2, 4] [1, 1] : tensor<4x8xf32> to tensor<2x4xf32>
  return %r : tensor<2x4xf32>
}
