// RUN: kerf-opt %s --kerf-simplify --mlir-print-local-scope | FileCheck %s
// RUN: kerf-opt %s --kerf-simplify=goal=ops --mlir-print-local-scope | FileCheck %s

// Lost encoding: shape inference casts the encoding off a fully static concat.
// No shape can be refined, so the concat and its types stay as they are.
// CHECK-LABEL: func @encoded_concat(
// CHECK-SAME: %[[A:.*]]: tensor<2x3xf16, "banked">, %[[B:.*]]: tensor<4x3xf16, "banked">) ->
// CHECK-NEXT: %[[CONCAT:.*]] = tensor.concat dim(0) %[[A]], %[[B]]
// CHECK-NEXT: return %[[CONCAT]]
func.func @encoded_concat(%a: tensor<2x3xf16, "banked">, %b: tensor<4x3xf16, "banked">) -> tensor<6x3xf16, "banked"> {
  %r = tensor.concat dim(0) %a, %b : (tensor<2x3xf16, "banked">, tensor<4x3xf16, "banked">) -> tensor<6x3xf16, "banked">
  return %r : tensor<6x3xf16, "banked">
}
