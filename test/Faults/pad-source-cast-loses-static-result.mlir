// RUN: kerf-opt %s --kerf-simplify --mlir-print-local-scope | FileCheck %s
// RUN: kerf-opt %s --kerf-simplify=goal=ops --mlir-print-local-scope | FileCheck %s

// Lost static shape: absorbing a source cast re-infers the result type of a pad.
// The pad reads %x directly and its result stays tensor<6x20xf32>.
// CHECK-LABEL: func @pad_to_width(
// CHECK-SAME: %[[X:.*]]: tensor<6x?xf32>, %[[EXTRA:.*]]: index, %[[V:.*]]: f32) ->
// CHECK-NEXT: %[[PAD:.*]] = tensor.pad %[[X]] low[0, 0] high[0, %[[EXTRA]]] {
// CHECK-NEXT: ^bb0
// CHECK-NEXT:   tensor.yield %[[V]]
// CHECK-NEXT: } : tensor<6x?xf32> to tensor<6x20xf32>
// CHECK-NEXT: return %[[PAD]]
func.func @pad_to_width(%x: tensor<6x?xf32>, %extra: index, %v: f32) -> tensor<6x20xf32> {
  %s = tensor.cast %x : tensor<6x?xf32> to tensor<?x?xf32>
  %r = tensor.pad %s low[0, 0] high[0, %extra] {
  ^bb0(%i: index, %j: index):
    tensor.yield %v : f32
  } : tensor<?x?xf32> to tensor<6x20xf32>
  return %r : tensor<6x20xf32>
}
