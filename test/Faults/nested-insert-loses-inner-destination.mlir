// RUN: kerf-opt %s --kerf-simplify --mlir-print-local-scope | FileCheck %s
// RUN: kerf-opt %s --kerf-simplify=goal=ops --mlir-print-local-scope | FileCheck %s

// Miscompile: two nested inserts are merged although the inner one is partial.
// The elements of %mid that %x does not overwrite still reach the result.
// CHECK-LABEL: func @nested_partial(
// CHECK-SAME: %[[X:.*]]: tensor<1xi32>, %[[MID:.*]]: tensor<3xi32>, %[[D:.*]]: tensor<5xi32>) ->
// CHECK-NEXT: %[[INSERT:.*]] = tensor.insert_slice %[[X]] into %[[MID]][1] [1] [1]
// CHECK-NEXT: %[[INSERT_2:.*]] = tensor.insert_slice %[[INSERT]] into %[[D]][2] [3] [1]
// CHECK-NEXT: return %[[INSERT_2]]
func.func @nested_partial(%x: tensor<1xi32>, %mid: tensor<3xi32>, %d: tensor<5xi32>) -> tensor<5xi32> {
  %a = tensor.insert_slice %x into %mid[1] [1] [1] : tensor<1xi32> into tensor<3xi32>
  %r = tensor.insert_slice %a into %d[2] [3] [1] : tensor<3xi32> into tensor<5xi32>
  return %r : tensor<5xi32>
}
