// RUN: kerf-opt %s --kerf-simplify --mlir-print-local-scope | FileCheck %s --check-prefixes=CHECK,TRAFFIC
// RUN: kerf-opt %s --kerf-simplify=goal=ops --mlir-print-local-scope | FileCheck %s --check-prefixes=CHECK,OPS

// CHECK-LABEL: func @neighbour(
// CHECK-SAME: %[[X:.*]]: tensor<4xf32>, %[[T:.*]]: tensor<16xf32>, %[[I:.*]]: index) ->
// TRAFFIC-NEXT: %[[INSERT:.*]] = tensor.insert_slice %[[X]] into %[[T]][%[[I]]] [4] [1]
// TRAFFIC-NEXT: %[[INDEX:.*]] = affine.apply affine_map<()[s0] -> (s0 + 4)>()[%[[I]]]
// TRAFFIC-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[INSERT]][%[[INDEX]]] [4] [1]
// TRAFFIC-NEXT: return %[[INSERT]], %[[EXTRACT]]
// OPS-NEXT: %[[INSERT:.*]] = tensor.insert_slice %[[X]] into %[[T]][%[[I]]] [4] [1] : tensor<4xf32> into tensor<16xf32>
// OPS-NEXT: %[[INDEX:.*]] = affine.apply affine_map<()[s0] -> (s0 + 4)>()[%[[I]]]
// OPS-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[T]][%[[INDEX]]] [4] [1] : tensor<16xf32> to tensor<4xf32>
// OPS-NEXT: return %[[INSERT]], %[[EXTRACT]]
func.func @neighbour(%x: tensor<4xf32>, %t: tensor<16xf32>, %i: index) -> (tensor<16xf32>, tensor<4xf32>) {
  %w = tensor.insert_slice %x into %t[%i] [4] [1] : tensor<4xf32> into tensor<16xf32>
  %at = affine.apply affine_map<()[s0] -> (s0 + 4)>()[%i]
  %r = tensor.extract_slice %w[%at] [4] [1] : tensor<16xf32> to tensor<4xf32>
  return %w, %r : tensor<16xf32>, tensor<4xf32>
}

// CHECK-LABEL: func @interleaved_and_rank_reduced(
// CHECK-SAME: %[[X:.*]]: tensor<?xf32>, %[[T:.*]]: tensor<8x?xf32, "a">, %[[I:.*]]: index, %[[N:.*]]: index) ->
// TRAFFIC-NEXT: %[[INSERT:.*]] = tensor.insert_slice %[[X]] into %[[T]][%[[I]], 0] [1, %[[N]]] [1, 2]
// TRAFFIC-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[INSERT]][%[[I]], 1] [1, %[[N]]] [1, 2]
// TRAFFIC-NEXT: return %[[INSERT]], %[[EXTRACT]]
// OPS-NEXT: %[[INSERT:.*]] = tensor.insert_slice %[[X]] into %[[T]][%[[I]], 0] [1, %[[N]]] [1, 2] : tensor<?xf32> into tensor<8x?xf32, "a">
// OPS-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[T]][%[[I]], 1] [1, %[[N]]] [1, 2] : tensor<8x?xf32, "a"> to tensor<?xf32, "a">
// OPS-NEXT: return %[[INSERT]], %[[EXTRACT]]
func.func @interleaved_and_rank_reduced(%x: tensor<?xf32>, %t: tensor<8x?xf32, "a">, %i: index, %n: index)
    -> (tensor<8x?xf32, "a">, tensor<?xf32, "a">) {
  %w = tensor.insert_slice %x into %t[%i, 0] [1, %n] [1, 2] : tensor<?xf32> into tensor<8x?xf32, "a">
  %r = tensor.extract_slice %w[%i, 1] [1, %n] [1, 2] : tensor<8x?xf32, "a"> to tensor<?xf32, "a">
  return %w, %r : tensor<8x?xf32, "a">, tensor<?xf32, "a">
}

// CHECK-LABEL: func @element(
// CHECK-SAME: %[[V:.*]]: f32, %[[T:.*]]: tensor<16xf32>, %[[I:.*]]: index) ->
// TRAFFIC-NEXT: %[[INSERT:.*]] = tensor.insert %[[V]] into %[[T]][%[[I]]]
// TRAFFIC-NEXT: %[[INDEX:.*]] = affine.apply affine_map<()[s0] -> (s0 + 1)>()[%[[I]]]
// TRAFFIC-NEXT: %[[EXTRACT:.*]] = tensor.extract %[[INSERT]][%[[INDEX]]]
// TRAFFIC-NEXT: return %[[INSERT]], %[[EXTRACT]]
// OPS-NEXT: %[[INSERT:.*]] = tensor.insert %[[V]] into %[[T]][%[[I]]]
// OPS-NEXT: %[[INDEX:.*]] = affine.apply affine_map<()[s0] -> (s0 + 1)>()[%[[I]]]
// OPS-NEXT: %[[EXTRACT:.*]] = tensor.extract %[[T]][%[[INDEX]]]
// OPS-NEXT: return %[[INSERT]], %[[EXTRACT]]
func.func @element(%v: f32, %t: tensor<16xf32>, %i: index) -> (tensor<16xf32>, f32) {
  %w = tensor.insert %v into %t[%i] : tensor<16xf32>
  %at = affine.apply affine_map<()[s0] -> (s0 + 1)>()[%i]
  %r = tensor.extract %w[%at] : tensor<16xf32>
  return %w, %r : tensor<16xf32>, f32
}

// CHECK-LABEL: func @keep_overlap_by_one(
// CHECK-SAME: %[[X:.*]]: tensor<4xf32>, %[[T:.*]]: tensor<16xf32>, %[[I:.*]]: index) ->
// CHECK-NEXT: %[[INSERT:.*]] = tensor.insert_slice %[[X]] into %[[T]][%[[I]]] [4] [1]
// CHECK-NEXT: %[[INDEX:.*]] = affine.apply affine_map<()[s0] -> (s0 + 3)>()[%[[I]]]
// CHECK-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[INSERT]][%[[INDEX]]] [4] [1]
// CHECK-NEXT: return %[[INSERT]], %[[EXTRACT]]
func.func @keep_overlap_by_one(%x: tensor<4xf32>, %t: tensor<16xf32>, %i: index) -> (tensor<16xf32>, tensor<4xf32>) {
  %w = tensor.insert_slice %x into %t[%i] [4] [1] : tensor<4xf32> into tensor<16xf32>
  %at = affine.apply affine_map<()[s0] -> (s0 + 3)>()[%i]
  %r = tensor.extract_slice %w[%at] [4] [1] : tensor<16xf32> to tensor<4xf32>
  return %w, %r : tensor<16xf32>, tensor<4xf32>
}

// The write reaches down to position 4.
// CHECK-LABEL: func @keep_reversed_write(
// CHECK-SAME: %[[X:.*]]: tensor<4xf32>, %[[T:.*]]: tensor<8xf32>) ->
// CHECK-NEXT: %[[INSERT:.*]] = tensor.insert_slice %[[X]] into %[[T]][7] [4] [-1]
// CHECK-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[INSERT]][3] [2] [1]
// CHECK-NEXT: return %[[INSERT]], %[[EXTRACT]]
func.func @keep_reversed_write(%x: tensor<4xf32>, %t: tensor<8xf32>) -> (tensor<8xf32>, tensor<2xf32>) {
  %w = tensor.insert_slice %x into %t[7] [4] [-1] : tensor<4xf32> into tensor<8xf32>
  %r = tensor.extract_slice %w[3] [2] [1] : tensor<8xf32> to tensor<2xf32>
  return %w, %r : tensor<8xf32>, tensor<2xf32>
}
