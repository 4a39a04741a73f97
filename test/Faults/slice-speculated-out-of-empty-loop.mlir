// RUN: kerf-opt %s --kerf-simplify --mlir-print-local-scope | FileCheck %s
// RUN: kerf-opt %s --kerf-simplify=goal=ops --mlir-print-local-scope | FileCheck %s

// Speculation: a slice that is in bounds only when the loop runs is loop-invariant.
// With %n = 0, %x may be shorter than 4, but the slice is then unused poison:
// hoisting it is right, the function returns %init, and the checker stays silent.
// CHECK-LABEL: func @maybe_no_trips(
// CHECK-SAME: %[[X:.*]]: tensor<?xf32>, %[[INIT:.*]]: tensor<4xf32>, %[[N:.*]]: index) ->
// CHECK-NEXT: %[[C0:.*]] = arith.constant 0 : index
// CHECK-NEXT: %[[C1:.*]] = arith.constant 1 : index
// CHECK-NEXT: %[[FOR:.*]] = scf.for %[[IV:.*]] = %[[C0]] to %[[N]] step %[[C1]] iter_args(%[[CARRIED:.*]] = %[[INIT]]) -> (tensor<4xf32>) {
// CHECK-NEXT:   %[[EXTRACT:.*]] = tensor.extract_slice %[[X]][0] [4] [1]
// CHECK-NEXT:   %[[ADDF:.*]] = arith.addf %[[CARRIED]], %[[EXTRACT]]
// CHECK-NEXT:   scf.yield %[[ADDF]]
// CHECK-NEXT: }
// CHECK-NEXT: return %[[FOR]]
func.func @maybe_no_trips(%x: tensor<?xf32>, %init: tensor<4xf32>, %n: index) -> tensor<4xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%acc = %init) -> (tensor<4xf32>) {
    %s = tensor.extract_slice %x[0] [4] [1] : tensor<?xf32> to tensor<4xf32>
    %next = arith.addf %acc, %s : tensor<4xf32>
    scf.yield %next : tensor<4xf32>
  }
  return %r : tensor<4xf32>
}
