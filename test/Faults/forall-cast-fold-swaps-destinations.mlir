// RUN: kerf-opt %s --kerf-simplify --mlir-print-local-scope | FileCheck %s
// RUN: kerf-opt %s --kerf-simplify=goal=ops --mlir-print-local-scope | FileCheck %s

// Miscompile: absorbing casts into shared_outs reassigns destinations by position.
// Result 0 is filled with %p and result 1 with %q, whatever order the inserts have.
// CHECK-LABEL: func @cast_outputs(
// CHECK-SAME: %[[P:.*]]: tensor<1xi32>, %[[Q:.*]]: tensor<1xi32>, %[[LEFT:.*]]: tensor<3xi32>, %[[RIGHT:.*]]: tensor<3xi32>) ->
// CHECK-NEXT: %[[FORALL:.*]]:2 = scf.forall (%[[IV:.*]]) in (3) shared_outs(%[[CARRIED:.*]] = %[[LEFT]], %[[CARRIED_2:.*]] = %[[RIGHT]]) -> (tensor<3xi32>, tensor<3xi32>) {
// CHECK-NEXT:   scf.forall.in_parallel {
// CHECK-NEXT:     tensor.parallel_insert_slice %[[Q]] into %[[CARRIED_2]][%[[IV]]] [1] [1] : tensor<1xi32> into tensor<3xi32>
// CHECK-NEXT:     tensor.parallel_insert_slice %[[P]] into %[[CARRIED]][%[[IV]]] [1] [1] : tensor<1xi32> into tensor<3xi32>
// CHECK-NEXT:   }
// CHECK-NEXT: }
// CHECK-NEXT: %[[CAST:.*]] = tensor.cast %[[FORALL]]#1 : tensor<3xi32> to tensor<?xi32>
// CHECK-NEXT: %[[CAST_2:.*]] = tensor.cast %[[FORALL]]#0 : tensor<3xi32> to tensor<?xi32>
// CHECK-NEXT: return %[[CAST_2]], %[[CAST]]
func.func @cast_outputs(%p: tensor<1xi32>, %q: tensor<1xi32>, %left: tensor<3xi32>, %right: tensor<3xi32>) -> (tensor<?xi32>, tensor<?xi32>) {
  %a = tensor.cast %left : tensor<3xi32> to tensor<?xi32>
  %b = tensor.cast %right : tensor<3xi32> to tensor<?xi32>
  %r:2 = scf.forall (%t) in (3) shared_outs(%l = %a, %m = %b) -> (tensor<?xi32>, tensor<?xi32>) {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %q into %m[%t] [1] [1] : tensor<1xi32> into tensor<?xi32>
      tensor.parallel_insert_slice %p into %l[%t] [1] [1] : tensor<1xi32> into tensor<?xi32>
    }
  }
  return %r#0, %r#1 : tensor<?xi32>, tensor<?xi32>
}
