// Upstream's patterns and the leftovers make no op touch elements on the word of a view that may
// be invalid.

// RUN: kerf-opt %s --kerf-canonicalize | FileCheck %s
// RUN: %if validator %{ kerf-tv %s --passes=kerf-canonicalize %}

// CHECK-LABEL: func @cast_touched_after_assertion(
// CHECK: linalg.exp {{.*}} -> tensor<?xf32>
func.func @cast_touched_after_assertion(%x: tensor<?xf32>, %t: tensor<?xf32>, %ok: i1) -> tensor<4xf32> {
  %y = linalg.exp ins(%x : tensor<?xf32>) outs(%t : tensor<?xf32>) -> tensor<?xf32>
  %four = tensor.cast %y : tensor<?xf32> to tensor<4xf32>
  cf.assert %ok, "the size is not 4"
  %r = arith.negf %four : tensor<4xf32>
  return %r : tensor<4xf32>
}

// CHECK-LABEL: func @cast_of_transpose_is_only_returned(
// CHECK: linalg.transpose {{.*}} outs(%{{.*}} : tensor<?x?xf32>)
func.func @cast_of_transpose_is_only_returned(%x: tensor<?x?xf32>, %t: tensor<?x?xf32>) -> tensor<4x8xf32> {
  %y = linalg.transpose ins(%x : tensor<?x?xf32>) outs(%t : tensor<?x?xf32>) permutation = [1, 0]
  %r = tensor.cast %y : tensor<?x?xf32> to tensor<4x8xf32>
  return %r : tensor<4x8xf32>
}

// CHECK-LABEL: func @expanded_fill_is_only_returned(
// CHECK: linalg.fill {{.*}} -> tensor<?xf32>
func.func @expanded_fill_is_only_returned(%t: tensor<?xf32>, %v: f32, %n: index) -> tensor<?x4xf32> {
  %f = linalg.fill ins(%v : f32) outs(%t : tensor<?xf32>) -> tensor<?xf32>
  %r = tensor.expand_shape %f [[0, 1]] output_shape [%n, 4] : tensor<?xf32> into tensor<?x4xf32>
  return %r : tensor<?x4xf32>
}

// CHECK-LABEL: func @valid_expansion_of_fill(
// CHECK: linalg.fill {{.*}} -> tensor<2x4xf32>
func.func @valid_expansion_of_fill(%t: tensor<8xf32>, %v: f32) -> tensor<2x4xf32> {
  %f = linalg.fill ins(%v : f32) outs(%t : tensor<8xf32>) -> tensor<8xf32>
  %r = tensor.expand_shape %f [[0, 1]] output_shape [2, 4] : tensor<8xf32> into tensor<2x4xf32>
  return %r : tensor<2x4xf32>
}

// CHECK-LABEL: func @round_trip_that_keeps_all_bits(
// CHECK-NEXT: return %arg0
func.func @round_trip_that_keeps_all_bits(%x: i32) -> i32 {
  %i = arith.index_cast %x : i32 to index
  %r = arith.index_cast %i : index to i32
  return %r : i32
}
