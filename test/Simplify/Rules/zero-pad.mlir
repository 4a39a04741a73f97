// RUN: kerf-opt %s --kerf-simplify --mlir-print-local-scope | FileCheck %s
// RUN: kerf-opt %s --kerf-simplify=goal=ops --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: func @static(
// CHECK-SAME: %[[X:.*]]: tensor<4x8xf32>, %{{.*}}: f32) ->
// CHECK-NEXT: return %[[X]]
func.func @static(%x: tensor<4x8xf32>, %v: f32) -> tensor<4x8xf32> {
  %r = tensor.pad %x low[0, 0] high[0, 0] {
  ^bb0(%d0: index, %d1: index):
    tensor.yield %v : f32
  } : tensor<4x8xf32> to tensor<4x8xf32>
  return %r : tensor<4x8xf32>
}

// CHECK-LABEL: func @provably_zero(
// CHECK-SAME: %[[X:.*]]: tensor<?xf32, "a">, %{{.*}}: index, %{{.*}}: f32) ->
// CHECK-NEXT: return %[[X]]
func.func @provably_zero(%x: tensor<?xf32, "a">, %n: index, %v: f32) -> tensor<?xf32, "a"> {
  %c0 = arith.constant 0 : index
  %z = arith.subi %n, %n : index
  %r = tensor.pad %x low[%z] high[%c0] {
  ^bb0(%d0: index):
    tensor.yield %v : f32
  } : tensor<?xf32, "a"> to tensor<?xf32, "a">
  return %r : tensor<?xf32, "a">
}

// CHECK-LABEL: func @same_static_size(
// CHECK-SAME: %[[X:.*]]: tensor<7xf32>, %{{.*}}: index, %{{.*}}: index, %{{.*}}: f32) ->
// CHECK-NEXT: return %[[X]]
func.func @same_static_size(%x: tensor<7xf32>, %lo: index, %hi: index, %v: f32) -> tensor<7xf32> {
  %r = tensor.pad %x low[%lo] high[%hi] {
  ^bb0(%d0: index):
    tensor.yield %v : f32
  } : tensor<7xf32> to tensor<7xf32>
  return %r : tensor<7xf32>
}

// CHECK-LABEL: func @more_static_result(
// CHECK-SAME: %[[X:.*]]: tensor<?xf32>, %{{.*}}: f32) ->
// CHECK-NEXT: %[[CAST:.*]] = tensor.cast %[[X]] : tensor<?xf32> to tensor<8xf32>
// CHECK-NEXT: return %[[CAST]]
func.func @more_static_result(%x: tensor<?xf32>, %v: f32) -> tensor<8xf32> {
  %r = tensor.pad %x low[0] high[0] {
  ^bb0(%d0: index):
    tensor.yield %v : f32
  } : tensor<?xf32> to tensor<8xf32>
  return %r : tensor<8xf32>
}

// CHECK-LABEL: func @keep_nofold(
// CHECK-SAME: %[[X:.*]]: tensor<4xf32>, %[[V:.*]]: f32) ->
// CHECK-NEXT: %[[PAD:.*]] = tensor.pad %[[X]] nofold low[0] high[0] {
// CHECK-NEXT: ^bb0
// CHECK-NEXT:   tensor.yield %[[V]]
// CHECK-NEXT: }
// CHECK-NEXT: return %[[PAD]]
func.func @keep_nofold(%x: tensor<4xf32>, %v: f32) -> tensor<4xf32> {
  %r = tensor.pad %x nofold low[0] high[0] {
  ^bb0(%d0: index):
    tensor.yield %v : f32
  } : tensor<4xf32> to tensor<4xf32>
  return %r : tensor<4xf32>
}

// CHECK-LABEL: func @keep_same_dynamic_type(
// CHECK-SAME: %[[X:.*]]: tensor<?xf32>, %[[N:.*]]: index, %[[V:.*]]: f32) ->
// CHECK-NEXT: %[[PAD:.*]] = tensor.pad %[[X]] low[0] high[%[[N]]] {
// CHECK-NEXT: ^bb0
// CHECK-NEXT:   tensor.yield %[[V]]
// CHECK-NEXT: }
// CHECK-NEXT: return %[[PAD]]
func.func @keep_same_dynamic_type(%x: tensor<?xf32>, %n: index, %v: f32) -> tensor<?xf32> {
  %r = tensor.pad %x low[0] high[%n] {
  ^bb0(%d0: index):
    tensor.yield %v : f32
  } : tensor<?xf32> to tensor<?xf32>
  return %r : tensor<?xf32>
}

// CHECK-LABEL: func @keep_change_of_encoding(
// CHECK-SAME: %[[X:.*]]: tensor<4xf32, "a">, %[[V:.*]]: f32) ->
// CHECK-NEXT: %[[PAD:.*]] = tensor.pad %[[X]] low[0] high[0] {
// CHECK-NEXT: ^bb0
// CHECK-NEXT:   tensor.yield %[[V]]
// CHECK-NEXT: }
// CHECK-NEXT: return %[[PAD]]
func.func @keep_change_of_encoding(%x: tensor<4xf32, "a">, %v: f32) -> tensor<4xf32, "b"> {
  %r = tensor.pad %x low[0] high[0] {
  ^bb0(%d0: index):
    tensor.yield %v : f32
  } : tensor<4xf32, "a"> to tensor<4xf32, "b">
  return %r : tensor<4xf32, "b">
}
