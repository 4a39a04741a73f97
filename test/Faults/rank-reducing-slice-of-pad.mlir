// RUN: kerf-opt %s --kerf-simplify --mlir-print-local-scope | FileCheck %s
// RUN: kerf-opt %s --kerf-simplify=goal=ops --mlir-print-local-scope | FileCheck %s

// Crash: swapping a slice with a pad assumes that the slice keeps the rank.
// The result is one padding value followed by the first three elements of row 1.
// CHECK-LABEL: func @padded_row(
// CHECK-SAME: %[[X:.*]]: tensor<3x4xf32>, %[[V:.*]]: f32) ->
// CHECK-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[X]][1, 0] [1, 3] [1, 1] : tensor<3x4xf32> to tensor<3xf32>
// CHECK-NEXT: %[[PAD:.*]] = tensor.pad %[[EXTRACT]] low[1] high[0] {
// CHECK-NEXT: ^bb0
// CHECK-NEXT:   tensor.yield %[[V]]
// CHECK-NEXT: } : tensor<3xf32> to tensor<4xf32>
// CHECK-NEXT: return %[[PAD]]
func.func @padded_row(%x: tensor<3x4xf32>, %v: f32) -> tensor<4xf32> {
  %p = tensor.pad %x low[0, 1] high[0, 1] {
  ^bb0(%i: index, %j: index):
    tensor.yield %v : f32
  } : tensor<3x4xf32> to tensor<3x6xf32>
  %r = tensor.extract_slice %p[1, 0] [1, 4] [1, 1] : tensor<3x6xf32> to tensor<4xf32>
  return %r : tensor<4xf32>
}
