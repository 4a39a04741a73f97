// RUN: kerf-opt %s --kerf-simplify --mlir-print-local-scope | FileCheck %s
// RUN: kerf-opt %s --kerf-simplify=goal=ops --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: func @unpad(
// CHECK-SAME: %[[X:.*]]: tensor<?xf32>, %{{.*}}: index, %{{.*}}: index, %{{.*}}: f32) ->
// CHECK-NEXT: return %[[X]]
func.func @unpad(%x: tensor<?xf32>, %lo: index, %hi: index, %v: f32) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %p = tensor.pad %x low[%lo] high[%hi] {
  ^bb0(%d0: index):
    tensor.yield %v : f32
  } : tensor<?xf32> to tensor<?xf32>
  %x_dim = tensor.dim %x, %c0 : tensor<?xf32>
  %r = tensor.extract_slice %p[%lo] [%x_dim] [1] : tensor<?xf32> to tensor<?xf32>
  return %r : tensor<?xf32>
}

// CHECK-LABEL: func @static(
// CHECK-SAME: %[[X:.*]]: tensor<5xf32, "a">, %{{.*}}: f32) ->
// CHECK-NEXT: return %[[X]]
func.func @static(%x: tensor<5xf32, "a">, %v: f32) -> tensor<5xf32, "a"> {
  %p = tensor.pad %x low[2] high[4] {
  ^bb0(%d0: index):
    tensor.yield %v : f32
  } : tensor<5xf32, "a"> to tensor<11xf32, "a">
  %r = tensor.extract_slice %p[2] [5] [1] : tensor<11xf32, "a"> to tensor<5xf32, "a">
  return %r : tensor<5xf32, "a">
}

// CHECK-LABEL: func @strided_and_rank_reduced(
// CHECK-SAME: %[[X:.*]]: tensor<4x8xf32>, %{{.*}}: f32) ->
// CHECK-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[X]][1, 1] [1, 3] [1, 2] : tensor<4x8xf32> to tensor<3xf32>
// CHECK-NEXT: return %[[EXTRACT]]
func.func @strided_and_rank_reduced(%x: tensor<4x8xf32>, %v: f32) -> tensor<3xf32> {
  %p = tensor.pad %x low[1, 2] high[1, 2] {
  ^bb0(%d0: index, %d1: index):
    tensor.yield %v : f32
  } : tensor<4x8xf32> to tensor<6x12xf32>
  %r = tensor.extract_slice %p[2, 3] [1, 3] [1, 2] : tensor<6x12xf32> to tensor<3xf32>
  return %r : tensor<3xf32>
}

// CHECK-LABEL: func @padding_that_varies(
// CHECK-SAME: %[[X:.*]]: tensor<8xf32>) ->
// CHECK-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[X]][1] [4] [1] : tensor<8xf32> to tensor<4xf32>
// CHECK-NEXT: return %[[EXTRACT]]
func.func @padding_that_varies(%x: tensor<8xf32>) -> tensor<4xf32> {
  %p = tensor.pad %x low[2] high[2] {
  ^bb0(%d0: index):
    %int = arith.index_cast %d0 : index to i32
    %position = arith.sitofp %int : i32 to f32
    tensor.yield %position : f32
  } : tensor<8xf32> to tensor<12xf32>
  %r = tensor.extract_slice %p[3] [4] [1] : tensor<12xf32> to tensor<4xf32>
  return %r : tensor<4xf32>
}

// CHECK-LABEL: func @element(
// CHECK-SAME: %[[X:.*]]: tensor<8xf32>, %{{.*}}: f32) ->
// CHECK-NEXT: %[[C7:.*]] = arith.constant 7 : index
// CHECK-NEXT: %[[EXTRACT:.*]] = tensor.extract %[[X]][%[[C7]]]
// CHECK-NEXT: return %[[EXTRACT]]
func.func @element(%x: tensor<8xf32>, %v: f32) -> f32 {
  %c9 = arith.constant 9 : index
  %p = tensor.pad %x low[2] high[2] {
  ^bb0(%d0: index):
    tensor.yield %v : f32
  } : tensor<8xf32> to tensor<12xf32>
  %r = tensor.extract %p[%c9] : tensor<12xf32>
  return %r : f32
}

// CHECK-LABEL: func @vector(
// CHECK-SAME: %[[X:.*]]: tensor<8xf32>, %{{.*}}: f32) ->
// CHECK-NEXT: %[[CST:.*]] = arith.constant 0.000000e+00 : f32
// CHECK-NEXT: %[[C1:.*]] = arith.constant 1 : index
// CHECK-NEXT: %[[READ:.*]] = vector.transfer_read %[[X]][%[[C1]]], %[[CST]] {in_bounds = [true]}
// CHECK-NEXT: return %[[READ]]
func.func @vector(%x: tensor<8xf32>, %v: f32) -> vector<4xf32> {
  %c3 = arith.constant 3 : index
  %zero = arith.constant 0.0 : f32
  %p = tensor.pad %x low[2] high[2] {
  ^bb0(%d0: index):
    tensor.yield %v : f32
  } : tensor<8xf32> to tensor<12xf32>
  %r = vector.transfer_read %p[%c3], %zero {in_bounds = [true]} : tensor<12xf32>, vector<4xf32>
  return %r : vector<4xf32>
}

// CHECK-LABEL: func @keep_unknown_place(
// CHECK-SAME: %[[X:.*]]: tensor<8xf32>, %[[I:.*]]: index, %[[V:.*]]: f32) ->
// CHECK-NEXT: %[[PAD:.*]] = tensor.pad %[[X]] low[2] high[2] {
// CHECK-NEXT: ^bb0
// CHECK-NEXT:   tensor.yield %[[V]]
// CHECK-NEXT: }
// CHECK-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[PAD]][%[[I]]] [4] [1]
// CHECK-NEXT: return %[[EXTRACT]]
func.func @keep_unknown_place(%x: tensor<8xf32>, %i: index, %v: f32) -> tensor<4xf32> {
  %p = tensor.pad %x low[2] high[2] {
  ^bb0(%d0: index):
    tensor.yield %v : f32
  } : tensor<8xf32> to tensor<12xf32>
  %r = tensor.extract_slice %p[%i] [4] [1] : tensor<12xf32> to tensor<4xf32>
  return %r : tensor<4xf32>
}

// CHECK-LABEL: func @keep_nofold(
// CHECK-SAME: %[[X:.*]]: tensor<5xf32>, %[[V:.*]]: f32) ->
// CHECK-NEXT: %[[PAD:.*]] = tensor.pad %[[X]] nofold low[2] high[4] {
// CHECK-NEXT: ^bb0
// CHECK-NEXT:   tensor.yield %[[V]]
// CHECK-NEXT: }
// CHECK-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[PAD]][2] [5] [1]
// CHECK-NEXT: return %[[EXTRACT]]
func.func @keep_nofold(%x: tensor<5xf32>, %v: f32) -> tensor<5xf32> {
  %p = tensor.pad %x nofold low[2] high[4] {
  ^bb0(%d0: index):
    tensor.yield %v : f32
  } : tensor<5xf32> to tensor<11xf32>
  %r = tensor.extract_slice %p[2] [5] [1] : tensor<11xf32> to tensor<5xf32>
  return %r : tensor<5xf32>
}

// CHECK-LABEL: func @keep_one_element_of_padding(
// CHECK-SAME: %[[X:.*]]: tensor<8xf32>, %[[V:.*]]: f32) ->
// CHECK-NEXT: %[[PAD:.*]] = tensor.pad %[[X]] low[2] high[2] {
// CHECK-NEXT: ^bb0
// CHECK-NEXT:   tensor.yield %[[V]]
// CHECK-NEXT: }
// CHECK-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[PAD]][7] [4] [1]
// CHECK-NEXT: return %[[EXTRACT]], %[[PAD]]
func.func @keep_one_element_of_padding(%x: tensor<8xf32>, %v: f32) -> (tensor<4xf32>, tensor<12xf32>) {
  %p = tensor.pad %x low[2] high[2] {
  ^bb0(%d0: index):
    tensor.yield %v : f32
  } : tensor<8xf32> to tensor<12xf32>
  %r = tensor.extract_slice %p[7] [4] [1] : tensor<12xf32> to tensor<4xf32>
  return %r, %p : tensor<4xf32>, tensor<12xf32>
}
