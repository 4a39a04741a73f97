// RUN: kerf-opt %s --kerf-simplify --mlir-print-local-scope | FileCheck %s
// RUN: kerf-opt %s --kerf-simplify=goal=ops --mlir-print-local-scope | FileCheck %s

// Missed fold: a pad with dynamic amounts has the same static type as its source.
// It equals %x only because non-negative amounts that sum to 0 are both 0.
// CHECK-LABEL: func @zero_sum_pad(
// CHECK-SAME: %[[X:.*]]: tensor<7xf32>, %{{.*}}: index, %{{.*}}: index, %{{.*}}: f32) ->
// CHECK-NEXT: return %[[X]]
func.func @zero_sum_pad(%x: tensor<7xf32>, %lo: index, %hi: index, %v: f32) -> tensor<7xf32> {
  %r = tensor.pad %x low[%lo] high[%hi] {
  ^bb0(%i: index):
    tensor.yield %v : f32
  } : tensor<7xf32> to tensor<7xf32>
  return %r : tensor<7xf32>
}
