// RUN: kerf-opt %s --kerf-simplify --mlir-print-local-scope | FileCheck %s
// RUN: kerf-opt %s --kerf-simplify=goal=ops --mlir-print-local-scope | FileCheck %s

// Crash: a concat has a static size along a dim where its operands are dynamic.
// %b starts at the run-time size of %a in a result of 9 elements.
// CHECK-LABEL: func @known_total(
// CHECK-SAME: %[[A:.*]]: tensor<?xf32>, %[[B:.*]]: tensor<?xf32>) ->
// CHECK-NEXT: %[[CONCAT:.*]] = tensor.concat dim(0) %[[A]], %[[B]]
// CHECK-NEXT: return %[[CONCAT]]
func.func @known_total(%a: tensor<?xf32>, %b: tensor<?xf32>) -> tensor<9xf32> {
  %r = tensor.concat dim(0) %a, %b : (tensor<?xf32>, tensor<?xf32>) -> tensor<9xf32>
  return %r : tensor<9xf32>
}
