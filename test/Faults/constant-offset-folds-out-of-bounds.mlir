// RUN: kerf-opt %s --kerf-simplify --mlir-print-local-scope | FileCheck %s
// RUN: kerf-opt %s --kerf-simplify=goal=ops --mlir-print-local-scope | FileCheck %s

// Invalid IR: a constant offset puts a slice out of bounds, in a branch that may not run.
// The offset stays an operand, because the static form does not verify.
// CHECK-LABEL: func @guarded_overrun(
// CHECK-SAME: %[[X:.*]]: tensor<9xf32>, %[[OTHER:.*]]: tensor<4xf32>, %[[GO:.*]]: i1) ->
// CHECK-NEXT: %[[C7:.*]] = arith.constant 7 : index
// CHECK-NEXT: %[[IF:.*]] = scf.if %[[GO]] -> (tensor<4xf32>) {
// CHECK-NEXT:   %[[EXTRACT:.*]] = tensor.extract_slice %[[X]][%[[C7]]] [4] [1]
// CHECK-NEXT:   scf.yield %[[EXTRACT]]
// CHECK-NEXT: } else {
// CHECK-NEXT:   scf.yield %[[OTHER]]
// CHECK-NEXT: }
// CHECK-NEXT: return %[[IF]]
func.func @guarded_overrun(%x: tensor<9xf32>, %other: tensor<4xf32>, %go: i1) -> tensor<4xf32> {
  %c7 = arith.constant 7 : index
  %r = scf.if %go -> tensor<4xf32> {
    %s = tensor.extract_slice %x[%c7] [4] [1] : tensor<9xf32> to tensor<4xf32>
    scf.yield %s : tensor<4xf32>
  } else {
    scf.yield %other : tensor<4xf32>
  }
  return %r : tensor<4xf32>
}
