// RUN: kerf-opt %s --kerf-simplify --mlir-print-local-scope | FileCheck %s
// RUN: kerf-opt %s --kerf-simplify=goal=ops --mlir-print-local-scope | FileCheck %s

// Hang: casts on both operands of an insert are absorbed and re-created without end.
// The fixed point inserts %x into %d with static sizes and casts only the result.
// CHECK-LABEL: func @both_operands_cast(
// CHECK-SAME: %[[X:.*]]: tensor<2x3xf32>, %[[D:.*]]: tensor<5x8xf32>, %[[AT:.*]]: index) ->
// CHECK-NEXT: %[[INSERT:.*]] = tensor.insert_slice %[[X]] into %[[D]][%[[AT]], 1] [2, 3] [1, 1] : tensor<2x3xf32> into tensor<5x8xf32>
// CHECK-NEXT: %[[CAST:.*]] = tensor.cast %[[INSERT]] : tensor<5x8xf32> to tensor<?x?xf32>
// CHECK-NEXT: return %[[CAST]]
func.func @both_operands_cast(%x: tensor<2x3xf32>, %d: tensor<5x8xf32>, %at: index) -> tensor<?x?xf32> {
  %c2 = arith.constant 2 : index
  %s = tensor.cast %x : tensor<2x3xf32> to tensor<?x3xf32>
  %t = tensor.cast %d : tensor<5x8xf32> to tensor<?x?xf32>
  %r = tensor.insert_slice %s into %t[%at, 1] [%c2, 3] [1, 1] : tensor<?x3xf32> into tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}
