// RUN: kerf-opt %s --kerf-simplify --mlir-print-local-scope | FileCheck %s --check-prefixes=CHECK,TRAFFIC
// RUN: kerf-opt %s --kerf-simplify=goal=ops --mlir-print-local-scope | FileCheck %s --check-prefixes=CHECK,OPS

// Harmful fold: removing a whole-tensor slice of a shared output unpairs it from its insert.
// With or without the slice, the fill can write the output in place.
// CHECK-LABEL: func @fill_whole_output(
// CHECK-SAME: %[[D:.*]]: tensor<6xf32>, %[[V:.*]]: f32, %[[N:.*]]: index) ->
// TRAFFIC-NEXT: %[[FORALL:.*]] = scf.forall (%[[IV:.*]]) in (%[[N]]) shared_outs(%[[CARRIED:.*]] = %[[D]]) -> (tensor<6xf32>) {
// TRAFFIC-NEXT:   %[[EXTRACT:.*]] = tensor.extract_slice %[[CARRIED]][0] [6] [1]
// TRAFFIC-NEXT:   %[[FILL:.*]] = linalg.fill ins(%[[V]] : {{.*}}) outs(%[[EXTRACT]] : {{.*}})
// TRAFFIC-NEXT:   scf.forall.in_parallel {
// TRAFFIC-NEXT:     tensor.parallel_insert_slice %[[FILL]] into %[[CARRIED]][0] [6] [1]
// TRAFFIC-NEXT:   }
// TRAFFIC-NEXT: }
// TRAFFIC-NEXT: return %[[FORALL]]
// OPS-NEXT: %[[FORALL:.*]] = scf.forall (%[[IV:.*]]) in (%[[N]]) shared_outs(%[[CARRIED:.*]] = %[[D]]) -> (tensor<6xf32>) {
// OPS-NEXT:   %[[FILL:.*]] = linalg.fill ins(%[[V]] : f32) outs(%[[CARRIED]] : tensor<6xf32>) -> tensor<6xf32>
// OPS-NEXT:   scf.forall.in_parallel {
// OPS-NEXT:     tensor.parallel_insert_slice %[[FILL]] into %[[CARRIED]][0] [6] [1] : tensor<6xf32> into tensor<6xf32>
// OPS-NEXT:   }
// OPS-NEXT: }
// OPS-NEXT: return %[[FORALL]]
func.func @fill_whole_output(%d: tensor<6xf32>, %v: f32, %n: index) -> tensor<6xf32> {
  %r = scf.forall (%t) in (%n) shared_outs(%o = %d) -> (tensor<6xf32>) {
    %s = tensor.extract_slice %o[0] [6] [1] : tensor<6xf32> to tensor<6xf32>
    %f = linalg.fill ins(%v : f32) outs(%s : tensor<6xf32>) -> tensor<6xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %f into %o[0] [6] [1] : tensor<6xf32> into tensor<6xf32>
    }
  }
  return %r : tensor<6xf32>
}
