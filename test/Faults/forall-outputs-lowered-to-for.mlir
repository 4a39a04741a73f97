// RUN: kerf-opt %s --kerf-simplify --mlir-print-local-scope | FileCheck %s
// RUN: kerf-opt %s --kerf-simplify=goal=ops --mlir-print-local-scope | FileCheck %s

// Crash: turning a forall into a for loop ignores its shared outputs.
// The loop carries the output tensor and writes %p at each index, or is left alone.
// CHECK-LABEL: func @serialize(
// CHECK-SAME: %[[P:.*]]: tensor<1xf32>, %[[D:.*]]: tensor<5xf32>) ->
// CHECK-NEXT: %[[FORALL:.*]] = scf.forall (%[[IV:.*]]) in (5) shared_outs(%[[CARRIED:.*]] = %[[D]]) -> (tensor<5xf32>) {
// CHECK-NEXT:   scf.forall.in_parallel {
// CHECK-NEXT:     tensor.parallel_insert_slice %[[P]] into %[[CARRIED]][%[[IV]]] [1] [1]
// CHECK-NEXT:   }
// CHECK-NEXT: }
// CHECK-NEXT: return %[[FORALL]]
func.func @serialize(%p: tensor<1xf32>, %d: tensor<5xf32>) -> tensor<5xf32> {
  %r = scf.forall (%t) in (5) shared_outs(%o = %d) -> (tensor<5xf32>) {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %p into %o[%t] [1] [1] : tensor<1xf32> into tensor<5xf32>
    }
  }
  return %r : tensor<5xf32>
}
