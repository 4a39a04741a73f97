// RUN: kerf-opt %s --kerf-simplify --mlir-print-local-scope | FileCheck %s
// RUN: kerf-opt %s --kerf-simplify=goal=ops --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: func @unchanged_read(
// CHECK-SAME: %[[T:.*]]: tensor<16xf32>, %{{.*}}: index) ->
// CHECK-NEXT: return %[[T]]
func.func @unchanged_read(%t: tensor<16xf32>, %i: index) -> tensor<16xf32> {
  %s = tensor.extract_slice %t[%i] [4] [1] : tensor<16xf32> to tensor<4xf32>
  %r = tensor.insert_slice %s into %t[%i] [4] [1] : tensor<4xf32> into tensor<16xf32>
  return %r : tensor<16xf32>
}

// CHECK-LABEL: func @strided_and_rank_reduced(
// CHECK-SAME: %[[T:.*]]: tensor<8x?xf32, "a">, %{{.*}}: index, %{{.*}}: index, %{{.*}}: index) ->
// CHECK-NEXT: return %[[T]]
func.func @strided_and_rank_reduced(%t: tensor<8x?xf32, "a">, %i: index, %n: index, %k: index) -> tensor<8x?xf32, "a"> {
  %s = tensor.extract_slice %t[%i, 0] [1, %n] [1, %k] : tensor<8x?xf32, "a"> to tensor<?xf32, "a">
  %r = tensor.insert_slice %s into %t[%i, 0] [1, %n] [1, %k] : tensor<?xf32, "a"> into tensor<8x?xf32, "a">
  return %r : tensor<8x?xf32, "a">
}

// CHECK-LABEL: func @equal_offsets(
// CHECK-SAME: %[[T:.*]]: tensor<16xf32>, %{{.*}}: index) ->
// CHECK-NEXT: return %[[T]]
func.func @equal_offsets(%t: tensor<16xf32>, %i: index) -> tensor<16xf32> {
  %c2 = arith.constant 2 : index
  %j = arith.addi %i, %c2 : index
  %s = tensor.extract_slice %t[%j] [4] [1] : tensor<16xf32> to tensor<4xf32>
  %at = affine.apply affine_map<()[s0] -> (s0 + 2)>()[%i]
  %r = tensor.insert_slice %s into %t[%at] [4] [1] : tensor<4xf32> into tensor<16xf32>
  return %r : tensor<16xf32>
}

// CHECK-LABEL: func @past_disjoint_write(
// CHECK-SAME: %[[X:.*]]: tensor<4xf32>, %[[T:.*]]: tensor<16xf32>, %[[I:.*]]: index) ->
// CHECK-NEXT: %[[INDEX:.*]] = affine.apply affine_map<()[s0] -> (s0 + 4)>()[%[[I]]]
// CHECK-NEXT: %[[INSERT:.*]] = tensor.insert_slice %[[X]] into %[[T]][%[[INDEX]]] [4] [1] : tensor<4xf32> into tensor<16xf32>
// CHECK-NEXT: return %[[INSERT]]
func.func @past_disjoint_write(%x: tensor<4xf32>, %t: tensor<16xf32>, %i: index) -> tensor<16xf32> {
  %s = tensor.extract_slice %t[%i] [4] [1] : tensor<16xf32> to tensor<4xf32>
  %at = affine.apply affine_map<()[s0] -> (s0 + 4)>()[%i]
  %w = tensor.insert_slice %x into %t[%at] [4] [1] : tensor<4xf32> into tensor<16xf32>
  %r = tensor.insert_slice %s into %w[%i] [4] [1] : tensor<4xf32> into tensor<16xf32>
  return %r : tensor<16xf32>
}

// CHECK-LABEL: func @written_twice(
// CHECK-SAME: %[[X:.*]]: tensor<4xf32>, %[[Y:.*]]: tensor<4xf32>, %[[T:.*]]: tensor<16xf32>) ->
// CHECK-NEXT: %[[INSERT:.*]] = tensor.insert_slice %[[X]] into %[[T]][0] [4] [1] : tensor<4xf32> into tensor<16xf32>
// CHECK-NEXT: %[[INSERT_2:.*]] = tensor.insert_slice %[[Y]] into %[[INSERT]][4] [4] [1] : tensor<4xf32> into tensor<16xf32>
// CHECK-NEXT: return %[[INSERT_2]], %[[INSERT_2]]
func.func @written_twice(%x: tensor<4xf32>, %y: tensor<4xf32>, %t: tensor<16xf32>) -> (tensor<16xf32>, tensor<16xf32>) {
  %a = tensor.insert_slice %x into %t[0] [4] [1] : tensor<4xf32> into tensor<16xf32>
  %b = tensor.insert_slice %y into %a[4] [4] [1] : tensor<4xf32> into tensor<16xf32>
  %r = tensor.insert_slice %x into %b[0] [4] [1] : tensor<4xf32> into tensor<16xf32>
  return %r, %b : tensor<16xf32>, tensor<16xf32>
}

// CHECK-LABEL: func @parallel(
// CHECK-SAME: %[[T:.*]]: tensor<8x4xf32>) ->
// CHECK-NEXT: return %[[T]]
func.func @parallel(%t: tensor<8x4xf32>) -> tensor<8x4xf32> {
  %r = scf.forall (%i) in (8) shared_outs(%o = %t) -> (tensor<8x4xf32>) {
    %s = tensor.extract_slice %o[%i, 0] [1, 4] [1, 1] : tensor<8x4xf32> to tensor<4xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %s into %o[%i, 0] [1, 4] [1, 1] : tensor<4xf32> into tensor<8x4xf32>
    }
  }
  return %r : tensor<8x4xf32>
}

// CHECK-LABEL: func @element(
// CHECK-SAME: %[[T:.*]]: tensor<16xf32>, %{{.*}}: index) ->
// CHECK-NEXT: return %[[T]]
func.func @element(%t: tensor<16xf32>, %i: index) -> tensor<16xf32> {
  %e = tensor.extract %t[%i] : tensor<16xf32>
  %r = tensor.insert %e into %t[%i] : tensor<16xf32>
  return %r : tensor<16xf32>
}

// CHECK-LABEL: func @vector(
// CHECK-SAME: %[[T:.*]]: tensor<16xf32>, %{{.*}}: index) ->
// CHECK-NEXT: return %[[T]]
func.func @vector(%t: tensor<16xf32>, %i: index) -> tensor<16xf32> {
  %zero = arith.constant 0.0 : f32
  %e = vector.transfer_read %t[%i], %zero {in_bounds = [true]} : tensor<16xf32>, vector<4xf32>
  %r = vector.transfer_write %e, %t[%i] {in_bounds = [true]} : vector<4xf32>, tensor<16xf32>
  return %r : tensor<16xf32>
}

// CHECK-LABEL: func @nested_slice(
// CHECK-SAME: %[[T:.*]]: tensor<16xf32>, %{{.*}}: index) ->
// CHECK-NEXT: return %[[T]]
func.func @nested_slice(%t: tensor<16xf32>, %i: index) -> tensor<16xf32> {
  %s = tensor.extract_slice %t[%i] [8] [1] : tensor<16xf32> to tensor<8xf32>
  %q = tensor.extract_slice %s[2] [4] [1] : tensor<8xf32> to tensor<4xf32>
  %at = affine.apply affine_map<()[s0] -> (s0 + 2)>()[%i]
  %r = tensor.insert_slice %q into %t[%at] [4] [1] : tensor<4xf32> into tensor<16xf32>
  return %r : tensor<16xf32>
}

// CHECK-LABEL: func @unit_reshape(
// CHECK-SAME: %[[T:.*]]: tensor<4x16xf32>, %{{.*}}: index) ->
// CHECK-NEXT: return %[[T]]
func.func @unit_reshape(%t: tensor<4x16xf32>, %i: index) -> tensor<4x16xf32> {
  %s = tensor.extract_slice %t[%i, 0] [1, 16] [1, 1] : tensor<4x16xf32> to tensor<1x16xf32>
  %q = tensor.collapse_shape %s [[0, 1]] : tensor<1x16xf32> into tensor<16xf32>
  %r = tensor.insert_slice %q into %t[%i, 0] [1, 16] [1, 1] : tensor<16xf32> into tensor<4x16xf32>
  return %r : tensor<4x16xf32>
}

// CHECK-LABEL: func @keep_other_stride(
// CHECK-SAME: %[[T:.*]]: tensor<16xf32>) ->
// CHECK-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[T]][0] [4] [1]
// CHECK-NEXT: %[[INSERT:.*]] = tensor.insert_slice %[[EXTRACT]] into %[[T]][0] [4] [2]
// CHECK-NEXT: return %[[INSERT]]
func.func @keep_other_stride(%t: tensor<16xf32>) -> tensor<16xf32> {
  %s = tensor.extract_slice %t[0] [4] [1] : tensor<16xf32> to tensor<4xf32>
  %r = tensor.insert_slice %s into %t[0] [4] [2] : tensor<4xf32> into tensor<16xf32>
  return %r : tensor<16xf32>
}

// CHECK-LABEL: func @keep_row_written_as_column(
// CHECK-SAME: %[[T:.*]]: tensor<4x4xf32>) ->
// CHECK-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[T]][0, 0] [1, 4] [1, 1]
// CHECK-NEXT: %[[INSERT:.*]] = tensor.insert_slice %[[EXTRACT]] into %[[T]][0, 0] [4, 1] [1, 1]
// CHECK-NEXT: return %[[INSERT]]
func.func @keep_row_written_as_column(%t: tensor<4x4xf32>) -> tensor<4x4xf32> {
  %s = tensor.extract_slice %t[0, 0] [1, 4] [1, 1] : tensor<4x4xf32> to tensor<4xf32>
  %r = tensor.insert_slice %s into %t[0, 0] [4, 1] [1, 1] : tensor<4xf32> into tensor<4x4xf32>
  return %r : tensor<4x4xf32>
}

// CHECK-LABEL: func @keep_restore_after_possible_overlap(
// CHECK-SAME: %[[X:.*]]: tensor<4xf32>, %[[T:.*]]: tensor<16xf32>, %[[I:.*]]: index) ->
// CHECK-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[T]][0] [4] [1]
// CHECK-NEXT: %[[INSERT:.*]] = tensor.insert_slice %[[X]] into %[[T]][%[[I]]] [4] [1]
// CHECK-NEXT: %[[INSERT_2:.*]] = tensor.insert_slice %[[EXTRACT]] into %[[INSERT]][0] [4] [1]
// CHECK-NEXT: return %[[INSERT_2]]
func.func @keep_restore_after_possible_overlap(%x: tensor<4xf32>, %t: tensor<16xf32>, %i: index) -> tensor<16xf32> {
  %s = tensor.extract_slice %t[0] [4] [1] : tensor<16xf32> to tensor<4xf32>
  %w = tensor.insert_slice %x into %t[%i] [4] [1] : tensor<4xf32> into tensor<16xf32>
  %r = tensor.insert_slice %s into %w[0] [4] [1] : tensor<4xf32> into tensor<16xf32>
  return %r : tensor<16xf32>
}
