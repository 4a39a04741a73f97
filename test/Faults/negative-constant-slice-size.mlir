// RUN: kerf-opt %s --kerf-simplify --mlir-print-local-scope | FileCheck %s
// RUN: kerf-opt %s --kerf-simplify=goal=ops --mlir-print-local-scope | FileCheck %s

// Crash: a negative constant size is folded into the result type of a slice.
// The size stays an operand; the slice is undefined only when it runs.
// Vacuous: the function is never defined.
// CHECK-LABEL: func @negative_length(
// CHECK-SAME: %[[X:.*]]: tensor<12xi8>) ->
// CHECK-NEXT: %[[CST:.*]] = arith.constant -3 : index
// CHECK-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[X]][2] [%[[CST]]] [1]
// CHECK-NEXT: return %[[EXTRACT]]
func.func @negative_length(%x: tensor<12xi8>) -> tensor<?xi8> {
  %m3 = arith.constant -3 : index
  %r = tensor.extract_slice %x[2] [%m3] [1] : tensor<12xi8> to tensor<?xi8>
  return %r : tensor<?xi8>
}
