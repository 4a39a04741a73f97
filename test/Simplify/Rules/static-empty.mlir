// RUN: kerf-opt %s --kerf-simplify --mlir-print-local-scope | FileCheck %s
// RUN: kerf-opt %s --kerf-simplify=goal=ops --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: func @constant_size(
// CHECK-SAME: %[[N:.*]]: index, %[[V:.*]]: f32) ->
// CHECK-NEXT: %[[EMPTY:.*]] = tensor.empty(%[[N]]) : tensor<4x?xf32>
// CHECK-NEXT: %[[FILL:.*]] = linalg.fill ins(%[[V]] : f32) outs(%[[EMPTY]] : tensor<4x?xf32>) -> tensor<4x?xf32>
// CHECK-NEXT: %[[CAST:.*]] = tensor.cast %[[FILL]] : tensor<4x?xf32> to tensor<?x?xf32>
// CHECK-NEXT: return %[[CAST]]
func.func @constant_size(%n: index, %v: f32) -> tensor<?x?xf32> {
  %c4 = arith.constant 4 : index
  %empty = tensor.empty(%c4, %n) : tensor<?x?xf32>
  %r = linalg.fill ins(%v : f32) outs(%empty : tensor<?x?xf32>) -> tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}

// Vacuous: no element of the result is specified.
// CHECK-LABEL: func @provably_constant(
// CHECK-NEXT: %[[EMPTY:.*]] = tensor.empty() : tensor<4xf32, "a">
// CHECK-NEXT: %[[CAST:.*]] = tensor.cast %[[EMPTY]] : tensor<4xf32, "a"> to tensor<?xf32, "a">
// CHECK-NEXT: return %[[CAST]]
func.func @provably_constant(%i: index) -> tensor<?xf32, "a"> {
  %at = affine.apply affine_map<()[s0] -> (s0 + 4)>()[%i]
  %n = arith.subi %at, %i : index
  %r = tensor.empty(%n) : tensor<?xf32, "a">
  return %r : tensor<?xf32, "a">
}

// CHECK-LABEL: func @splat(
// CHECK-SAME: %[[V:.*]]: f32) ->
// CHECK-NEXT: %[[SPLAT:.*]] = tensor.splat %[[V]] : tensor<4xf32>
// CHECK-NEXT: %[[CAST:.*]] = tensor.cast %[[SPLAT]] : tensor<4xf32> to tensor<?xf32>
// CHECK-NEXT: return %[[CAST]]
func.func @splat(%v: f32) -> tensor<?xf32> {
  %c4 = arith.constant 4 : index
  %r = tensor.splat %v[%c4] : tensor<?xf32>
  return %r : tensor<?xf32>
}

// CHECK-LABEL: func @keep_unknown_size(
// CHECK-SAME: %[[N:.*]]: index, %[[V:.*]]: f32) ->
// CHECK-NEXT: %[[EMPTY:.*]] = tensor.empty(%[[N]])
// CHECK-NEXT: %[[FILL:.*]] = linalg.fill ins(%[[V]] : {{.*}}) outs(%[[EMPTY]] : {{.*}})
// CHECK-NEXT: return %[[FILL]]
func.func @keep_unknown_size(%n: index, %v: f32) -> tensor<?xf32> {
  %empty = tensor.empty(%n) : tensor<?xf32>
  %r = linalg.fill ins(%v : f32) outs(%empty : tensor<?xf32>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}

// Vacuous: a negative size is invalid, and has no type.
// CHECK-LABEL: func @keep_negative_size(
// CHECK-SAME: %[[V:.*]]: f32) ->
// CHECK-NEXT: %[[CST:.*]] = arith.constant -2 : index
// CHECK-NEXT: %[[EMPTY:.*]] = tensor.empty(%[[CST]])
// CHECK-NEXT: %[[FILL:.*]] = linalg.fill ins(%[[V]] : {{.*}}) outs(%[[EMPTY]] : {{.*}})
// CHECK-NEXT: return %[[FILL]]
func.func @keep_negative_size(%v: f32) -> tensor<?xf32> {
  %c_minus2 = arith.constant -2 : index
  %empty = tensor.empty(%c_minus2) : tensor<?xf32>
  %r = linalg.fill ins(%v : f32) outs(%empty : tensor<?xf32>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}
