// RUN: kerf-opt %s --kerf-simplify --mlir-print-local-scope | FileCheck %s
// RUN: kerf-opt %s --kerf-simplify=goal=ops --mlir-print-local-scope | FileCheck %s

// False alarm: a slice of size 0 starts one past the last element.
// It touches no element and is a well-defined empty tensor.
// Vacuous: the result has no element.
// CHECK-LABEL: func @nothing_left(
// CHECK-SAME: %[[X:.*]]: tensor<6xf32>) ->
// CHECK-NEXT: %[[C6:.*]] = arith.constant 6 : index
// CHECK-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[X]][%[[C6]]] [0] [1] : tensor<6xf32> to tensor<0xf32>
// CHECK-NEXT: %[[CAST:.*]] = tensor.cast %[[EXTRACT]] : tensor<0xf32> to tensor<?xf32>
// CHECK-NEXT: return %[[CAST]]
func.func @nothing_left(%x: tensor<6xf32>) -> tensor<?xf32> {
  %c6 = arith.constant 6 : index
  %c0 = arith.constant 0 : index
  %r = tensor.extract_slice %x[%c6] [%c0] [1] : tensor<6xf32> to tensor<?xf32>
  return %r : tensor<?xf32>
}
