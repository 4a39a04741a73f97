// RUN: kerf-opt %s --kerf-simplify --mlir-print-local-scope | FileCheck %s
// RUN: kerf-opt %s --kerf-simplify=goal=ops --mlir-print-local-scope | FileCheck %s

// Missed fold: the first of three inserts is fully overwritten by the third.
// The result does not depend on %p.
// CHECK-LABEL: func @overwritten_later(
// CHECK-SAME: %{{.*}}: tensor<2xf32>, %[[Q:.*]]: tensor<2xf32>, %[[S:.*]]: tensor<2xf32>, %[[D:.*]]: tensor<6xf32>) ->
// CHECK-NEXT: %[[INSERT:.*]] = tensor.insert_slice %[[Q]] into %[[D]][3] [2] [1] : tensor<2xf32> into tensor<6xf32>
// CHECK-NEXT: %[[INSERT_2:.*]] = tensor.insert_slice %[[S]] into %[[INSERT]][0] [2] [1] : tensor<2xf32> into tensor<6xf32>
// CHECK-NEXT: return %[[INSERT_2]]
func.func @overwritten_later(%p: tensor<2xf32>, %q: tensor<2xf32>, %s: tensor<2xf32>, %d: tensor<6xf32>) -> tensor<6xf32> {
  %a = tensor.insert_slice %p into %d[0] [2] [1] : tensor<2xf32> into tensor<6xf32>
  %b = tensor.insert_slice %q into %a[3] [2] [1] : tensor<2xf32> into tensor<6xf32>
  %r = tensor.insert_slice %s into %b[0] [2] [1] : tensor<2xf32> into tensor<6xf32>
  return %r : tensor<6xf32>
}
