// RUN: kerf-opt %s --kerf-simplify --mlir-print-local-scope | FileCheck %s
// RUN: kerf-opt %s --kerf-simplify=goal=ops --mlir-print-local-scope | FileCheck %s

// Invalid IR: a cast is absorbed by an op whose operands must have one shape.
// After any rewrite the source and the destination still have compatible shapes.
// CHECK-LABEL: func @copy_into(
// CHECK-SAME: %[[X:.*]]: tensor<6xi32>, %[[D:.*]]: tensor<?xi32>) ->
// CHECK-NEXT: %[[CAST:.*]] = tensor.cast %[[X]]
// CHECK-NEXT: %[[MATERIALIZE_IN_DESTINATION:.*]] = bufferization.materialize_in_destination %[[CAST]] in %[[D]]
// CHECK-NEXT: return %[[MATERIALIZE_IN_DESTINATION]]
func.func @copy_into(%x: tensor<6xi32>, %d: tensor<?xi32>) -> tensor<?xi32> {
  %s = tensor.cast %x : tensor<6xi32> to tensor<?xi32>
  %r = bufferization.materialize_in_destination %s in %d : (tensor<?xi32>, tensor<?xi32>) -> tensor<?xi32>
  return %r : tensor<?xi32>
}
