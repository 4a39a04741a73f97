// RUN: kerf-opt %s --kerf-simplify --mlir-print-local-scope | FileCheck %s
// RUN: kerf-opt %s --kerf-simplify=goal=ops --mlir-print-local-scope | FileCheck %s

// Missed fold: a disjoint insert sits between an insert and the slice that reads it.
// The result equals %p.
// CHECK-LABEL: func @skip_neighbour(
// CHECK-SAME: %[[P:.*]]: tensor<2xf32>, %{{.*}}: tensor<2xf32>, %{{.*}}: tensor<6xf32>) ->
// CHECK-NEXT: return %[[P]]
func.func @skip_neighbour(%p: tensor<2xf32>, %q: tensor<2xf32>, %d: tensor<6xf32>) -> tensor<2xf32> {
  %a = tensor.insert_slice %p into %d[0] [2] [1] : tensor<2xf32> into tensor<6xf32>
  %b = tensor.insert_slice %q into %a[3] [2] [1] : tensor<2xf32> into tensor<6xf32>
  %r = tensor.extract_slice %b[0] [2] [1] : tensor<6xf32> to tensor<2xf32>
  return %r : tensor<2xf32>
}
