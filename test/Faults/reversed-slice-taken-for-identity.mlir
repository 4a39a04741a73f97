// RUN: kerf-opt %s --kerf-simplify --mlir-print-local-scope | FileCheck %s
// RUN: kerf-opt %s --kerf-simplify=goal=ops --mlir-print-local-scope | FileCheck %s

// Miscompile: a slice with the shape of its source is taken for the source.
// The stride of -1 reverses the columns.
// CHECK-LABEL: func @mirror(
// CHECK-SAME: %[[X:.*]]: tensor<2x3xi32>) ->
// CHECK-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[X]][0, 2] [2, 3] [1, -1]
// CHECK-NEXT: return %[[EXTRACT]]
func.func @mirror(%x: tensor<2x3xi32>) -> tensor<2x3xi32> {
  %r = tensor.extract_slice %x[0, 2] [2, 3] [1, -1] : tensor<2x3xi32> to tensor<2x3xi32>
  return %r : tensor<2x3xi32>
}
