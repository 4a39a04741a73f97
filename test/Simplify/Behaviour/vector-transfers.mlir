// RUN: kerf-opt %s --kerf-simplify --mlir-print-local-scope | FileCheck %s
// RUN: kerf-opt %s --kerf-simplify=goal=ops --mlir-print-local-scope | FileCheck %s

// A slice folds into a transfer if no lane escapes the slice.

// CHECK-LABEL: func @read_of_rank_reduced_slice(
// CHECK-SAME: %[[T:.*]]: tensor<4x8x16xf32>, %[[I:.*]]: index, %[[J:.*]]: index) ->
// CHECK-NEXT: %[[CST:.*]] = arith.constant 0.000000e+00 : f32
// CHECK-NEXT: %[[C3:.*]] = arith.constant 3 : index
// CHECK-NEXT: %[[INDEX:.*]] = affine.apply affine_map<(d0) -> (d0 + 2)>(%[[J]])
// CHECK-NEXT: %[[READ:.*]] = vector.transfer_read %[[T]][%[[I]], %[[C3]], %[[INDEX]]], %[[CST]] {in_bounds = [true, true]}
// CHECK-NEXT: return %[[READ]]
func.func @read_of_rank_reduced_slice(%t: tensor<4x8x16xf32>, %i: index, %j: index) -> vector<2x4xf32> {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %zero = arith.constant 0.0 : f32
  %s = tensor.extract_slice %t[%i, 2, %j] [1, 4, 8] [1, 1, 1] : tensor<4x8x16xf32> to tensor<4x8xf32>
  %r = vector.transfer_read %s[%c1, %c2], %zero {in_bounds = [true, true]} : tensor<4x8xf32>, vector<2x4xf32>
  return %r : vector<2x4xf32>
}

// CHECK-LABEL: func @read_that_fits_without_saying_so(
// CHECK-SAME: %[[T:.*]]: tensor<16xf32>) ->
// CHECK-NEXT: %[[CST:.*]] = arith.constant 0.000000e+00 : f32
// CHECK-NEXT: %[[C6:.*]] = arith.constant 6 : index
// CHECK-NEXT: %[[READ:.*]] = vector.transfer_read %[[T]][%[[C6]]], %[[CST]] {in_bounds = [true]}
// CHECK-NEXT: return %[[READ]]
func.func @read_that_fits_without_saying_so(%t: tensor<16xf32>) -> vector<4xf32> {
  %c2 = arith.constant 2 : index
  %zero = arith.constant 0.0 : f32
  %s = tensor.extract_slice %t[4] [8] [1] : tensor<16xf32> to tensor<8xf32>
  %r = vector.transfer_read %s[%c2], %zero : tensor<8xf32>, vector<4xf32>
  return %r : vector<4xf32>
}

// CHECK-LABEL: func @read_of_a_column(
// CHECK-SAME: %[[T:.*]]: tensor<8x16xf32>, %[[J:.*]]: index) ->
// CHECK-NEXT: %[[CST:.*]] = arith.constant 0.000000e+00 : f32
// CHECK-NEXT: %[[C2:.*]] = arith.constant 2 : index
// CHECK-NEXT: %[[READ:.*]] = vector.transfer_read %[[T]][%[[C2]], %[[J]]], %[[CST]] {in_bounds = [true], permutation_map = affine_map<(d0, d1) -> (d0)>}
// CHECK-NEXT: return %[[READ]]
func.func @read_of_a_column(%t: tensor<8x16xf32>, %j: index) -> vector<4xf32> {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0.0 : f32
  %s = tensor.extract_slice %t[2, %j] [4, 1] [1, 1] : tensor<8x16xf32> to tensor<4xf32>
  %r = vector.transfer_read %s[%c0], %zero {in_bounds = [true]} : tensor<4xf32>, vector<4xf32>
  return %r : vector<4xf32>
}

// CHECK-LABEL: func @write_that_fills_a_new_tile(
// CHECK-SAME: %[[X:.*]]: vector<2x4xf32>, %[[T:.*]]: tensor<8x16xf32>, %[[I:.*]]: index, %[[J:.*]]: index) ->
// CHECK-NEXT: %[[WRITE:.*]] = vector.transfer_write %[[X]], %[[T]][%[[I]], %[[J]]] {in_bounds = [true, true]}
// CHECK-NEXT: return %[[WRITE]]
func.func @write_that_fills_a_new_tile(%x: vector<2x4xf32>, %t: tensor<8x16xf32>, %i: index, %j: index)
    -> tensor<8x16xf32> {
  %c0 = arith.constant 0 : index
  %e = tensor.empty() : tensor<2x4xf32>
  %w = vector.transfer_write %x, %e[%c0, %c0] {in_bounds = [true, true]} : vector<2x4xf32>, tensor<2x4xf32>
  %r = tensor.insert_slice %w into %t[%i, %j] [2, 4] [1, 1] : tensor<2x4xf32> into tensor<8x16xf32>
  return %r : tensor<8x16xf32>
}

// CHECK-LABEL: func @write_into_a_slice(
// CHECK-SAME: %[[X:.*]]: vector<4xf32>, %[[T:.*]]: tensor<8x16xf32>, %[[I:.*]]: index) ->
// CHECK-NEXT: %[[C6:.*]] = arith.constant 6 : index
// CHECK-NEXT: %[[WRITE:.*]] = vector.transfer_write %[[X]], %[[T]][%[[I]], %[[C6]]] {in_bounds = [true]}
// CHECK-NEXT: return %[[WRITE]]
func.func @write_into_a_slice(%x: vector<4xf32>, %t: tensor<8x16xf32>, %i: index) -> tensor<8x16xf32> {
  %c2 = arith.constant 2 : index
  %s = tensor.extract_slice %t[%i, 4] [1, 8] [1, 1] : tensor<8x16xf32> to tensor<8xf32>
  %w = vector.transfer_write %x, %s[%c2] {in_bounds = [true]} : vector<4xf32>, tensor<8xf32>
  %r = tensor.insert_slice %w into %t[%i, 4] [1, 8] [1, 1] : tensor<8xf32> into tensor<8x16xf32>
  return %r : tensor<8x16xf32>
}

// CHECK-LABEL: func @write_whose_lanes_escape(
// CHECK-SAME: %[[X:.*]]: vector<4xf32>, %[[T:.*]]: tensor<16xf32>) ->
// CHECK-NEXT: %[[C0:.*]] = arith.constant 0 : index
// CHECK-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[T]][4] [2] [1]
// CHECK-NEXT: %[[WRITE:.*]] = vector.transfer_write %[[X]], %[[EXTRACT]][%[[C0]]]
// CHECK-NEXT: %[[INSERT:.*]] = tensor.insert_slice %[[WRITE]] into %[[T]][4] [2] [1]
// CHECK-NEXT: return %[[INSERT]]
func.func @write_whose_lanes_escape(%x: vector<4xf32>, %t: tensor<16xf32>) -> tensor<16xf32> {
  %c0 = arith.constant 0 : index
  %s = tensor.extract_slice %t[4] [2] [1] : tensor<16xf32> to tensor<2xf32>
  %w = vector.transfer_write %x, %s[%c0] : vector<4xf32>, tensor<2xf32>
  %r = tensor.insert_slice %w into %t[4] [2] [1] : tensor<2xf32> into tensor<16xf32>
  return %r : tensor<16xf32>
}

// CHECK-LABEL: func @masked_read(
// CHECK-SAME: %[[X:.*]]: vector<4xf32>, %[[M:.*]]: vector<4xi1>, %[[T:.*]]: tensor<16xf32>, %[[V:.*]]: f32) ->
// CHECK-NEXT: %[[C0:.*]] = arith.constant 0 : index
// CHECK-NEXT: %[[WRITE:.*]] = vector.transfer_write %[[X]], %[[T]][%[[C0]]] {in_bounds = [true]}
// CHECK-NEXT: %[[READ:.*]] = vector.transfer_read %[[WRITE]][%[[C0]]], %[[V]], %[[M]] {in_bounds = [true]}
// CHECK-NEXT: return %[[READ]]
func.func @masked_read(%x: vector<4xf32>, %m: vector<4xi1>, %t: tensor<16xf32>, %v: f32) -> vector<4xf32> {
  %c0 = arith.constant 0 : index
  %w = vector.transfer_write %x, %t[%c0] {in_bounds = [true]} : vector<4xf32>, tensor<16xf32>
  %r = vector.transfer_read %w[%c0], %v, %m {in_bounds = [true]} : tensor<16xf32>, vector<4xf32>
  return %r : vector<4xf32>
}

// CHECK-LABEL: func @masked_write_hides_nothing(
// CHECK-SAME: %[[X:.*]]: tensor<4xf32>, %[[Y:.*]]: vector<4xf32>, %[[M:.*]]: vector<4xi1>, %[[T:.*]]: tensor<16xf32>, %[[I:.*]]: index) ->
// CHECK-NEXT: %[[INSERT:.*]] = tensor.insert_slice %[[X]] into %[[T]][%[[I]]] [4] [1]
// CHECK-NEXT: %[[WRITE:.*]] = vector.transfer_write %[[Y]], %[[INSERT]][%[[I]]], %[[M]] {in_bounds = [true]}
// CHECK-NEXT: return %[[WRITE]]
func.func @masked_write_hides_nothing(%x: tensor<4xf32>, %y: vector<4xf32>, %m: vector<4xi1>, %t: tensor<16xf32>, %i: index)
    -> tensor<16xf32> {
  %w = tensor.insert_slice %x into %t[%i] [4] [1] : tensor<4xf32> into tensor<16xf32>
  %r = vector.transfer_write %y, %w[%i], %m {in_bounds = [true]} : vector<4xf32>, tensor<16xf32>
  return %r : tensor<16xf32>
}
