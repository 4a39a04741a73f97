// RUN: kerf-opt %s --kerf-simplify --mlir-print-local-scope | FileCheck %s
// RUN: kerf-opt %s --kerf-simplify=goal=ops --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: func @past_disjoint_write(
// CHECK-SAME: %[[X:.*]]: tensor<4xf32>, %{{.*}}: tensor<4xf32>, %{{.*}}: tensor<16xf32>, %{{.*}}: index) ->
// CHECK-NEXT: return %[[X]]
func.func @past_disjoint_write(%x: tensor<4xf32>, %y: tensor<4xf32>, %t: tensor<16xf32>, %i: index) -> tensor<4xf32> {
  %a = tensor.insert_slice %x into %t[%i] [4] [1] : tensor<4xf32> into tensor<16xf32>
  %at = affine.apply affine_map<()[s0] -> (s0 + 4)>()[%i]
  %b = tensor.insert_slice %y into %a[%at] [4] [1] : tensor<4xf32> into tensor<16xf32>
  %r = tensor.extract_slice %b[%i] [4] [1] : tensor<16xf32> to tensor<4xf32>
  return %r : tensor<4xf32>
}

// CHECK-LABEL: func @inside(
// CHECK-SAME: %[[X:.*]]: tensor<8xf32>, %{{.*}}: tensor<16xf32>, %{{.*}}: index) ->
// CHECK-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[X]][2] [3] [1] : tensor<8xf32> to tensor<3xf32>
// CHECK-NEXT: return %[[EXTRACT]]
func.func @inside(%x: tensor<8xf32>, %t: tensor<16xf32>, %i: index) -> tensor<3xf32> {
  %w = tensor.insert_slice %x into %t[%i] [8] [1] : tensor<8xf32> into tensor<16xf32>
  %at = affine.apply affine_map<()[s0] -> (s0 + 2)>()[%i]
  %r = tensor.extract_slice %w[%at] [3] [1] : tensor<16xf32> to tensor<3xf32>
  return %r : tensor<3xf32>
}

// CHECK-LABEL: func @symbolic_strided_and_rank_reduced(
// CHECK-SAME: %[[X:.*]]: tensor<?xf32, "a">, %{{.*}}: tensor<8x?xf32, "b">, %{{.*}}: index, %{{.*}}: index) ->
// CHECK-NEXT: return %[[X]]
func.func @symbolic_strided_and_rank_reduced(%x: tensor<?xf32, "a">, %t: tensor<8x?xf32, "b">, %i: index, %n: index)
    -> tensor<?xf32, "a"> {
  %w = tensor.insert_slice %x into %t[%i, 1] [1, %n] [1, 2] : tensor<?xf32, "a"> into tensor<8x?xf32, "b">
  %r = tensor.extract_slice %w[%i, 1] [1, %n] [1, 2] : tensor<8x?xf32, "b"> to tensor<?xf32, "a">
  return %r : tensor<?xf32, "a">
}

// CHECK-LABEL: func @symbolic_stride(
// CHECK-SAME: %[[X:.*]]: tensor<4xf32>, %{{.*}}: tensor<?xf32>, %{{.*}}: index, %{{.*}}: index) ->
// CHECK-NEXT: return %[[X]]
func.func @symbolic_stride(%x: tensor<4xf32>, %t: tensor<?xf32>, %i: index, %k: index) -> tensor<4xf32> {
  %w = tensor.insert_slice %x into %t[%i] [4] [%k] : tensor<4xf32> into tensor<?xf32>
  %r = tensor.extract_slice %w[%i] [4] [%k] : tensor<?xf32> to tensor<4xf32>
  return %r : tensor<4xf32>
}

// CHECK-LABEL: func @inside_strided_write(
// CHECK-SAME: %[[X:.*]]: tensor<8xf32>, %{{.*}}: tensor<32xf32>) ->
// CHECK-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[X]][2] [3] [2] : tensor<8xf32> to tensor<3xf32>
// CHECK-NEXT: return %[[EXTRACT]]
func.func @inside_strided_write(%x: tensor<8xf32>, %t: tensor<32xf32>) -> tensor<3xf32> {
  %w = tensor.insert_slice %x into %t[1] [8] [2] : tensor<8xf32> into tensor<32xf32>
  %r = tensor.extract_slice %w[5] [3] [4] : tensor<32xf32> to tensor<3xf32>
  return %r : tensor<3xf32>
}

// CHECK-LABEL: func @interleaved(
// CHECK-SAME: %[[X:.*]]: tensor<4xf32>, %{{.*}}: tensor<4xf32>, %{{.*}}: tensor<8xf32>) ->
// CHECK-NEXT: return %[[X]]
func.func @interleaved(%x: tensor<4xf32>, %y: tensor<4xf32>, %t: tensor<8xf32>) -> tensor<4xf32> {
  %a = tensor.insert_slice %x into %t[0] [4] [2] : tensor<4xf32> into tensor<8xf32>
  %b = tensor.insert_slice %y into %a[1] [4] [2] : tensor<4xf32> into tensor<8xf32>
  %r = tensor.extract_slice %b[0] [4] [2] : tensor<8xf32> to tensor<4xf32>
  return %r : tensor<4xf32>
}

// CHECK-LABEL: func @reversed(
// CHECK-SAME: %[[X:.*]]: tensor<4xf32>, %{{.*}}: tensor<8xf32>) ->
// CHECK-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[X]][3] [4] [-1] : tensor<4xf32> to tensor<4xf32>
// CHECK-NEXT: return %[[EXTRACT]]
func.func @reversed(%x: tensor<4xf32>, %t: tensor<8xf32>) -> tensor<4xf32> {
  %w = tensor.insert_slice %x into %t[5] [4] [-1] : tensor<4xf32> into tensor<8xf32>
  %r = tensor.extract_slice %w[2] [4] [1] : tensor<8xf32> to tensor<4xf32>
  return %r : tensor<4xf32>
}

// CHECK-LABEL: func @through_cast(
// CHECK-SAME: %[[X:.*]]: tensor<4xf32>, %{{.*}}: tensor<?xf32>) ->
// CHECK: arith.negf %[[X]]
func.func @through_cast(%x: tensor<4xf32>, %t: tensor<?xf32>) -> tensor<4xf32> {
  %w = tensor.insert_slice %x into %t[0] [4] [1] : tensor<4xf32> into tensor<?xf32>
  %c = tensor.cast %w : tensor<?xf32> to tensor<16xf32>
  %r = tensor.extract_slice %c[0] [4] [1] : tensor<16xf32> to tensor<4xf32>
  %used = arith.negf %r : tensor<4xf32>
  return %used : tensor<4xf32>
}

// CHECK-LABEL: func @element_of_slice(
// CHECK-SAME: %[[X:.*]]: tensor<8xf32>, %{{.*}}: tensor<4x16xf32>, %{{.*}}: index) ->
// CHECK-NEXT: %[[C2:.*]] = arith.constant 2 : index
// CHECK-NEXT: %[[EXTRACT:.*]] = tensor.extract %[[X]][%[[C2]]]
// CHECK-NEXT: return %[[EXTRACT]]
func.func @element_of_slice(%x: tensor<8xf32>, %t: tensor<4x16xf32>, %i: index) -> f32 {
  %c6 = arith.constant 6 : index
  %w = tensor.insert_slice %x into %t[%i, 4] [1, 8] [1, 1] : tensor<8xf32> into tensor<4x16xf32>
  %r = tensor.extract %w[%i, %c6] : tensor<4x16xf32>
  return %r : f32
}

// CHECK-LABEL: func @element(
// CHECK-SAME: %[[V:.*]]: f32, %{{.*}}: f32, %{{.*}}: tensor<16xf32>, %{{.*}}: index) ->
// CHECK-NEXT: return %[[V]]
func.func @element(%v: f32, %u: f32, %t: tensor<16xf32>, %i: index) -> f32 {
  %a = tensor.insert %v into %t[%i] : tensor<16xf32>
  %at = affine.apply affine_map<()[s0] -> (s0 + 1)>()[%i]
  %b = tensor.insert %u into %a[%at] : tensor<16xf32>
  %r = tensor.extract %b[%i] : tensor<16xf32>
  return %r : f32
}

// CHECK-LABEL: func @vector_of_slice(
// CHECK-SAME: %[[X:.*]]: tensor<8xf32>, %{{.*}}: tensor<16xf32>) ->
// CHECK-NEXT: %[[CST:.*]] = arith.constant 0.000000e+00 : f32
// CHECK-NEXT: %[[C2:.*]] = arith.constant 2 : index
// CHECK-NEXT: %[[READ:.*]] = vector.transfer_read %[[X]][%[[C2]]], %[[CST]] {in_bounds = [true]}
// CHECK-NEXT: return %[[READ]]
func.func @vector_of_slice(%x: tensor<8xf32>, %t: tensor<16xf32>) -> vector<4xf32> {
  %c6 = arith.constant 6 : index
  %zero = arith.constant 0.0 : f32
  %w = tensor.insert_slice %x into %t[4] [8] [1] : tensor<8xf32> into tensor<16xf32>
  %r = vector.transfer_read %w[%c6], %zero {in_bounds = [true]} : tensor<16xf32>, vector<4xf32>
  return %r : vector<4xf32>
}

// CHECK-LABEL: func @vector(
// CHECK-SAME: %[[X:.*]]: vector<4xf32>, %{{.*}}: tensor<16xf32>, %{{.*}}: index) ->
// CHECK-NEXT: return %[[X]]
func.func @vector(%x: vector<4xf32>, %t: tensor<16xf32>, %i: index) -> vector<4xf32> {
  %zero = arith.constant 0.0 : f32
  %w = vector.transfer_write %x, %t[%i] {in_bounds = [true]} : vector<4xf32>, tensor<16xf32>
  %r = vector.transfer_read %w[%i], %zero {in_bounds = [true]} : tensor<16xf32>, vector<4xf32>
  return %r : vector<4xf32>
}

// CHECK-LABEL: func @keep_possible_overlap(
// CHECK-SAME: %[[X:.*]]: tensor<4xf32>, %[[Y:.*]]: tensor<4xf32>, %[[T:.*]]: tensor<16xf32>, %[[I:.*]]: index) ->
// CHECK-NEXT: %[[INSERT:.*]] = tensor.insert_slice %[[X]] into %[[T]][0] [4] [1]
// CHECK-NEXT: %[[INSERT_2:.*]] = tensor.insert_slice %[[Y]] into %[[INSERT]][%[[I]]] [4] [1]
// CHECK-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[INSERT_2]][0] [4] [1]
// CHECK-NEXT: return %[[EXTRACT]], %[[INSERT_2]]
func.func @keep_possible_overlap(%x: tensor<4xf32>, %y: tensor<4xf32>, %t: tensor<16xf32>, %i: index)
    -> (tensor<4xf32>, tensor<16xf32>) {
  %a = tensor.insert_slice %x into %t[0] [4] [1] : tensor<4xf32> into tensor<16xf32>
  %b = tensor.insert_slice %y into %a[%i] [4] [1] : tensor<4xf32> into tensor<16xf32>
  %r = tensor.extract_slice %b[0] [4] [1] : tensor<16xf32> to tensor<4xf32>
  return %r, %b : tensor<4xf32>, tensor<16xf32>
}

// CHECK-LABEL: func @keep_other_stride(
// CHECK-SAME: %[[X:.*]]: tensor<4xf32>, %[[T:.*]]: tensor<16xf32>, %[[I:.*]]: index) ->
// CHECK-NEXT: %[[INSERT:.*]] = tensor.insert_slice %[[X]] into %[[T]][%[[I]]] [4] [1]
// CHECK-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[INSERT]][%[[I]]] [4] [2]
// CHECK-NEXT: return %[[EXTRACT]], %[[INSERT]]
func.func @keep_other_stride(%x: tensor<4xf32>, %t: tensor<16xf32>, %i: index) -> (tensor<4xf32>, tensor<16xf32>) {
  %w = tensor.insert_slice %x into %t[%i] [4] [1] : tensor<4xf32> into tensor<16xf32>
  %r = tensor.extract_slice %w[%i] [4] [2] : tensor<16xf32> to tensor<4xf32>
  return %r, %w : tensor<4xf32>, tensor<16xf32>
}

// CHECK-LABEL: func @keep_partial_overlap(
// CHECK-SAME: %[[X:.*]]: tensor<4xf32>, %[[T:.*]]: tensor<16xf32>) ->
// CHECK-NEXT: %[[INSERT:.*]] = tensor.insert_slice %[[X]] into %[[T]][0] [4] [1]
// CHECK-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[INSERT]][1] [4] [1]
// CHECK-NEXT: return %[[EXTRACT]], %[[INSERT]]
func.func @keep_partial_overlap(%x: tensor<4xf32>, %t: tensor<16xf32>) -> (tensor<4xf32>, tensor<16xf32>) {
  %w = tensor.insert_slice %x into %t[0] [4] [1] : tensor<4xf32> into tensor<16xf32>
  %r = tensor.extract_slice %w[1] [4] [1] : tensor<16xf32> to tensor<4xf32>
  return %r, %w : tensor<4xf32>, tensor<16xf32>
}

// Lanes past the end are not written, and read as the padding.
// CHECK-LABEL: func @keep_vector_that_may_overrun(
// CHECK-SAME: %[[X:.*]]: vector<4xf32>, %[[T:.*]]: tensor<?xf32>, %[[I:.*]]: index) ->
// CHECK-NEXT: %[[CST:.*]] = arith.constant 0.000000e+00 : f32
// CHECK-NEXT: %[[WRITE:.*]] = vector.transfer_write %[[X]], %[[T]][%[[I]]]
// CHECK-NEXT: %[[READ:.*]] = vector.transfer_read %[[WRITE]][%[[I]]], %[[CST]]
// CHECK-NEXT: return %[[READ]]
func.func @keep_vector_that_may_overrun(%x: vector<4xf32>, %t: tensor<?xf32>, %i: index) -> vector<4xf32> {
  %zero = arith.constant 0.0 : f32
  %w = vector.transfer_write %x, %t[%i] : vector<4xf32>, tensor<?xf32>
  %r = vector.transfer_read %w[%i], %zero : tensor<?xf32>, vector<4xf32>
  return %r : vector<4xf32>
}
