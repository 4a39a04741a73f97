// RUN: kerf-opt %s --kerf-simplify | FileCheck %s
// RUN: kerf-opt %s --kerf-simplify=goal=ops | FileCheck %s

// CHECK-LABEL: func @there_and_back(
// CHECK-NEXT: return %arg0
func.func @there_and_back(%t: tensor<32xf32>) -> tensor<32xf32> {
  %s = tensor.expand_shape %t [[0, 1]] output_shape [4, 8] : tensor<32xf32> into tensor<4x8xf32>
  %r = tensor.collapse_shape %s [[0, 1]] : tensor<4x8xf32> into tensor<32xf32>
  return %r : tensor<32xf32>
}

// CHECK-LABEL: func @in_three_steps(
// CHECK-NEXT: return %arg0
func.func @in_three_steps(%t: tensor<2x3x4xf32>) -> tensor<2x3x4xf32> {
  %a = tensor.collapse_shape %t [[0, 1], [2]] : tensor<2x3x4xf32> into tensor<6x4xf32>
  %b = tensor.collapse_shape %a [[0, 1]] : tensor<6x4xf32> into tensor<24xf32>
  %r = tensor.expand_shape %b [[0, 1, 2]] output_shape [2, 3, 4] : tensor<24xf32> into tensor<2x3x4xf32>
  return %r : tensor<2x3x4xf32>
}

// The type comes back, but the sizes may not.
// CHECK-LABEL: func @keep_other_sizes(
// CHECK-NEXT: tensor.collapse_shape
// CHECK-NEXT: tensor.expand_shape
func.func @keep_other_sizes(%t: tensor<?x?xf32>, %m: index, %n: index) -> tensor<?x?xf32> {
  %s = tensor.collapse_shape %t [[0, 1]] : tensor<?x?xf32> into tensor<?xf32>
  %r = tensor.expand_shape %s [[0, 1]] output_shape [%m, %n] : tensor<?xf32> into tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}
