// RUN: kerf-opt %s --kerf-simplify --mlir-print-local-scope | FileCheck %s
// RUN: kerf-opt %s --kerf-simplify=goal=ops --mlir-print-local-scope | FileCheck %s

// Crash: a poison offset is constant-like but is not an integer.
// The offset stays an operand, or the whole result becomes poison.
// Vacuous: the result is always poison.
// CHECK-LABEL: func @poison_start(
// CHECK-SAME: %[[X:.*]]: tensor<10xf32>) ->
// CHECK-NEXT: %[[POISON:.*]] = ub.poison
// CHECK-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[X]][%[[POISON]]] [3] [1]
// CHECK-NEXT: return %[[EXTRACT]]
func.func @poison_start(%x: tensor<10xf32>) -> tensor<3xf32> {
  %o = ub.poison : index
  %r = tensor.extract_slice %x[%o] [3] [1] : tensor<10xf32> to tensor<3xf32>
  return %r : tensor<3xf32>
}
