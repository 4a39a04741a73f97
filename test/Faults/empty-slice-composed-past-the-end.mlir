// RUN: kerf-opt %s --kerf-simplify --mlir-print-local-scope | FileCheck %s
// RUN: kerf-opt %s --kerf-simplify=goal=ops --mlir-print-local-scope | FileCheck %s

// Miscompile: with %o = 3 and %n = 0 both slices are in bounds, but the composed offset is 6 of 5.
// The slices merge only where the size is known to be positive or the new offset to be in range.
// CHECK-LABEL: func @maybe_empty(
// CHECK-SAME: %[[X:.*]]: tensor<5xi32>, %[[O:.*]]: index, %[[N:.*]]: index) ->
// CHECK-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[X]][0] [3] [2]
// CHECK-NEXT: %[[EXTRACT_2:.*]] = tensor.extract_slice %[[EXTRACT]][%[[O]]] [%[[N]]] [1]
// CHECK-NEXT: return %[[EXTRACT_2]]
func.func @maybe_empty(%x: tensor<5xi32>, %o: index, %n: index) -> tensor<?xi32> {
  %a = tensor.extract_slice %x[0] [3] [2] : tensor<5xi32> to tensor<3xi32>
  %r = tensor.extract_slice %a[%o] [%n] [1] : tensor<3xi32> to tensor<?xi32>
  return %r : tensor<?xi32>
}
