// RUN: kerf-opt %s --kerf-simplify --mlir-print-local-scope | FileCheck %s
// RUN: kerf-opt %s --kerf-simplify=goal=ops --mlir-print-local-scope | FileCheck %s

// Miscompile: a slice at offset 0 with the same dynamic type is taken for the source.
// The result has %n elements, which may be fewer than %x has.
// CHECK-LABEL: func @prefix(
// CHECK-SAME: %[[X:.*]]: tensor<?xi32>, %[[N:.*]]: index) ->
// CHECK-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[X]][0] [%[[N]]] [1]
// CHECK-NEXT: return %[[EXTRACT]]
func.func @prefix(%x: tensor<?xi32>, %n: index) -> tensor<?xi32> {
  %r = tensor.extract_slice %x[0] [%n] [1] : tensor<?xi32> to tensor<?xi32>
  return %r : tensor<?xi32>
}
