// RUN: kerf-opt %s --kerf-simplify --mlir-print-local-scope | FileCheck %s
// RUN: kerf-opt %s --kerf-simplify=goal=ops --mlir-print-local-scope | FileCheck %s

// Miscompile: peeling the first trip makes a loop with no trips write a slice.
// When %n is 0 the result is %d unchanged.
// CHECK-LABEL: func @stamp_pairs(
// CHECK-SAME: %[[P:.*]]: tensor<2xi32>, %[[D:.*]]: tensor<6xi32>, %[[N:.*]]: index) ->
// CHECK-NEXT: %[[C0:.*]] = arith.constant 0 : index
// CHECK-NEXT: %[[C2:.*]] = arith.constant 2 : index
// CHECK-NEXT: %[[FOR:.*]] = scf.for %[[IV:.*]] = %[[C0]] to %[[N]] step %[[C2]] iter_args(%[[CARRIED:.*]] = %[[D]]) -> (tensor<6xi32>) {
// CHECK-NEXT:   %[[INSERT:.*]] = tensor.insert_slice %[[P]] into %[[CARRIED]][%[[IV]]] [2] [1]
// CHECK-NEXT:   scf.yield %[[INSERT]]
// CHECK-NEXT: }
// CHECK-NEXT: return %[[FOR]]
func.func @stamp_pairs(%p: tensor<2xi32>, %d: tensor<6xi32>, %n: index) -> tensor<6xi32> {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %r = scf.for %i = %c0 to %n step %c2 iter_args(%t = %d) -> (tensor<6xi32>) {
    %w = tensor.insert_slice %p into %t[%i] [2] [1] : tensor<2xi32> into tensor<6xi32>
    scf.yield %w : tensor<6xi32>
  }
  return %r : tensor<6xi32>
}
