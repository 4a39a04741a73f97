// RUN: kerf-opt %s --kerf-simplify --mlir-print-local-scope | FileCheck %s
// RUN: kerf-opt %s --kerf-simplify=goal=ops --mlir-print-local-scope | FileCheck %s

// Crash: a dim query on an empty tensor has a constant index beyond the rank.
// The query is undefined when it runs and is left unfolded.
// Vacuous: the function is never defined.
// CHECK-LABEL: func @fifth_dim(
// CHECK-SAME: %[[N:.*]]: index) ->
// CHECK-NEXT: %[[C4:.*]] = arith.constant 4 : index
// CHECK-NEXT: %[[EMPTY:.*]] = tensor.empty(%[[N]])
// CHECK-NEXT: %[[DIM:.*]] = tensor.dim %[[EMPTY]], %[[C4]]
// CHECK-NEXT: return %[[DIM]]
func.func @fifth_dim(%n: index) -> index {
  %c4 = arith.constant 4 : index
  %e = tensor.empty(%n) : tensor<?x3xf32>
  %r = tensor.dim %e, %c4 : tensor<?x3xf32>
  return %r : index
}
