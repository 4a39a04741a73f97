// RUN: kerf-opt %s --kerf-simplify --mlir-print-local-scope | FileCheck %s
// RUN: kerf-opt %s --kerf-simplify=goal=ops --mlir-print-local-scope | FileCheck %s

// Miscompile: the static type of a loop's initial value is forced on every iteration.
// The carried tensor loses one element per trip, so its final size is 6 - %trips.
// CHECK-LABEL: func @shrinking_carry(
// CHECK-SAME: %[[X:.*]]: tensor<6xi32>, %[[TRIPS:.*]]: index) ->
// CHECK-NEXT: %[[C0:.*]] = arith.constant 0 : index
// CHECK-NEXT: %[[C1:.*]] = arith.constant 1 : index
// CHECK-NEXT: %[[CAST:.*]] = tensor.cast %[[X]]
// CHECK-NEXT: %[[FOR:.*]] = scf.for %[[IV:.*]] = %[[C0]] to %[[TRIPS]] step %[[C1]] iter_args(%[[CARRIED:.*]] = %[[CAST]]) -> (tensor<?xi32>) {
// CHECK-NEXT:   %[[DIM:.*]] = tensor.dim %[[CARRIED]], %[[C0]]
// CHECK-NEXT:   %[[SUBI:.*]] = arith.subi %[[DIM]], %[[C1]]
// CHECK-NEXT:   %[[EXTRACT:.*]] = tensor.extract_slice %[[CARRIED]][0] [%[[SUBI]]] [1]
// CHECK-NEXT:   scf.yield %[[EXTRACT]]
// CHECK-NEXT: }
// CHECK-NEXT: %[[DIM_2:.*]] = tensor.dim %[[FOR]], %[[C0]]
// CHECK-NEXT: return %[[DIM_2]]
func.func @shrinking_carry(%x: tensor<6xi32>, %trips: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %start = tensor.cast %x : tensor<6xi32> to tensor<?xi32>
  %end = scf.for %i = %c0 to %trips step %c1 iter_args(%cur = %start) -> (tensor<?xi32>) {
    %n = tensor.dim %cur, %c0 : tensor<?xi32>
    %m = arith.subi %n, %c1 : index
    %rest = tensor.extract_slice %cur[0] [%m] [1] : tensor<?xi32> to tensor<?xi32>
    scf.yield %rest : tensor<?xi32>
  }
  %size = tensor.dim %end, %c0 : tensor<?xi32>
  return %size : index
}
