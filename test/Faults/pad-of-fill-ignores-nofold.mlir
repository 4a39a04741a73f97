// RUN: kerf-opt %s --kerf-simplify --mlir-print-local-scope | FileCheck %s
// RUN: kerf-opt %s --kerf-simplify=goal=ops --mlir-print-local-scope | FileCheck %s

// Lost encoding and attribute: a nofold pad of a fill becomes one larger fill with no encoding.
// The pad stays, with its type.
// CHECK-LABEL: func @kept_pad(
// CHECK-SAME: %[[V:.*]]: f32) ->
// CHECK-NEXT: %[[EMPTY:.*]] = tensor.empty()
// CHECK-NEXT: %[[FILL:.*]] = linalg.fill ins(%[[V]] : {{.*}}) outs(%[[EMPTY]] : {{.*}})
// CHECK-NEXT: %[[PAD:.*]] = tensor.pad %[[FILL]] nofold low[0] high[4] {
// CHECK-NEXT: ^bb0
// CHECK-NEXT:   tensor.yield %[[V]]
// CHECK-NEXT: }
// CHECK-NEXT: return %[[PAD]]
func.func @kept_pad(%v: f32) -> tensor<8xf32, "banked"> {
  %e = tensor.empty() : tensor<4xf32, "banked">
  %f = linalg.fill ins(%v : f32) outs(%e : tensor<4xf32, "banked">) -> tensor<4xf32, "banked">
  %r = tensor.pad %f nofold low[0] high[4] {
  ^bb0(%i: index):
    tensor.yield %v : f32
  } : tensor<4xf32, "banked"> to tensor<8xf32, "banked">
  return %r : tensor<8xf32, "banked">
}
