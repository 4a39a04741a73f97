// RUN: kerf-opt %s --kerf-simplify --mlir-print-local-scope | FileCheck %s
// RUN: kerf-opt %s --kerf-simplify=goal=ops --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: func @dynamic(
// CHECK-SAME: %[[T:.*]]: tensor<?x8xf32>) ->
// CHECK-NEXT: return %[[T]]
func.func @dynamic(%t: tensor<?x8xf32>) -> tensor<?x8xf32> {
  %c0 = arith.constant 0 : index
  %t_dim = tensor.dim %t, %c0 : tensor<?x8xf32>
  %r = tensor.extract_slice %t[0, 0] [%t_dim, 8] [1, 1] : tensor<?x8xf32> to tensor<?x8xf32>
  return %r : tensor<?x8xf32>
}

// CHECK-LABEL: func @static(
// CHECK-SAME: %[[T:.*]]: tensor<4x8xf32, "a">) ->
// CHECK-NEXT: return %[[T]]
func.func @static(%t: tensor<4x8xf32, "a">) -> tensor<4x8xf32, "a"> {
  %r = tensor.extract_slice %t[0, 0] [4, 8] [1, 1] : tensor<4x8xf32, "a"> to tensor<4x8xf32, "a">
  return %r : tensor<4x8xf32, "a">
}

// CHECK-LABEL: func @size_it_was_made_with(
// CHECK-SAME: %[[N:.*]]: index, %[[V:.*]]: f32) ->
// CHECK-NEXT: %[[SPLAT:.*]] = tensor.splat %[[V]][%[[N]]] : tensor<?xf32>
// CHECK-NEXT: return %[[SPLAT]], %[[SPLAT]]
func.func @size_it_was_made_with(%n: index, %v: f32) -> (tensor<?xf32>, tensor<?xf32>) {
  %f = tensor.splat %v[%n] : tensor<?xf32>
  %r = tensor.extract_slice %f[0] [%n] [1] : tensor<?xf32> to tensor<?xf32>
  return %r, %f : tensor<?xf32>, tensor<?xf32>
}

// CHECK-LABEL: func @unit_dimension_with_stride(
// CHECK-SAME: %[[T:.*]]: tensor<1x8xf32>, %{{.*}}: index) ->
// CHECK-NEXT: return %[[T]]
func.func @unit_dimension_with_stride(%t: tensor<1x8xf32>, %k: index) -> tensor<1x8xf32> {
  %r = tensor.extract_slice %t[0, 0] [1, 8] [%k, 1] : tensor<1x8xf32> to tensor<1x8xf32>
  return %r : tensor<1x8xf32>
}

// CHECK-LABEL: func @rank_zero(
// CHECK-SAME: %[[T:.*]]: tensor<f32>) ->
// CHECK-NEXT: return %[[T]]
func.func @rank_zero(%t: tensor<f32>) -> tensor<f32> {
  %r = tensor.extract_slice %t[] [] [] : tensor<f32> to tensor<f32>
  return %r : tensor<f32>
}

// CHECK-LABEL: func @keep_prefix(
// CHECK-SAME: %[[T:.*]]: tensor<?xf32>, %[[N:.*]]: index) ->
// CHECK-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[T]][0] [%[[N]]] [1]
// CHECK-NEXT: return %[[EXTRACT]]
func.func @keep_prefix(%t: tensor<?xf32>, %n: index) -> tensor<?xf32> {
  %r = tensor.extract_slice %t[0] [%n] [1] : tensor<?xf32> to tensor<?xf32>
  return %r : tensor<?xf32>
}

// CHECK-LABEL: func @keep_size_of_other_dimension(
// CHECK-SAME: %[[T:.*]]: tensor<?x?xf32>) ->
// CHECK-NEXT: %[[C1:.*]] = arith.constant 1 : index
// CHECK-NEXT: %[[DIM:.*]] = tensor.dim %[[T]], %[[C1]]
// CHECK-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[T]][0, 0] [%[[DIM]], %[[DIM]]] [1, 1]
// CHECK-NEXT: return %[[EXTRACT]]
func.func @keep_size_of_other_dimension(%t: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %c1 = arith.constant 1 : index
  %t_dim1 = tensor.dim %t, %c1 : tensor<?x?xf32>
  %r = tensor.extract_slice %t[0, 0] [%t_dim1, %t_dim1] [1, 1] : tensor<?x?xf32> to tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}

// CHECK-LABEL: func @keep_reversal(
// CHECK-SAME: %[[T:.*]]: tensor<8xf32>) ->
// CHECK-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[T]][7] [8] [-1]
// CHECK-NEXT: return %[[EXTRACT]]
func.func @keep_reversal(%t: tensor<8xf32>) -> tensor<8xf32> {
  %r = tensor.extract_slice %t[7] [8] [-1] : tensor<8xf32> to tensor<8xf32>
  return %r : tensor<8xf32>
}

// CHECK-LABEL: func @keep_rank_reduction(
// CHECK-SAME: %[[T:.*]]: tensor<1x8xf32>) ->
// CHECK-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[T]][0, 0] [1, 8] [1, 1]
// CHECK-NEXT: return %[[EXTRACT]]
func.func @keep_rank_reduction(%t: tensor<1x8xf32>) -> tensor<8xf32> {
  %r = tensor.extract_slice %t[0, 0] [1, 8] [1, 1] : tensor<1x8xf32> to tensor<8xf32>
  return %r : tensor<8xf32>
}

// CHECK-LABEL: func @keep_change_of_encoding(
// CHECK-SAME: %[[T:.*]]: tensor<8xf32, "a">) ->
// CHECK-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[T]][0] [8] [1]
// CHECK-NEXT: return %[[EXTRACT]]
func.func @keep_change_of_encoding(%t: tensor<8xf32, "a">) -> tensor<8xf32, "b"> {
  %r = tensor.extract_slice %t[0] [8] [1] : tensor<8xf32, "a"> to tensor<8xf32, "b">
  return %r : tensor<8xf32, "b">
}
