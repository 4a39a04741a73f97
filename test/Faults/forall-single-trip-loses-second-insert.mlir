// RUN: kerf-opt %s --kerf-simplify --mlir-print-local-scope | FileCheck %s
// RUN: kerf-opt %s --kerf-simplify=goal=ops --mlir-print-local-scope | FileCheck %s

// Miscompile: inlining a one-trip forall keeps only one of two inserts into one output.
// The single result holds both %p (offset 0) and %q (offset 3).
// CHECK-LABEL: func @one_trip_two_writes(
// CHECK-SAME: %[[P:.*]]: tensor<2xi32>, %[[Q:.*]]: tensor<2xi32>, %[[BASE:.*]]: tensor<5xi32>) ->
// CHECK-NEXT: %[[INSERT:.*]] = tensor.insert_slice %[[P]] into %[[BASE]][0] [2] [1] : tensor<2xi32> into tensor<5xi32>
// CHECK-NEXT: %[[INSERT_2:.*]] = tensor.insert_slice %[[Q]] into %[[INSERT]][3] [2] [1] : tensor<2xi32> into tensor<5xi32>
// CHECK-NEXT: return %[[INSERT_2]]
func.func @one_trip_two_writes(%p: tensor<2xi32>, %q: tensor<2xi32>, %base: tensor<5xi32>) -> tensor<5xi32> {
  %r = scf.forall (%t) in (1) shared_outs(%o = %base) -> (tensor<5xi32>) {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %p into %o[0] [2] [1] : tensor<2xi32> into tensor<5xi32>
      tensor.parallel_insert_slice %q into %o[3] [2] [1] : tensor<2xi32> into tensor<5xi32>
    }
  }
  return %r : tensor<5xi32>
}
