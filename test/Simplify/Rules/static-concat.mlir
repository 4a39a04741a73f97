// RUN: kerf-opt %s --kerf-simplify --mlir-print-local-scope | FileCheck %s
// RUN: kerf-opt %s --kerf-simplify=goal=ops --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: func @size_from_operand(
// CHECK-SAME: %[[A:.*]]: tensor<?x?xf32>, %[[B:.*]]: tensor<2x7xf32>) ->
// CHECK-NEXT: %[[CAST:.*]] = tensor.cast %[[A]] : tensor<?x?xf32> to tensor<?x7xf32>
// CHECK-NEXT: %[[CONCAT:.*]] = tensor.concat dim(0) %[[CAST]], %[[B]] : (tensor<?x7xf32>, tensor<2x7xf32>) -> tensor<?x7xf32>
// CHECK-NEXT: %[[CAST_2:.*]] = tensor.cast %[[CONCAT]] : tensor<?x7xf32> to tensor<?x?xf32>
// CHECK-NEXT: return %[[CAST_2]]
func.func @size_from_operand(%a: tensor<?x?xf32>, %b: tensor<2x7xf32>) -> tensor<?x?xf32> {
  %r = tensor.concat dim(0) %a, %b : (tensor<?x?xf32>, tensor<2x7xf32>) -> tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}

// CHECK-LABEL: func @size_from_result(
// CHECK-SAME: %[[A:.*]]: tensor<2x?xf32>, %[[B:.*]]: tensor<3x?xf32>) ->
// CHECK-NEXT: %[[CAST:.*]] = tensor.cast %[[A]] : tensor<2x?xf32> to tensor<2x7xf32>
// CHECK-NEXT: %[[CAST_2:.*]] = tensor.cast %[[B]] : tensor<3x?xf32> to tensor<3x7xf32>
// CHECK-NEXT: %[[CONCAT:.*]] = tensor.concat dim(0) %[[CAST]], %[[CAST_2]] : (tensor<2x7xf32>, tensor<3x7xf32>) -> tensor<5x7xf32>
// CHECK-NEXT: return %[[CONCAT]]
func.func @size_from_result(%a: tensor<2x?xf32>, %b: tensor<3x?xf32>) -> tensor<5x7xf32> {
  %r = tensor.concat dim(0) %a, %b : (tensor<2x?xf32>, tensor<3x?xf32>) -> tensor<5x7xf32>
  return %r : tensor<5x7xf32>
}

// CHECK-LABEL: func @sum_of_static_sizes(
// CHECK-SAME: %[[A:.*]]: tensor<2xf32, "a">, %[[B:.*]]: tensor<3xf32, "a">) ->
// CHECK-NEXT: %[[CONCAT:.*]] = tensor.concat dim(0) %[[A]], %[[B]] : (tensor<2xf32, "a">, tensor<3xf32, "a">) -> tensor<5xf32, "a">
// CHECK-NEXT: %[[CAST:.*]] = tensor.cast %[[CONCAT]] : tensor<5xf32, "a"> to tensor<?xf32, "a">
// CHECK-NEXT: return %[[CAST]]
func.func @sum_of_static_sizes(%a: tensor<2xf32, "a">, %b: tensor<3xf32, "a">) -> tensor<?xf32, "a"> {
  %r = tensor.concat dim(0) %a, %b : (tensor<2xf32, "a">, tensor<3xf32, "a">) -> tensor<?xf32, "a">
  return %r : tensor<?xf32, "a">
}

// CHECK-LABEL: func @keep_joined_dimension(
// CHECK-SAME: %[[A:.*]]: tensor<?x7xf32>, %[[B:.*]]: tensor<2x7xf32>) ->
// CHECK-NEXT: %[[CONCAT:.*]] = tensor.concat dim(0) %[[A]], %[[B]]
// CHECK-NEXT: return %[[CONCAT]]
func.func @keep_joined_dimension(%a: tensor<?x7xf32>, %b: tensor<2x7xf32>) -> tensor<?x7xf32> {
  %r = tensor.concat dim(0) %a, %b : (tensor<?x7xf32>, tensor<2x7xf32>) -> tensor<?x7xf32>
  return %r : tensor<?x7xf32>
}
