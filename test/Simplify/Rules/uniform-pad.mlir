// RUN: kerf-opt %s --kerf-simplify --mlir-print-local-scope | FileCheck %s --check-prefixes=CHECK,TRAFFIC
// RUN: kerf-opt %s --kerf-simplify=goal=ops --mlir-print-local-scope | FileCheck %s --check-prefixes=CHECK,OPS

// CHECK-LABEL: func @fill(
// CHECK-SAME: %[[V:.*]]: f32) ->
// TRAFFIC-NEXT: %[[EMPTY:.*]] = tensor.empty() : tensor<8xf32>
// TRAFFIC-NEXT: %[[FILL:.*]] = linalg.fill ins(%[[V]] : f32) outs(%[[EMPTY]] : tensor<8xf32>) -> tensor<8xf32>
// TRAFFIC-NEXT: return %[[FILL]]
// OPS-NEXT: %[[SPLAT:.*]] = tensor.splat %[[V]] : tensor<8xf32>
// OPS-NEXT: return %[[SPLAT]]
func.func @fill(%v: f32) -> tensor<8xf32> {
  %empty = tensor.empty() : tensor<4xf32>
  %f = linalg.fill ins(%v : f32) outs(%empty : tensor<4xf32>) -> tensor<4xf32>
  %r = tensor.pad %f low[1] high[3] {
  ^bb0(%d0: index):
    tensor.yield %v : f32
  } : tensor<4xf32> to tensor<8xf32>
  return %r : tensor<8xf32>
}

// CHECK-LABEL: func @symbolic(
// CHECK-SAME: %[[V:.*]]: f32, %[[N:.*]]: index, %[[M:.*]]: index) ->
// TRAFFIC-NEXT: %[[INDEX:.*]] = affine.apply affine_map<(d0, d1) -> (d0 + d1 + 2)>(%[[N]], %[[M]])
// TRAFFIC-NEXT: %[[EMPTY:.*]] = tensor.empty(%[[INDEX]]) : tensor<?xf32, "a">
// TRAFFIC-NEXT: %[[FILL:.*]] = linalg.fill ins(%[[V]] : f32) outs(%[[EMPTY]] : tensor<?xf32, "a">) -> tensor<?xf32, "a">
// TRAFFIC-NEXT: return %[[FILL]]
// OPS-NEXT: %[[INDEX:.*]] = affine.apply affine_map<(d0, d1) -> (d0 + d1 + 2)>(%[[N]], %[[M]])
// OPS-NEXT: %[[SPLAT:.*]] = tensor.splat %[[V]][%[[INDEX]]] : tensor<?xf32, "a">
// OPS-NEXT: return %[[SPLAT]]
func.func @symbolic(%v: f32, %n: index, %m: index) -> tensor<?xf32, "a"> {
  %f = tensor.splat %v[%n] : tensor<?xf32, "a">
  %r = tensor.pad %f low[%m] high[2] {
  ^bb0(%d0: index):
    tensor.yield %v : f32
  } : tensor<?xf32, "a"> to tensor<?xf32, "a">
  return %r : tensor<?xf32, "a">
}

// CHECK-LABEL: func @no_element(
// CHECK-SAME: %{{.*}}: tensor<0x4xf32>, %[[V:.*]]: f32) ->
// TRAFFIC-NEXT: %[[EMPTY:.*]] = tensor.empty() : tensor<2x6xf32>
// TRAFFIC-NEXT: %[[FILL:.*]] = linalg.fill ins(%[[V]] : f32) outs(%[[EMPTY]] : tensor<2x6xf32>) -> tensor<2x6xf32>
// TRAFFIC-NEXT: return %[[FILL]]
// OPS-NEXT: %[[SPLAT:.*]] = tensor.splat %[[V]] : tensor<2x6xf32>
// OPS-NEXT: return %[[SPLAT]]
func.func @no_element(%x: tensor<0x4xf32>, %v: f32) -> tensor<2x6xf32> {
  %r = tensor.pad %x low[1, 0] high[1, 2] {
  ^bb0(%d0: index, %d1: index):
    tensor.yield %v : f32
  } : tensor<0x4xf32> to tensor<2x6xf32>
  return %r : tensor<2x6xf32>
}

// CHECK-LABEL: func @keep_other_value(
// CHECK-SAME: %[[V:.*]]: f32, %[[U:.*]]: f32) ->
// CHECK-NEXT: %[[SPLAT:.*]] = tensor.splat %[[V]]
// CHECK-NEXT: %[[PAD:.*]] = tensor.pad %[[SPLAT]] low[1] high[3] {
// CHECK-NEXT: ^bb0
// CHECK-NEXT:   tensor.yield %[[U]]
// CHECK-NEXT: }
// CHECK-NEXT: return %[[PAD]]
func.func @keep_other_value(%v: f32, %u: f32) -> tensor<8xf32> {
  %f = tensor.splat %v : tensor<4xf32>
  %r = tensor.pad %f low[1] high[3] {
  ^bb0(%d0: index):
    tensor.yield %u : f32
  } : tensor<4xf32> to tensor<8xf32>
  return %r : tensor<8xf32>
}

// CHECK-LABEL: func @keep_nofold(
// CHECK-SAME: %[[V:.*]]: f32) ->
// CHECK-NEXT: %[[EMPTY:.*]] = tensor.empty()
// CHECK-NEXT: %[[FILL:.*]] = linalg.fill ins(%[[V]] : {{.*}}) outs(%[[EMPTY]] : {{.*}})
// CHECK-NEXT: %[[PAD:.*]] = tensor.pad %[[FILL]] nofold low[1] high[3] {
// CHECK-NEXT: ^bb0
// CHECK-NEXT:   tensor.yield %[[V]]
// CHECK-NEXT: }
// CHECK-NEXT: return %[[PAD]]
func.func @keep_nofold(%v: f32) -> tensor<8xf32> {
  %empty = tensor.empty() : tensor<4xf32>
  %f = linalg.fill ins(%v : f32) outs(%empty : tensor<4xf32>) -> tensor<4xf32>
  %r = tensor.pad %f nofold low[1] high[3] {
  ^bb0(%d0: index):
    tensor.yield %v : f32
  } : tensor<4xf32> to tensor<8xf32>
  return %r : tensor<8xf32>
}
