// RUN: kerf-opt %s --kerf-simplify --mlir-print-local-scope | FileCheck %s
// RUN: kerf-opt %s --kerf-simplify=goal=ops --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: func @collapse(
// CHECK-SAME: %[[T:.*]]: tensor<4x8xf32>, %[[I:.*]]: index) ->
// CHECK-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[T]][%[[I]], 0] [1, 8] [1, 1] : tensor<4x8xf32> to tensor<8xf32>
// CHECK-NEXT: return %[[EXTRACT]]
func.func @collapse(%t: tensor<4x8xf32>, %i: index) -> tensor<8xf32> {
  %s = tensor.extract_slice %t[%i, 0] [1, 8] [1, 1] : tensor<4x8xf32> to tensor<1x8xf32>
  %r = tensor.collapse_shape %s [[0, 1]] : tensor<1x8xf32> into tensor<8xf32>
  return %r : tensor<8xf32>
}

// CHECK-LABEL: func @expand(
// CHECK-SAME: %[[T:.*]]: tensor<4x8xf32>, %[[I:.*]]: index) ->
// CHECK-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[T]][%[[I]], 0] [1, 8] [1, 1] : tensor<4x8xf32> to tensor<1x8xf32>
// CHECK-NEXT: return %[[EXTRACT]]
func.func @expand(%t: tensor<4x8xf32>, %i: index) -> tensor<1x8xf32> {
  %s = tensor.extract_slice %t[%i, 0] [1, 8] [1, 1] : tensor<4x8xf32> to tensor<8xf32>
  %r = tensor.expand_shape %s [[0, 1]] output_shape [1, 8] : tensor<8xf32> into tensor<1x8xf32>
  return %r : tensor<1x8xf32>
}

// CHECK-LABEL: func @symbolic_and_strided(
// CHECK-SAME: %[[T:.*]]: tensor<?x?x?xf32, "a">, %[[I:.*]]: index, %[[J:.*]]: index, %[[N:.*]]: index, %[[K:.*]]: index) ->
// CHECK-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[T]][%[[I]], 1, %[[J]]] [1, %[[N]], 1] [1, %[[K]], 1] : tensor<?x?x?xf32, "a"> to tensor<?xf32, "a">
// CHECK-NEXT: return %[[EXTRACT]]
func.func @symbolic_and_strided(%t: tensor<?x?x?xf32, "a">, %i: index, %j: index, %n: index, %k: index)
    -> tensor<?xf32, "a"> {
  %s = tensor.extract_slice %t[%i, 1, %j] [1, %n, 1] [1, %k, 1] : tensor<?x?x?xf32, "a"> to tensor<?x1xf32, "a">
  %r = tensor.collapse_shape %s [[0, 1]] : tensor<?x1xf32, "a"> into tensor<?xf32, "a">
  return %r : tensor<?xf32, "a">
}

// CHECK-LABEL: func @keep_real_reshape(
// CHECK-SAME: %[[T:.*]]: tensor<4x8xf32>) ->
// CHECK-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[T]][0, 0] [2, 8] [1, 1]
// CHECK-NEXT: %[[COLLAPSE:.*]] = tensor.collapse_shape %[[EXTRACT]] {{\[}}[0, 1]]
// CHECK-NEXT: return %[[COLLAPSE]]
func.func @keep_real_reshape(%t: tensor<4x8xf32>) -> tensor<16xf32> {
  %s = tensor.extract_slice %t[0, 0] [2, 8] [1, 1] : tensor<4x8xf32> to tensor<2x8xf32>
  %r = tensor.collapse_shape %s [[0, 1]] : tensor<2x8xf32> into tensor<16xf32>
  return %r : tensor<16xf32>
}

// CHECK-LABEL: func @keep_unit_dimension_that_the_source_lacks(
// CHECK-SAME: %[[T:.*]]: tensor<4x8xf32>, %[[I:.*]]: index) ->
// CHECK-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[T]][%[[I]], 0] [1, 8] [1, 1]
// CHECK-NEXT: %[[EXPAND:.*]] = tensor.expand_shape %[[EXTRACT]] {{\[}}[0, 1]] output_shape [8, 1]
// CHECK-NEXT: return %[[EXPAND]]
func.func @keep_unit_dimension_that_the_source_lacks(%t: tensor<4x8xf32>, %i: index) -> tensor<8x1xf32> {
  %s = tensor.extract_slice %t[%i, 0] [1, 8] [1, 1] : tensor<4x8xf32> to tensor<8xf32>
  %r = tensor.expand_shape %s [[0, 1]] output_shape [8, 1] : tensor<8xf32> into tensor<8x1xf32>
  return %r : tensor<8x1xf32>
}
