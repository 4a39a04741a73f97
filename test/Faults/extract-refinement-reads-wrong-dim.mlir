// RUN: kerf-opt %s --kerf-simplify --mlir-print-local-scope | FileCheck %s
// RUN: kerf-opt %s --kerf-simplify=goal=ops --mlir-print-local-scope | FileCheck %s

// Miscompile: folding a constant offset moves the slice's extent to another dim.
// The sizes stay [1, 2, 1], so the result is x[0][1][0], x[0][2][0].
// CHECK-LABEL: func @column_as_row(
// CHECK-SAME: %[[X:.*]]: tensor<1x3x3xi32>) ->
// CHECK-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[X]][0, 1, 0] [1, 2, 1] [1, 1, 1] : tensor<1x3x3xi32> to tensor<1x2xi32>
// CHECK-NEXT: return %[[EXTRACT]]
func.func @column_as_row(%x: tensor<1x3x3xi32>) -> tensor<1x2xi32> {
  %c1 = arith.constant 1 : index
  %r = tensor.extract_slice %x[0, %c1, 0] [1, 2, 1] [1, 1, 1] : tensor<1x3x3xi32> to tensor<1x2xi32>
  return %r : tensor<1x2xi32>
}
