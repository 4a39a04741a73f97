// RUN: kerf-opt %s --kerf-simplify --mlir-print-local-scope | FileCheck %s
// RUN: kerf-opt %s --kerf-simplify=goal=ops --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: func @strided(
// CHECK-SAME: %[[T:.*]]: tensor<32xf32>) ->
// CHECK-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[T]][7] [4] [4] : tensor<32xf32> to tensor<4xf32>
// CHECK-NEXT: return %[[EXTRACT]]
func.func @strided(%t: tensor<32xf32>) -> tensor<4xf32> {
  %s = tensor.extract_slice %t[1] [12] [2] : tensor<32xf32> to tensor<12xf32>
  %r = tensor.extract_slice %s[3] [4] [2] : tensor<12xf32> to tensor<4xf32>
  return %r : tensor<4xf32>
}

// CHECK-LABEL: func @symbolic(
// CHECK-SAME: %[[T:.*]]: tensor<?xf32>, %[[I:.*]]: index, %[[J:.*]]: index, %{{.*}}: index, %[[M:.*]]: index) ->
// CHECK-NEXT: %[[INDEX:.*]] = affine.apply affine_map<(d0, d1) -> (d0 + d1)>(%[[I]], %[[J]])
// CHECK-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[T]][%[[INDEX]]] [%[[M]]] [1] : tensor<?xf32> to tensor<?xf32>
// CHECK-NEXT: return %[[EXTRACT]]
func.func @symbolic(%t: tensor<?xf32>, %i: index, %j: index, %n: index, %m: index) -> tensor<?xf32> {
  %s = tensor.extract_slice %t[%i] [%n] [1] : tensor<?xf32> to tensor<?xf32>
  %r = tensor.extract_slice %s[%j] [%m] [1] : tensor<?xf32> to tensor<?xf32>
  return %r : tensor<?xf32>
}

// CHECK-LABEL: func @symbolic_strides(
// CHECK-SAME: %[[T:.*]]: tensor<?xf32>, %[[I:.*]]: index, %{{.*}}: index, %[[K:.*]]: index, %[[L:.*]]: index) ->
// CHECK-NEXT: %[[INDEX:.*]] = affine.apply affine_map<(d0, d1) -> (d0 + d1)>(%[[I]], %[[K]])
// CHECK-NEXT: %[[MULI:.*]] = arith.muli %[[K]], %[[L]] : index
// CHECK-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[T]][%[[INDEX]]] [4] [%[[MULI]]] : tensor<?xf32> to tensor<4xf32>
// CHECK-NEXT: return %[[EXTRACT]]
func.func @symbolic_strides(%t: tensor<?xf32>, %i: index, %n: index, %k: index, %l: index) -> tensor<4xf32> {
  %s = tensor.extract_slice %t[%i] [%n] [%k] : tensor<?xf32> to tensor<?xf32>
  %r = tensor.extract_slice %s[1] [4] [%l] : tensor<?xf32> to tensor<4xf32>
  return %r : tensor<4xf32>
}

// CHECK-LABEL: func @rank_reduced_twice(
// CHECK-SAME: %[[T:.*]]: tensor<4x8x16xf32>, %[[I:.*]]: index, %[[J:.*]]: index) ->
// CHECK-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[T]][%[[J]], %[[I]], 2] [1, 1, 8] [1, 1, 1] : tensor<4x8x16xf32> to tensor<8xf32>
// CHECK-NEXT: return %[[EXTRACT]]
func.func @rank_reduced_twice(%t: tensor<4x8x16xf32>, %i: index, %j: index) -> tensor<8xf32> {
  %s = tensor.extract_slice %t[0, %i, 0] [4, 1, 16] [1, 1, 1] : tensor<4x8x16xf32> to tensor<4x16xf32>
  %r = tensor.extract_slice %s[%j, 2] [1, 8] [1, 1] : tensor<4x16xf32> to tensor<8xf32>
  return %r : tensor<8xf32>
}

// CHECK-LABEL: func @reversed_twice(
// CHECK-SAME: %[[T:.*]]: tensor<8xf32>) ->
// CHECK-NEXT: return %[[T]]
func.func @reversed_twice(%t: tensor<8xf32>) -> tensor<8xf32> {
  %s = tensor.extract_slice %t[7] [8] [-1] : tensor<8xf32> to tensor<8xf32>
  %r = tensor.extract_slice %s[7] [8] [-1] : tensor<8xf32> to tensor<8xf32>
  return %r : tensor<8xf32>
}

// CHECK-LABEL: func @encoded(
// CHECK-SAME: %[[T:.*]]: tensor<16xf32, "a">) ->
// CHECK-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[T]][3] [4] [1] : tensor<16xf32, "a"> to tensor<4xf32, "b">
// CHECK-NEXT: return %[[EXTRACT]]
func.func @encoded(%t: tensor<16xf32, "a">) -> tensor<4xf32, "b"> {
  %s = tensor.extract_slice %t[2] [8] [1] : tensor<16xf32, "a"> to tensor<8xf32, "a">
  %r = tensor.extract_slice %s[1] [4] [1] : tensor<8xf32, "a"> to tensor<4xf32, "b">
  return %r : tensor<4xf32, "b">
}

// CHECK-LABEL: func @element(
// CHECK-SAME: %[[T:.*]]: tensor<8x16xf32>, %[[I:.*]]: index, %[[J:.*]]: index) ->
// CHECK-NEXT: %[[INDEX:.*]] = affine.apply affine_map<(d0) -> (d0 * 2 + 1)>(%[[J]])
// CHECK-NEXT: %[[EXTRACT:.*]] = tensor.extract %[[T]][%[[I]], %[[INDEX]]]
// CHECK-NEXT: return %[[EXTRACT]]
func.func @element(%t: tensor<8x16xf32>, %i: index, %j: index) -> f32 {
  %s = tensor.extract_slice %t[%i, 1] [1, 4] [1, 2] : tensor<8x16xf32> to tensor<4xf32>
  %r = tensor.extract %s[%j] : tensor<4xf32>
  return %r : f32
}

// CHECK-LABEL: func @vector(
// CHECK-SAME: %[[T:.*]]: tensor<8x16xf32>, %[[I:.*]]: index) ->
// CHECK-NEXT: %[[CST:.*]] = arith.constant 0.000000e+00 : f32
// CHECK-NEXT: %[[C6:.*]] = arith.constant 6 : index
// CHECK-NEXT: %[[READ:.*]] = vector.transfer_read %[[T]][%[[I]], %[[C6]]], %[[CST]] {in_bounds = [true]}
// CHECK-NEXT: return %[[READ]]
func.func @vector(%t: tensor<8x16xf32>, %i: index) -> vector<4xf32> {
  %c2 = arith.constant 2 : index
  %zero = arith.constant 0.0 : f32
  %s = tensor.extract_slice %t[%i, 4] [1, 8] [1, 1] : tensor<8x16xf32> to tensor<8xf32>
  %r = vector.transfer_read %s[%c2], %zero {in_bounds = [true]} : tensor<8xf32>, vector<4xf32>
  return %r : vector<4xf32>
}

// With %i = 3 and %n = 0, the composed offset would be 6 of 5.
// CHECK-LABEL: func @keep_slice_that_may_be_empty(
// CHECK-SAME: %[[T:.*]]: tensor<5xf32>, %[[I:.*]]: index, %[[N:.*]]: index) ->
// CHECK-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[T]][0] [3] [2]
// CHECK-NEXT: %[[EXTRACT_2:.*]] = tensor.extract_slice %[[EXTRACT]][%[[I]]] [%[[N]]] [1]
// CHECK-NEXT: return %[[EXTRACT_2]]
func.func @keep_slice_that_may_be_empty(%t: tensor<5xf32>, %i: index, %n: index) -> tensor<?xf32> {
  %s = tensor.extract_slice %t[0] [3] [2] : tensor<5xf32> to tensor<3xf32>
  %r = tensor.extract_slice %s[%i] [%n] [1] : tensor<3xf32> to tensor<?xf32>
  return %r : tensor<?xf32>
}

// CHECK-LABEL: func @keep_lanes_that_escape(
// CHECK-SAME: %[[T:.*]]: tensor<16xf32>) ->
// CHECK-NEXT: %[[C0:.*]] = arith.constant 0 : index
// CHECK-NEXT: %[[CST:.*]] = arith.constant 0.000000e+00 : f32
// CHECK-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[T]][4] [2] [1]
// CHECK-NEXT: %[[READ:.*]] = vector.transfer_read %[[EXTRACT]][%[[C0]]], %[[CST]]
// CHECK-NEXT: return %[[READ]]
func.func @keep_lanes_that_escape(%t: tensor<16xf32>) -> vector<4xf32> {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0.0 : f32
  %s = tensor.extract_slice %t[4] [2] [1] : tensor<16xf32> to tensor<2xf32>
  %r = vector.transfer_read %s[%c0], %zero : tensor<2xf32>, vector<4xf32>
  return %r : vector<4xf32>
}

// CHECK-LABEL: func @keep_vector_of_strided_slice(
// CHECK-SAME: %[[T:.*]]: tensor<16xf32>) ->
// CHECK-NEXT: %[[C0:.*]] = arith.constant 0 : index
// CHECK-NEXT: %[[CST:.*]] = arith.constant 0.000000e+00 : f32
// CHECK-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[T]][0] [8] [2]
// CHECK-NEXT: %[[READ:.*]] = vector.transfer_read %[[EXTRACT]][%[[C0]]], %[[CST]] {in_bounds = [true]}
// CHECK-NEXT: return %[[READ]]
func.func @keep_vector_of_strided_slice(%t: tensor<16xf32>) -> vector<4xf32> {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0.0 : f32
  %s = tensor.extract_slice %t[0] [8] [2] : tensor<16xf32> to tensor<8xf32>
  %r = vector.transfer_read %s[%c0], %zero {in_bounds = [true]} : tensor<8xf32>, vector<4xf32>
  return %r : vector<4xf32>
}
