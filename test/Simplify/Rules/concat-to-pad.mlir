// RUN: kerf-opt %s --kerf-simplify --mlir-print-local-scope | FileCheck %s
// RUN: kerf-opt %s --kerf-simplify=goal=ops --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: func @both_sides(
// CHECK-SAME: %[[X:.*]]: tensor<4xf32>, %[[V:.*]]: f32) ->
// CHECK-NEXT: %[[PAD:.*]] = tensor.pad %[[X]] low[2] high[3] {
// CHECK-NEXT: ^bb0
// CHECK-NEXT:   tensor.yield %[[V]]
// CHECK-NEXT: } : tensor<4xf32> to tensor<9xf32>
// CHECK-NEXT: return %[[PAD]]
func.func @both_sides(%x: tensor<4xf32>, %v: f32) -> tensor<9xf32> {
  %a = tensor.splat %v : tensor<2xf32>
  %empty = tensor.empty() : tensor<3xf32>
  %b = linalg.fill ins(%v : f32) outs(%empty : tensor<3xf32>) -> tensor<3xf32>
  %r = tensor.concat dim(0) %a, %x, %b : (tensor<2xf32>, tensor<4xf32>, tensor<3xf32>) -> tensor<9xf32>
  return %r : tensor<9xf32>
}

// CHECK-LABEL: func @symbolic(
// CHECK-SAME: %[[X:.*]]: tensor<4x?xf32, "a">, %[[V:.*]]: f32, %[[N:.*]]: index) ->
// CHECK-NEXT: %[[PAD:.*]] = tensor.pad %[[X]] low[0, 0] high[0, %[[N]]] {
// CHECK-NEXT: ^bb0
// CHECK-NEXT:   tensor.yield %[[V]]
// CHECK-NEXT: } : tensor<4x?xf32, "a"> to tensor<4x?xf32, "a">
// CHECK-NEXT: return %[[PAD]]
func.func @symbolic(%x: tensor<4x?xf32, "a">, %v: f32, %n: index) -> tensor<4x?xf32, "a"> {
  %empty = tensor.empty(%n) : tensor<4x?xf32, "a">
  %b = linalg.fill ins(%v : f32) outs(%empty : tensor<4x?xf32, "a">) -> tensor<4x?xf32, "a">
  %r = tensor.concat dim(1) %x, %b : (tensor<4x?xf32, "a">, tensor<4x?xf32, "a">) -> tensor<4x?xf32, "a">
  return %r : tensor<4x?xf32, "a">
}

// CHECK-LABEL: func @constant(
// CHECK-SAME: %[[X:.*]]: tensor<4xf32>) ->
// CHECK-NEXT: %[[CST:.*]] = arith.constant 0.000000e+00 : f32
// CHECK-NEXT: %[[PAD:.*]] = tensor.pad %[[X]] low[2] high[0] {
// CHECK-NEXT: ^bb0
// CHECK-NEXT:   tensor.yield %[[CST]]
// CHECK-NEXT: } : tensor<4xf32> to tensor<6xf32>
// CHECK-NEXT: return %[[PAD]]
func.func @constant(%x: tensor<4xf32>) -> tensor<6xf32> {
  %a = arith.constant dense<0.0> : tensor<2xf32>
  %r = tensor.concat dim(0) %a, %x : (tensor<2xf32>, tensor<4xf32>) -> tensor<6xf32>
  return %r : tensor<6xf32>
}

// CHECK-LABEL: func @keep_two_values(
// CHECK-SAME: %[[X:.*]]: tensor<4xf32>, %[[V:.*]]: f32, %[[U:.*]]: f32) ->
// CHECK-NEXT: %[[SPLAT:.*]] = tensor.splat %[[V]]
// CHECK-NEXT: %[[SPLAT_2:.*]] = tensor.splat %[[U]]
// CHECK-NEXT: %[[CONCAT:.*]] = tensor.concat dim(0) %[[SPLAT]], %[[X]], %[[SPLAT_2]]
// CHECK-NEXT: return %[[CONCAT]]
func.func @keep_two_values(%x: tensor<4xf32>, %v: f32, %u: f32) -> tensor<9xf32> {
  %a = tensor.splat %v : tensor<2xf32>
  %b = tensor.splat %u : tensor<3xf32>
  %r = tensor.concat dim(0) %a, %x, %b : (tensor<2xf32>, tensor<4xf32>, tensor<3xf32>) -> tensor<9xf32>
  return %r : tensor<9xf32>
}

// CHECK-LABEL: func @keep_filler_in_the_middle(
// CHECK-SAME: %[[X:.*]]: tensor<4xf32>, %[[Y:.*]]: tensor<4xf32>, %[[V:.*]]: f32) ->
// CHECK-NEXT: %[[SPLAT:.*]] = tensor.splat %[[V]]
// CHECK-NEXT: %[[CONCAT:.*]] = tensor.concat dim(0) %[[X]], %[[SPLAT]], %[[Y]]
// CHECK-NEXT: return %[[CONCAT]]
func.func @keep_filler_in_the_middle(%x: tensor<4xf32>, %y: tensor<4xf32>, %v: f32) -> tensor<10xf32> {
  %a = tensor.splat %v : tensor<2xf32>
  %r = tensor.concat dim(0) %x, %a, %y : (tensor<4xf32>, tensor<2xf32>, tensor<4xf32>) -> tensor<10xf32>
  return %r : tensor<10xf32>
}
