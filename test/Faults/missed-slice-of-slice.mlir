// RUN: kerf-opt %s --kerf-simplify --mlir-print-local-scope | FileCheck %s
// RUN: kerf-opt %s --kerf-simplify=goal=ops --mlir-print-local-scope | FileCheck %s

// Missed fold: a slice of a slice that has no other use.
// It equals one slice of %x at offsets [5, 4] with sizes [2, 3].
// CHECK-LABEL: func @window_of_window(
// CHECK-SAME: %[[X:.*]]: tensor<12x10xf32>) ->
// CHECK-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[X]][5, 4] [2, 3] [1, 1] : tensor<12x10xf32> to tensor<2x3xf32>
// CHECK-NEXT: return %[[EXTRACT]]
func.func @window_of_window(%x: tensor<12x10xf32>) -> tensor<2x3xf32> {
  %a = tensor.extract_slice %x[4, 1] [6, 8] [1, 1] : tensor<12x10xf32> to tensor<6x8xf32>
  %r = tensor.extract_slice %a[1, 3] [2, 3] [1, 1] : tensor<6x8xf32> to tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}
