// RUN: kerf-opt %s --kerf-simplify --mlir-print-local-scope | FileCheck %s
// RUN: kerf-opt %s --kerf-simplify=goal=ops --mlir-print-local-scope | FileCheck %s

// Missed fold: a full slice drops the unit dim that an expand_shape added.
// It equals %x.
// CHECK-LABEL: func @unsqueeze_squeeze(
// CHECK-SAME: %[[X:.*]]: tensor<14xf32>) ->
// CHECK-NEXT: return %[[X]]
func.func @unsqueeze_squeeze(%x: tensor<14xf32>) -> tensor<14xf32> {
  %e = tensor.expand_shape %x [[0, 1]] output_shape [1, 14] : tensor<14xf32> into tensor<1x14xf32>
  %r = tensor.extract_slice %e[0, 0] [1, 14] [1, 1] : tensor<1x14xf32> to tensor<14xf32>
  return %r : tensor<14xf32>
}
