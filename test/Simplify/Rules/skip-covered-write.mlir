// RUN: kerf-opt %s --kerf-simplify --mlir-print-local-scope | FileCheck %s --check-prefixes=CHECK,TRAFFIC
// RUN: kerf-opt %s --kerf-simplify=goal=ops --mlir-print-local-scope | FileCheck %s --check-prefixes=CHECK,OPS

// CHECK-LABEL: func @same_place(
// CHECK-SAME: %[[X:.*]]: tensor<4xf32>, %[[Y:.*]]: tensor<4xf32>, %[[T:.*]]: tensor<16xf32>, %[[I:.*]]: index) ->
// TRAFFIC-NEXT: %[[INSERT:.*]] = tensor.insert_slice %[[X]] into %[[T]][%[[I]]] [4] [1]
// TRAFFIC-NEXT: %[[INSERT_2:.*]] = tensor.insert_slice %[[Y]] into %[[INSERT]][%[[I]]] [4] [1]
// TRAFFIC-NEXT: return %[[INSERT_2]], %[[INSERT]]
// OPS-NEXT: %[[INSERT:.*]] = tensor.insert_slice %[[X]] into %[[T]][%[[I]]] [4] [1] : tensor<4xf32> into tensor<16xf32>
// OPS-NEXT: %[[INSERT_2:.*]] = tensor.insert_slice %[[Y]] into %[[T]][%[[I]]] [4] [1] : tensor<4xf32> into tensor<16xf32>
// OPS-NEXT: return %[[INSERT_2]], %[[INSERT]]
func.func @same_place(%x: tensor<4xf32>, %y: tensor<4xf32>, %t: tensor<16xf32>, %i: index)
    -> (tensor<16xf32>, tensor<16xf32>) {
  %a = tensor.insert_slice %x into %t[%i] [4] [1] : tensor<4xf32> into tensor<16xf32>
  %r = tensor.insert_slice %y into %a[%i] [4] [1] : tensor<4xf32> into tensor<16xf32>
  return %r, %a : tensor<16xf32>, tensor<16xf32>
}

// CHECK-LABEL: func @symbolic_strided_and_rank_reduced(
// CHECK-SAME: %[[X:.*]]: tensor<?xf32>, %[[Y:.*]]: tensor<2x?xf32>, %[[T:.*]]: tensor<8x?xf32, "a">, %[[I:.*]]: index, %[[N:.*]]: index) ->
// TRAFFIC-NEXT: %[[INSERT:.*]] = tensor.insert_slice %[[X]] into %[[T]][%[[I]], 0] [1, %[[N]]] [1, 2]
// TRAFFIC-NEXT: %[[INSERT_2:.*]] = tensor.insert_slice %[[Y]] into %[[INSERT]][%[[I]], 0] [2, %[[N]]] [1, 2]
// TRAFFIC-NEXT: return %[[INSERT_2]], %[[INSERT]]
// OPS-NEXT: %[[INSERT:.*]] = tensor.insert_slice %[[X]] into %[[T]][%[[I]], 0] [1, %[[N]]] [1, 2] : tensor<?xf32> into tensor<8x?xf32, "a">
// OPS-NEXT: %[[INSERT_2:.*]] = tensor.insert_slice %[[Y]] into %[[T]][%[[I]], 0] [2, %[[N]]] [1, 2] : tensor<2x?xf32> into tensor<8x?xf32, "a">
// OPS-NEXT: return %[[INSERT_2]], %[[INSERT]]
func.func @symbolic_strided_and_rank_reduced(%x: tensor<?xf32>, %y: tensor<2x?xf32>, %t: tensor<8x?xf32, "a">, %i: index, %n: index)
    -> (tensor<8x?xf32, "a">, tensor<8x?xf32, "a">) {
  %a = tensor.insert_slice %x into %t[%i, 0] [1, %n] [1, 2] : tensor<?xf32> into tensor<8x?xf32, "a">
  %r = tensor.insert_slice %y into %a[%i, 0] [2, %n] [1, 2] : tensor<2x?xf32> into tensor<8x?xf32, "a">
  return %r, %a : tensor<8x?xf32, "a">, tensor<8x?xf32, "a">
}

// CHECK-LABEL: func @keep_partial_overlap(
// CHECK-SAME: %[[X:.*]]: tensor<4xf32>, %[[Y:.*]]: tensor<4xf32>, %[[T:.*]]: tensor<16xf32>) ->
// CHECK-NEXT: %[[INSERT:.*]] = tensor.insert_slice %[[X]] into %[[T]][0] [4] [1]
// CHECK-NEXT: %[[INSERT_2:.*]] = tensor.insert_slice %[[Y]] into %[[INSERT]][1] [4] [1]
// CHECK-NEXT: return %[[INSERT_2]], %[[INSERT]]
func.func @keep_partial_overlap(%x: tensor<4xf32>, %y: tensor<4xf32>, %t: tensor<16xf32>)
    -> (tensor<16xf32>, tensor<16xf32>) {
  %a = tensor.insert_slice %x into %t[0] [4] [1] : tensor<4xf32> into tensor<16xf32>
  %r = tensor.insert_slice %y into %a[1] [4] [1] : tensor<4xf32> into tensor<16xf32>
  return %r, %a : tensor<16xf32>, tensor<16xf32>
}
