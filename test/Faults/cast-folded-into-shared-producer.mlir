// RUN: kerf-opt %s --kerf-simplify --mlir-print-local-scope | FileCheck %s
// RUN: kerf-opt %s --kerf-simplify=goal=ops --mlir-print-local-scope | FileCheck %s

// Miscompile: a cast that may fail, and is then unused, is folded into a producer with another use.
// When %ok is false the first result has the size of %d, which need not be 4.
// CHECK-LABEL: func @maybe_four(
// CHECK-SAME: %[[D:.*]]: tensor<?xf32>, %[[Y:.*]]: tensor<4xf32>, %[[V:.*]]: f32, %[[OK:.*]]: i1) ->
// CHECK-NEXT: %[[FILL:.*]] = linalg.fill ins(%[[V]] : {{.*}}) outs(%[[D]] : {{.*}})
// CHECK-NEXT: %[[CAST:.*]] = tensor.cast %[[FILL]]
// CHECK-NEXT: %[[IF:.*]] = scf.if %[[OK]] -> (tensor<4xf32>) {
// CHECK-NEXT:   %[[ADDF:.*]] = arith.addf %[[CAST]], %[[CAST]]
// CHECK-NEXT:   scf.yield %[[ADDF]]
// CHECK-NEXT: } else {
// CHECK-NEXT:   scf.yield %[[Y]]
// CHECK-NEXT: }
// CHECK-NEXT: return %[[FILL]], %[[IF]]
func.func @maybe_four(%d: tensor<?xf32>, %y: tensor<4xf32>, %v: f32, %ok: i1) -> (tensor<?xf32>, tensor<4xf32>) {
  %f = linalg.fill ins(%v : f32) outs(%d : tensor<?xf32>) -> tensor<?xf32>
  %c = tensor.cast %f : tensor<?xf32> to tensor<4xf32>
  %r = scf.if %ok -> tensor<4xf32> {
    %a = arith.addf %c, %c : tensor<4xf32>
    scf.yield %a : tensor<4xf32>
  } else {
    scf.yield %y : tensor<4xf32>
  }
  return %f, %r : tensor<?xf32>, tensor<4xf32>
}
