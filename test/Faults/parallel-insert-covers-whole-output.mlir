// RUN: kerf-opt %s --kerf-simplify --mlir-print-local-scope | FileCheck %s
// RUN: kerf-opt %s --kerf-simplify=goal=ops --mlir-print-local-scope | FileCheck %s

// Hang: a parallel insert that covers its whole output has no result to fold to.
// The insert stays, and with %n = 0 the result is %d, not %x.
// CHECK-LABEL: func @whole_output(
// CHECK-SAME: %[[X:.*]]: tensor<4xi32>, %[[D:.*]]: tensor<4xi32>, %[[N:.*]]: index) ->
// CHECK-NEXT: %[[FORALL:.*]] = scf.forall (%[[IV:.*]]) in (%[[N]]) shared_outs(%[[CARRIED:.*]] = %[[D]]) -> (tensor<4xi32>) {
// CHECK-NEXT:   scf.forall.in_parallel {
// CHECK-NEXT:     tensor.parallel_insert_slice %[[X]] into %[[CARRIED]][0] [4] [1]
// CHECK-NEXT:   }
// CHECK-NEXT: }
// CHECK-NEXT: return %[[FORALL]]
func.func @whole_output(%x: tensor<4xi32>, %d: tensor<4xi32>, %n: index) -> tensor<4xi32> {
  %r = scf.forall (%t) in (%n) shared_outs(%o = %d) -> (tensor<4xi32>) {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %x into %o[0] [4] [1] : tensor<4xi32> into tensor<4xi32>
    }
  }
  return %r : tensor<4xi32>
}
