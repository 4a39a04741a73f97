// RUN: kerf-opt %s --kerf-simplify --mlir-print-local-scope | FileCheck %s
// RUN: kerf-opt %s --kerf-simplify=goal=ops --mlir-print-local-scope | FileCheck %s

// Lost static shape: one operand of a concat knows the size of the other dim.
// Both operands and the result have 7 columns.
// CHECK-LABEL: func @share_width(
// CHECK-SAME: %[[A:.*]]: tensor<?x?xf32>, %[[B:.*]]: tensor<2x7xf32>) ->
// CHECK-NEXT: %[[CAST:.*]] = tensor.cast %[[A]] : tensor<?x?xf32> to tensor<?x7xf32>
// CHECK-NEXT: %[[CONCAT:.*]] = tensor.concat dim(0) %[[CAST]], %[[B]] : (tensor<?x7xf32>, tensor<2x7xf32>) -> tensor<?x7xf32>
// CHECK-NEXT: %[[CAST_2:.*]] = tensor.cast %[[CONCAT]] : tensor<?x7xf32> to tensor<?x?xf32>
// CHECK-NEXT: return %[[CAST_2]]
func.func @share_width(%a: tensor<?x?xf32>, %b: tensor<2x7xf32>) -> tensor<?x?xf32> {
  %r = tensor.concat dim(0) %a, %b : (tensor<?x?xf32>, tensor<2x7xf32>) -> tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}
