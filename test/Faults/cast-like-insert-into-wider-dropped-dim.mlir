// RUN: kerf-opt %s --kerf-simplify --mlir-print-local-scope | FileCheck %s
// RUN: kerf-opt %s --kerf-simplify=goal=ops --mlir-print-local-scope | FileCheck %s

// Miscompile: an insert whose dropped destination dim is 2, not 1, is taken for a cast.
// Only row 0 is written, so reading row 1 gives row 1 of %d and nothing of %x.
// CHECK-LABEL: func @other_row(
// CHECK-SAME: %{{.*}}: tensor<3xi32>, %[[D:.*]]: tensor<2x3xi32>) ->
// CHECK-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[D]][1, 0] [1, 3] [1, 1] : tensor<2x3xi32> to tensor<3xi32>
// CHECK-NEXT: return %[[EXTRACT]]
func.func @other_row(%x: tensor<3xi32>, %d: tensor<2x3xi32>) -> tensor<3xi32> {
  %w = tensor.insert_slice %x into %d[0, 0] [1, 3] [1, 1] : tensor<3xi32> into tensor<2x3xi32>
  %r = tensor.extract_slice %w[1, 0] [1, 3] [1, 1] : tensor<2x3xi32> to tensor<3xi32>
  return %r : tensor<3xi32>
}
