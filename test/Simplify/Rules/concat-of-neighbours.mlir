// RUN: kerf-opt %s --kerf-simplify --mlir-print-local-scope | FileCheck %s
// RUN: kerf-opt %s --kerf-simplify=goal=ops --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: func @neighbours(
// CHECK-SAME: %[[T:.*]]: tensor<16xf32>, %[[Y:.*]]: tensor<2xf32>) ->
// CHECK-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[T]][2] [7] [1] : tensor<16xf32> to tensor<7xf32>
// CHECK-NEXT: %[[CONCAT:.*]] = tensor.concat dim(0) %[[EXTRACT]], %[[Y]] : (tensor<7xf32>, tensor<2xf32>) -> tensor<9xf32>
// CHECK-NEXT: return %[[CONCAT]]
func.func @neighbours(%t: tensor<16xf32>, %y: tensor<2xf32>) -> tensor<9xf32> {
  %a = tensor.extract_slice %t[2] [4] [1] : tensor<16xf32> to tensor<4xf32>
  %b = tensor.extract_slice %t[6] [3] [1] : tensor<16xf32> to tensor<3xf32>
  %r = tensor.concat dim(0) %a, %b, %y : (tensor<4xf32>, tensor<3xf32>, tensor<2xf32>) -> tensor<9xf32>
  return %r : tensor<9xf32>
}

// CHECK-LABEL: func @split_and_joined(
// CHECK-SAME: %[[T:.*]]: tensor<?x4xf32, "a">, %{{.*}}: index) ->
// CHECK-NEXT: return %[[T]]
func.func @split_and_joined(%t: tensor<?x4xf32, "a">, %n: index) -> tensor<?x4xf32, "a"> {
  %c0 = arith.constant 0 : index
  %a = tensor.extract_slice %t[0, 0] [%n, 4] [1, 1] : tensor<?x4xf32, "a"> to tensor<?x4xf32, "a">
  %t_dim = tensor.dim %t, %c0 : tensor<?x4xf32, "a">
  %at = affine.apply affine_map<()[s0, s1] -> (s0 - s1)>()[%t_dim, %n]
  %b = tensor.extract_slice %t[%n, 0] [%at, 4] [1, 1] : tensor<?x4xf32, "a"> to tensor<?x4xf32, "a">
  %r = tensor.concat dim(0) %a, %b : (tensor<?x4xf32, "a">, tensor<?x4xf32, "a">) -> tensor<?x4xf32, "a">
  return %r : tensor<?x4xf32, "a">
}

// CHECK-LABEL: func @strided_and_rank_reduced(
// CHECK-SAME: %[[T:.*]]: tensor<4x32xf32>, %[[I:.*]]: index, %[[J:.*]]: index) ->
// CHECK-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[T]][%[[I]], %[[J]]] [1, 7] [1, 2] : tensor<4x32xf32> to tensor<7xf32>
// CHECK-NEXT: return %[[EXTRACT]]
func.func @strided_and_rank_reduced(%t: tensor<4x32xf32>, %i: index, %j: index) -> tensor<7xf32> {
  %a = tensor.extract_slice %t[%i, %j] [1, 4] [1, 2] : tensor<4x32xf32> to tensor<4xf32>
  %at = affine.apply affine_map<()[s0] -> (s0 + 8)>()[%j]
  %b = tensor.extract_slice %t[%i, %at] [1, 3] [1, 2] : tensor<4x32xf32> to tensor<3xf32>
  %r = tensor.concat dim(0) %a, %b : (tensor<4xf32>, tensor<3xf32>) -> tensor<7xf32>
  return %r : tensor<7xf32>
}

// CHECK-LABEL: func @three(
// CHECK-SAME: %[[T:.*]]: tensor<12xf32>) ->
// CHECK-NEXT: return %[[T]]
func.func @three(%t: tensor<12xf32>) -> tensor<12xf32> {
  %a = tensor.extract_slice %t[0] [4] [1] : tensor<12xf32> to tensor<4xf32>
  %b = tensor.extract_slice %t[4] [4] [1] : tensor<12xf32> to tensor<4xf32>
  %c = tensor.extract_slice %t[8] [4] [1] : tensor<12xf32> to tensor<4xf32>
  %r = tensor.concat dim(0) %a, %b, %c : (tensor<4xf32>, tensor<4xf32>, tensor<4xf32>) -> tensor<12xf32>
  return %r : tensor<12xf32>
}

// CHECK-LABEL: func @keep_swap(
// CHECK-SAME: %[[T:.*]]: tensor<8xf32>) ->
// CHECK-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[T]][0] [4] [1]
// CHECK-NEXT: %[[EXTRACT_2:.*]] = tensor.extract_slice %[[T]][4] [4] [1]
// CHECK-NEXT: %[[CONCAT:.*]] = tensor.concat dim(0) %[[EXTRACT_2]], %[[EXTRACT]]
// CHECK-NEXT: return %[[CONCAT]]
func.func @keep_swap(%t: tensor<8xf32>) -> tensor<8xf32> {
  %a = tensor.extract_slice %t[0] [4] [1] : tensor<8xf32> to tensor<4xf32>
  %b = tensor.extract_slice %t[4] [4] [1] : tensor<8xf32> to tensor<4xf32>
  %r = tensor.concat dim(0) %b, %a : (tensor<4xf32>, tensor<4xf32>) -> tensor<8xf32>
  return %r : tensor<8xf32>
}

// CHECK-LABEL: func @keep_gap(
// CHECK-SAME: %[[T:.*]]: tensor<16xf32>) ->
// CHECK-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[T]][0] [4] [1]
// CHECK-NEXT: %[[EXTRACT_2:.*]] = tensor.extract_slice %[[T]][5] [4] [1]
// CHECK-NEXT: %[[CONCAT:.*]] = tensor.concat dim(0) %[[EXTRACT]], %[[EXTRACT_2]]
// CHECK-NEXT: return %[[CONCAT]]
func.func @keep_gap(%t: tensor<16xf32>) -> tensor<8xf32> {
  %a = tensor.extract_slice %t[0] [4] [1] : tensor<16xf32> to tensor<4xf32>
  %b = tensor.extract_slice %t[5] [4] [1] : tensor<16xf32> to tensor<4xf32>
  %r = tensor.concat dim(0) %a, %b : (tensor<4xf32>, tensor<4xf32>) -> tensor<8xf32>
  return %r : tensor<8xf32>
}

// CHECK-LABEL: func @keep_other_dimension(
// CHECK-SAME: %[[T:.*]]: tensor<4x4xf32>) ->
// CHECK-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[T]][0, 0] [2, 4] [1, 1]
// CHECK-NEXT: %[[EXTRACT_2:.*]] = tensor.extract_slice %[[T]][2, 0] [2, 4] [1, 1]
// CHECK-NEXT: %[[CONCAT:.*]] = tensor.concat dim(1) %[[EXTRACT]], %[[EXTRACT_2]]
// CHECK-NEXT: return %[[CONCAT]]
func.func @keep_other_dimension(%t: tensor<4x4xf32>) -> tensor<2x8xf32> {
  %a = tensor.extract_slice %t[0, 0] [2, 4] [1, 1] : tensor<4x4xf32> to tensor<2x4xf32>
  %b = tensor.extract_slice %t[2, 0] [2, 4] [1, 1] : tensor<4x4xf32> to tensor<2x4xf32>
  %r = tensor.concat dim(1) %a, %b : (tensor<2x4xf32>, tensor<2x4xf32>) -> tensor<2x8xf32>
  return %r : tensor<2x8xf32>
}
