// RUN: kerf-opt %s --kerf-simplify --mlir-print-local-scope | FileCheck %s
// RUN: kerf-opt %s --kerf-simplify=goal=ops --mlir-print-local-scope | FileCheck %s

// Missed fold: a slice takes exactly the unpadded part of a pad.
// It equals %x.
// CHECK-LABEL: func @unpad(
// CHECK-SAME: %[[X:.*]]: tensor<5xf32>, %{{.*}}: f32) ->
// CHECK-NEXT: return %[[X]]
func.func @unpad(%x: tensor<5xf32>, %v: f32) -> tensor<5xf32> {
  %p = tensor.pad %x low[2] high[4] {
  ^bb0(%i: index):
    tensor.yield %v : f32
  } : tensor<5xf32> to tensor<11xf32>
  %r = tensor.extract_slice %p[2] [5] [1] : tensor<11xf32> to tensor<5xf32>
  return %r : tensor<5xf32>
}
