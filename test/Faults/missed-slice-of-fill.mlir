// RUN: kerf-opt %s --kerf-simplify --mlir-print-local-scope | FileCheck %s
// RUN: kerf-opt %s --kerf-simplify=goal=ops --mlir-print-local-scope | FileCheck %s

// Missed fold: a slice is the only use of a filled tensor.
// It equals a fill of a 3x2 tensor with %v.
// CHECK-LABEL: func @corner_of_fill(
// CHECK-SAME: %[[V:.*]]: f32) ->
// CHECK-NEXT: %[[EMPTY:.*]] = tensor.empty() : tensor<3x2xf32>
// CHECK-NEXT: %[[FILL:.*]] = linalg.fill ins(%[[V]] : f32) outs(%[[EMPTY]] : tensor<3x2xf32>) -> tensor<3x2xf32>
// CHECK-NEXT: return %[[FILL]]
func.func @corner_of_fill(%v: f32) -> tensor<3x2xf32> {
  %e = tensor.empty() : tensor<40x30xf32>
  %f = linalg.fill ins(%v : f32) outs(%e : tensor<40x30xf32>) -> tensor<40x30xf32>
  %r = tensor.extract_slice %f[5, 6] [3, 2] [1, 1] : tensor<40x30xf32> to tensor<3x2xf32>
  return %r : tensor<3x2xf32>
}
