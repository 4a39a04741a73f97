// RUN: kerf-opt %s --kerf-simplify --mlir-print-local-scope | FileCheck %s
// RUN: kerf-opt %s --kerf-simplify=goal=ops --mlir-print-local-scope | FileCheck %s

// Extra buffer: the destination slice is defined after the temporary is filled.
// Moving the slice up lets the fill write into %d, with no temporary.
// CHECK-LABEL: func @late_destination(
// CHECK-SAME: %[[D:.*]]: tensor<5x4xf32>, %[[V:.*]]: f32, %[[I:.*]]: index) ->
// CHECK-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[D]][%[[I]], 0] [1, 4] [1, 1] : tensor<5x4xf32> to tensor<4xf32>
// CHECK-NEXT: %[[FILL:.*]] = linalg.fill ins(%[[V]] : f32) outs(%[[EXTRACT]] : tensor<4xf32>) -> tensor<4xf32>
// CHECK-NEXT: %[[INSERT:.*]] = tensor.insert_slice %[[FILL]] into %[[D]][%[[I]], 0] [1, 4] [1, 1] : tensor<4xf32> into tensor<5x4xf32>
// CHECK-NEXT: return %[[INSERT]]
func.func @late_destination(%d: tensor<5x4xf32>, %v: f32, %i: index) -> tensor<5x4xf32> {
  %e = tensor.empty() : tensor<4xf32>
  %f = linalg.fill ins(%v : f32) outs(%e : tensor<4xf32>) -> tensor<4xf32>
  %row = tensor.extract_slice %d[%i, 0] [1, 4] [1, 1] : tensor<5x4xf32> to tensor<1x4xf32>
  %a = tensor.insert_slice %f into %row[0, 0] [1, 4] [1, 1] : tensor<4xf32> into tensor<1x4xf32>
  %r = tensor.insert_slice %a into %d[%i, 0] [1, 4] [1, 1] : tensor<1x4xf32> into tensor<5x4xf32>
  return %r : tensor<5x4xf32>
}
