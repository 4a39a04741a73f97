// RUN: kerf-opt %s --kerf-simplify --mlir-print-local-scope | FileCheck %s
// RUN: kerf-opt %s --kerf-simplify=goal=ops --mlir-print-local-scope | FileCheck %s

// Lost encoding: folding a constant padding amount rebuilds the result type without it.
// The refined pad has type tensor<8xf16, "banked">.
// CHECK-LABEL: func @encoded_pad(
// CHECK-SAME: %[[X:.*]]: tensor<5xf16, "banked">, %[[V:.*]]: f16) ->
// CHECK-NEXT: %[[PAD:.*]] = tensor.pad %[[X]] low[0] high[3] {
// CHECK-NEXT: ^bb0
// CHECK-NEXT:   tensor.yield %[[V]]
// CHECK-NEXT: } : tensor<5xf16, "banked"> to tensor<8xf16, "banked">
// CHECK-NEXT: %[[CAST:.*]] = tensor.cast %[[PAD]] : tensor<8xf16, "banked"> to tensor<?xf16, "banked">
// CHECK-NEXT: return %[[CAST]]
func.func @encoded_pad(%x: tensor<5xf16, "banked">, %v: f16) -> tensor<?xf16, "banked"> {
  %c3 = arith.constant 3 : index
  %r = tensor.pad %x low[0] high[%c3] {
  ^bb0(%i: index):
    tensor.yield %v : f16
  } : tensor<5xf16, "banked"> to tensor<?xf16, "banked">
  return %r : tensor<?xf16, "banked">
}
