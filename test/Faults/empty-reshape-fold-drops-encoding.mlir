// RUN: kerf-opt %s --kerf-simplify --mlir-print-local-scope | FileCheck %s
// RUN: kerf-opt %s --kerf-simplify=goal=ops --mlir-print-local-scope | FileCheck %s

// Lost encoding: a reshape of an empty tensor becomes an empty tensor without it.
// The result is one empty tensor of type tensor<12xf32, "banked">.
// Vacuous: no element of the result is specified.
// CHECK-LABEL: func @encoded_flat_empty(
// CHECK-NEXT: %[[EMPTY:.*]] = tensor.empty() : tensor<12xf32, "banked">
// CHECK-NEXT: return %[[EMPTY]]
func.func @encoded_flat_empty() -> tensor<12xf32, "banked"> {
  %e = tensor.empty() : tensor<3x4xf32, "banked">
  %r = tensor.collapse_shape %e [[0, 1]] : tensor<3x4xf32, "banked"> into tensor<12xf32, "banked">
  return %r : tensor<12xf32, "banked">
}
