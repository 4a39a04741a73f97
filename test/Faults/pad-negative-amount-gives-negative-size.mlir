// RUN: kerf-opt %s --kerf-simplify --mlir-print-local-scope | FileCheck %s
// RUN: kerf-opt %s --kerf-simplify=goal=ops --mlir-print-local-scope | FileCheck %s

// Invalid IR: a constant padding amount of -6 on a source of size 4.
// The size -2 must not enter a type; the pad keeps its dynamic result.
// Vacuous: the function is never defined.
// CHECK-LABEL: func @over_trimmed(
// CHECK-SAME: %[[X:.*]]: tensor<4xf32>, %[[V:.*]]: f32) ->
// CHECK-NEXT: %[[CST:.*]] = arith.constant -6 : index
// CHECK-NEXT: %[[PAD:.*]] = tensor.pad %[[X]] low[0] high[%[[CST]]] {
// CHECK-NEXT: ^bb0
// CHECK-NEXT:   tensor.yield %[[V]]
// CHECK-NEXT: }
// CHECK-NEXT: return %[[PAD]]
func.func @over_trimmed(%x: tensor<4xf32>, %v: f32) -> tensor<?xf32> {
  %m6 = arith.constant -6 : index
  %r = tensor.pad %x low[0] high[%m6] {
  ^bb0(%i: index):
    tensor.yield %v : f32
  } : tensor<4xf32> to tensor<?xf32>
  return %r : tensor<?xf32>
}
