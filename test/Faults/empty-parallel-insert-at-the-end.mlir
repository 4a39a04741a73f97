// RUN: kerf-opt %s --kerf-simplify --mlir-print-local-scope | FileCheck %s
// RUN: kerf-opt %s --kerf-simplify=goal=ops --mlir-print-local-scope | FileCheck %s

// Invalid IR: a source cast is created inside in_parallel, where only inserts may stand.
// The insert has size 0 and starts one past the end, so the result is %d.
// CHECK-LABEL: func @append_no_elements(
// CHECK-SAME: %{{.*}}: tensor<?xf32>, %[[D:.*]]: tensor<6xf32>, %{{.*}}: index) ->
// CHECK-NEXT: return %[[D]]
func.func @append_no_elements(%x: tensor<?xf32>, %d: tensor<6xf32>, %n: index) -> tensor<6xf32> {
  %c6 = arith.constant 6 : index
  %c0 = arith.constant 0 : index
  %r = scf.forall (%t) in (%n) shared_outs(%o = %d) -> (tensor<6xf32>) {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %x into %o[%c6] [%c0] [1] : tensor<?xf32> into tensor<6xf32>
    }
  }
  return %r : tensor<6xf32>
}
