// RUN: kerf-opt %s --kerf-simplify --mlir-print-local-scope | FileCheck %s
// RUN: kerf-opt %s --kerf-simplify=goal=ops --mlir-print-local-scope | FileCheck %s

// Invalid IR: an empty tensor is both the source and the destination of an insert.
// It cannot be replaced by a slice of itself; every use stays dominated.
// Vacuous: no element of the result is specified.
// CHECK-LABEL: func @self_insert(
// CHECK-NEXT: %[[EMPTY:.*]] = tensor.empty() : tensor<2x5xi32>
// CHECK-NEXT: return %[[EMPTY]]
func.func @self_insert() -> tensor<2x5xi32> {
  %e = tensor.empty() : tensor<2x5xi32>
  %r = tensor.insert_slice %e into %e[0, 0] [2, 5] [1, 1] : tensor<2x5xi32> into tensor<2x5xi32>
  return %r : tensor<2x5xi32>
}
