// RUN: kerf-opt %s --kerf-simplify --mlir-print-local-scope | FileCheck %s --check-prefixes=CHECK,TRAFFIC
// RUN: kerf-opt %s --kerf-simplify=goal=ops --mlir-print-local-scope | FileCheck %s --check-prefixes=CHECK,OPS

// CHECK-LABEL: func @part_that_is_read(
// CHECK-SAME: %[[X:.*]]: tensor<8xf32>, %[[T:.*]]: tensor<16xf32>) ->
// TRAFFIC-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[X]][6] [2] [1] : tensor<8xf32> to tensor<2xf32>
// TRAFFIC-NEXT: %[[INSERT:.*]] = tensor.insert_slice %[[EXTRACT]] into %[[T]][6] [2] [1] : tensor<2xf32> into tensor<16xf32>
// TRAFFIC-NEXT: %[[EXTRACT_2:.*]] = tensor.extract_slice %[[INSERT]][6] [4] [1] : tensor<16xf32> to tensor<4xf32>
// TRAFFIC-NEXT: return %[[EXTRACT_2]]
// OPS-NEXT: %[[INSERT:.*]] = tensor.insert_slice %[[X]] into %[[T]][0] [8] [1]
// OPS-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[INSERT]][6] [4] [1]
// OPS-NEXT: return %[[EXTRACT]]
func.func @part_that_is_read(%x: tensor<8xf32>, %t: tensor<16xf32>) -> tensor<4xf32> {
  %w = tensor.insert_slice %x into %t[0] [8] [1] : tensor<8xf32> into tensor<16xf32>
  %r = tensor.extract_slice %w[6] [4] [1] : tensor<16xf32> to tensor<4xf32>
  return %r : tensor<4xf32>
}

// CHECK-LABEL: func @symbolic_and_rank_reduced(
// CHECK-SAME: %[[X:.*]]: tensor<8xf32, "a">, %[[T:.*]]: tensor<4x?xf32, "b">, %[[I:.*]]: index, %[[J:.*]]: index) ->
// TRAFFIC-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[X]][5] [3] [1] : tensor<8xf32, "a"> to tensor<3xf32, "a">
// TRAFFIC-NEXT: %[[INDEX:.*]] = affine.apply affine_map<(d0) -> (d0 + 5)>(%[[J]])
// TRAFFIC-NEXT: %[[INSERT:.*]] = tensor.insert_slice %[[EXTRACT]] into %[[T]][%[[I]], %[[INDEX]]] [1, 3] [1, 1] : tensor<3xf32, "a"> into tensor<4x?xf32, "b">
// TRAFFIC-NEXT: %[[INDEX_2:.*]] = affine.apply affine_map<()[s0] -> (s0 + 5)>()[%[[J]]]
// TRAFFIC-NEXT: %[[EXTRACT_2:.*]] = tensor.extract_slice %[[INSERT]][%[[I]], %[[INDEX_2]]] [1, 6] [1, 1] : tensor<4x?xf32, "b"> to tensor<6xf32, "b">
// TRAFFIC-NEXT: return %[[EXTRACT_2]]
// OPS-NEXT: %[[INSERT:.*]] = tensor.insert_slice %[[X]] into %[[T]][%[[I]], %[[J]]] [1, 8] [1, 1]
// OPS-NEXT: %[[INDEX:.*]] = affine.apply affine_map<()[s0] -> (s0 + 5)>()[%[[J]]]
// OPS-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[INSERT]][%[[I]], %[[INDEX]]] [1, 6] [1, 1]
// OPS-NEXT: return %[[EXTRACT]]
func.func @symbolic_and_rank_reduced(%x: tensor<8xf32, "a">, %t: tensor<4x?xf32, "b">, %i: index, %j: index)
    -> tensor<6xf32, "b"> {
  %w = tensor.insert_slice %x into %t[%i, %j] [1, 8] [1, 1] : tensor<8xf32, "a"> into tensor<4x?xf32, "b">
  %at = affine.apply affine_map<()[s0] -> (s0 + 5)>()[%j]
  %r = tensor.extract_slice %w[%i, %at] [1, 6] [1, 1] : tensor<4x?xf32, "b"> to tensor<6xf32, "b">
  return %r : tensor<6xf32, "b">
}

// CHECK-LABEL: func @strided(
// CHECK-SAME: %[[X:.*]]: tensor<8xf32>, %[[T:.*]]: tensor<16xf32>) ->
// TRAFFIC-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[X]][2] [2] [1] : tensor<8xf32> to tensor<2xf32>
// TRAFFIC-NEXT: %[[INSERT:.*]] = tensor.insert_slice %[[EXTRACT]] into %[[T]][4] [2] [2] : tensor<2xf32> into tensor<16xf32>
// TRAFFIC-NEXT: %[[EXTRACT_2:.*]] = tensor.extract_slice %[[INSERT]][3] [4] [1] : tensor<16xf32> to tensor<4xf32>
// TRAFFIC-NEXT: return %[[EXTRACT_2]]
// OPS-NEXT: %[[INSERT:.*]] = tensor.insert_slice %[[X]] into %[[T]][0] [8] [2]
// OPS-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[INSERT]][3] [4] [1]
// OPS-NEXT: return %[[EXTRACT]]
func.func @strided(%x: tensor<8xf32>, %t: tensor<16xf32>) -> tensor<4xf32> {
  %w = tensor.insert_slice %x into %t[0] [8] [2] : tensor<8xf32> into tensor<16xf32>
  %r = tensor.extract_slice %w[3] [4] [1] : tensor<16xf32> to tensor<4xf32>
  return %r : tensor<4xf32>
}

// CHECK-LABEL: func @keep_result_that_is_returned(
// CHECK-SAME: %[[X:.*]]: tensor<8xf32>, %[[T:.*]]: tensor<16xf32>) ->
// CHECK-NEXT: %[[INSERT:.*]] = tensor.insert_slice %[[X]] into %[[T]][0] [8] [1]
// CHECK-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[INSERT]][6] [4] [1]
// CHECK-NEXT: return %[[EXTRACT]], %[[INSERT]]
func.func @keep_result_that_is_returned(%x: tensor<8xf32>, %t: tensor<16xf32>) -> (tensor<4xf32>, tensor<16xf32>) {
  %w = tensor.insert_slice %x into %t[0] [8] [1] : tensor<8xf32> into tensor<16xf32>
  %r = tensor.extract_slice %w[6] [4] [1] : tensor<16xf32> to tensor<4xf32>
  return %r, %w : tensor<4xf32>, tensor<16xf32>
}

// CHECK-LABEL: func @keep_unknown_read(
// CHECK-SAME: %[[X:.*]]: tensor<8xf32>, %[[T:.*]]: tensor<16xf32>, %[[I:.*]]: index) ->
// CHECK-NEXT: %[[INSERT:.*]] = tensor.insert_slice %[[X]] into %[[T]][0] [8] [1]
// CHECK-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[INSERT]][%[[I]]] [4] [1]
// CHECK-NEXT: return %[[EXTRACT]]
func.func @keep_unknown_read(%x: tensor<8xf32>, %t: tensor<16xf32>, %i: index) -> tensor<4xf32> {
  %w = tensor.insert_slice %x into %t[0] [8] [1] : tensor<8xf32> into tensor<16xf32>
  %r = tensor.extract_slice %w[%i] [4] [1] : tensor<16xf32> to tensor<4xf32>
  return %r : tensor<4xf32>
}
