// RUN: kerf-opt %s --kerf-simplify --mlir-print-local-scope | FileCheck %s
// RUN: kerf-opt %s --kerf-simplify=goal=ops --mlir-print-local-scope | FileCheck %s

// Miscompile: two pads are merged although their padding values differ.
// The result is %x, then one %inner, then two %outer.
// CHECK-LABEL: func @two_borders(
// CHECK-SAME: %[[X:.*]]: tensor<2xi32>, %[[INNER:.*]]: i32, %[[OUTER:.*]]: i32) ->
// CHECK-NEXT: %[[PAD:.*]] = tensor.pad %[[X]] low[0] high[1] {
// CHECK-NEXT: ^bb0
// CHECK-NEXT:   tensor.yield %[[INNER]]
// CHECK-NEXT: }
// CHECK-NEXT: %[[PAD_2:.*]] = tensor.pad %[[PAD]] low[0] high[2] {
// CHECK-NEXT: ^bb0
// CHECK-NEXT:   tensor.yield %[[OUTER]]
// CHECK-NEXT: }
// CHECK-NEXT: return %[[PAD_2]]
func.func @two_borders(%x: tensor<2xi32>, %inner: i32, %outer: i32) -> tensor<5xi32> {
  %a = tensor.pad %x low[0] high[1] {
  ^bb0(%i: index):
    tensor.yield %inner : i32
  } : tensor<2xi32> to tensor<3xi32>
  %r = tensor.pad %a low[0] high[2] {
  ^bb0(%i: index):
    tensor.yield %outer : i32
  } : tensor<3xi32> to tensor<5xi32>
  return %r : tensor<5xi32>
}
