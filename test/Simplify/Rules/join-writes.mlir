// RUN: kerf-opt %s --kerf-simplify --mlir-print-local-scope | FileCheck %s
// RUN: kerf-opt %s --kerf-simplify=goal=ops --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: func @neighbours(
// CHECK-SAME: %[[X:.*]]: tensor<16xf32>, %[[T:.*]]: tensor<32xf32>) ->
// CHECK-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[X]][0] [6] [1] : tensor<16xf32> to tensor<6xf32>
// CHECK-NEXT: %[[INSERT:.*]] = tensor.insert_slice %[[EXTRACT]] into %[[T]][8] [6] [1] : tensor<6xf32> into tensor<32xf32>
// CHECK-NEXT: return %[[INSERT]]
func.func @neighbours(%x: tensor<16xf32>, %t: tensor<32xf32>) -> tensor<32xf32> {
  %a = tensor.extract_slice %x[0] [4] [1] : tensor<16xf32> to tensor<4xf32>
  %b = tensor.extract_slice %x[4] [2] [1] : tensor<16xf32> to tensor<2xf32>
  %w = tensor.insert_slice %a into %t[8] [4] [1] : tensor<4xf32> into tensor<32xf32>
  %r = tensor.insert_slice %b into %w[12] [2] [1] : tensor<2xf32> into tensor<32xf32>
  return %r : tensor<32xf32>
}

// CHECK-LABEL: func @last_first(
// CHECK-SAME: %[[X:.*]]: tensor<16xf32, "a">, %[[T:.*]]: tensor<32xf32, "b">, %[[I:.*]]: index, %[[J:.*]]: index) ->
// CHECK-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[X]][%[[I]]] [8] [1] : tensor<16xf32, "a"> to tensor<8xf32, "a">
// CHECK-NEXT: %[[INSERT:.*]] = tensor.insert_slice %[[EXTRACT]] into %[[T]][%[[J]]] [8] [1] : tensor<8xf32, "a"> into tensor<32xf32, "b">
// CHECK-NEXT: return %[[INSERT]]
func.func @last_first(%x: tensor<16xf32, "a">, %t: tensor<32xf32, "b">, %i: index, %j: index) -> tensor<32xf32, "b"> {
  %at = affine.apply affine_map<()[s0] -> (s0 + 4)>()[%i]
  %a = tensor.extract_slice %x[%at] [4] [1] : tensor<16xf32, "a"> to tensor<4xf32, "a">
  %b = tensor.extract_slice %x[%i] [4] [1] : tensor<16xf32, "a"> to tensor<4xf32, "a">
  %at2 = affine.apply affine_map<()[s0] -> (s0 + 4)>()[%j]
  %w = tensor.insert_slice %a into %t[%at2] [4] [1] : tensor<4xf32, "a"> into tensor<32xf32, "b">
  %r = tensor.insert_slice %b into %w[%j] [4] [1] : tensor<4xf32, "a"> into tensor<32xf32, "b">
  return %r : tensor<32xf32, "b">
}

// CHECK-LABEL: func @symbolic_sizes(
// CHECK-SAME: %[[X:.*]]: tensor<?xf32>, %[[T:.*]]: tensor<?xf32>, %[[N:.*]]: index, %[[M:.*]]: index) ->
// CHECK-NEXT: %[[INDEX:.*]] = affine.apply affine_map<(d0, d1) -> (d0 + d1)>(%[[N]], %[[M]])
// CHECK-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[X]][0] [%[[INDEX]]] [1] : tensor<?xf32> to tensor<?xf32>
// CHECK-NEXT: %[[INSERT:.*]] = tensor.insert_slice %[[EXTRACT]] into %[[T]][2] [%[[INDEX]]] [1] : tensor<?xf32> into tensor<?xf32>
// CHECK-NEXT: return %[[INSERT]]
func.func @symbolic_sizes(%x: tensor<?xf32>, %t: tensor<?xf32>, %n: index, %m: index) -> tensor<?xf32> {
  %a = tensor.extract_slice %x[0] [%n] [1] : tensor<?xf32> to tensor<?xf32>
  %b = tensor.extract_slice %x[%n] [%m] [1] : tensor<?xf32> to tensor<?xf32>
  %w = tensor.insert_slice %a into %t[2] [%n] [1] : tensor<?xf32> into tensor<?xf32>
  %at = affine.apply affine_map<()[s0] -> (s0 + 2)>()[%n]
  %r = tensor.insert_slice %b into %w[%at] [%m] [1] : tensor<?xf32> into tensor<?xf32>
  return %r : tensor<?xf32>
}

// CHECK-LABEL: func @strided_and_rank_reduced(
// CHECK-SAME: %[[X:.*]]: tensor<4x16xf32>, %[[T:.*]]: tensor<4x32xf32>, %[[I:.*]]: index) ->
// CHECK-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[X]][%[[I]], 0] [1, 8] [1, 2] : tensor<4x16xf32> to tensor<8xf32>
// CHECK-NEXT: %[[INSERT:.*]] = tensor.insert_slice %[[EXTRACT]] into %[[T]][1, 0] [1, 8] [1, 3] : tensor<8xf32> into tensor<4x32xf32>
// CHECK-NEXT: return %[[INSERT]]
func.func @strided_and_rank_reduced(%x: tensor<4x16xf32>, %t: tensor<4x32xf32>, %i: index) -> tensor<4x32xf32> {
  %a = tensor.extract_slice %x[%i, 0] [1, 4] [1, 2] : tensor<4x16xf32> to tensor<4xf32>
  %b = tensor.extract_slice %x[%i, 8] [1, 4] [1, 2] : tensor<4x16xf32> to tensor<4xf32>
  %w = tensor.insert_slice %a into %t[1, 0] [1, 4] [1, 3] : tensor<4xf32> into tensor<4x32xf32>
  %r = tensor.insert_slice %b into %w[1, 12] [1, 4] [1, 3] : tensor<4xf32> into tensor<4x32xf32>
  return %r : tensor<4x32xf32>
}

// CHECK-LABEL: func @rows(
// CHECK-SAME: %[[X:.*]]: tensor<4x8xf32>, %[[T:.*]]: tensor<6x8xf32>) ->
// CHECK-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[X]][1, 0] [2, 8] [1, 1] : tensor<4x8xf32> to tensor<2x8xf32>
// CHECK-NEXT: %[[INSERT:.*]] = tensor.insert_slice %[[EXTRACT]] into %[[T]][3, 0] [2, 8] [1, 1] : tensor<2x8xf32> into tensor<6x8xf32>
// CHECK-NEXT: return %[[INSERT]]
func.func @rows(%x: tensor<4x8xf32>, %t: tensor<6x8xf32>) -> tensor<6x8xf32> {
  %a = tensor.extract_slice %x[1, 0] [1, 8] [1, 1] : tensor<4x8xf32> to tensor<8xf32>
  %b = tensor.extract_slice %x[2, 0] [1, 8] [1, 1] : tensor<4x8xf32> to tensor<8xf32>
  %w = tensor.insert_slice %a into %t[3, 0] [1, 8] [1, 1] : tensor<8xf32> into tensor<6x8xf32>
  %r = tensor.insert_slice %b into %w[4, 0] [1, 8] [1, 1] : tensor<8xf32> into tensor<6x8xf32>
  return %r : tensor<6x8xf32>
}

// CHECK-LABEL: func @keep_gap(
// CHECK-SAME: %[[X:.*]]: tensor<16xf32>, %[[T:.*]]: tensor<32xf32>) ->
// CHECK-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[X]][0] [4] [1]
// CHECK-NEXT: %[[EXTRACT_2:.*]] = tensor.extract_slice %[[X]][4] [4] [1]
// CHECK-NEXT: %[[INSERT:.*]] = tensor.insert_slice %[[EXTRACT]] into %[[T]][0] [4] [1]
// CHECK-NEXT: %[[INSERT_2:.*]] = tensor.insert_slice %[[EXTRACT_2]] into %[[INSERT]][5] [4] [1]
// CHECK-NEXT: return %[[INSERT_2]]
func.func @keep_gap(%x: tensor<16xf32>, %t: tensor<32xf32>) -> tensor<32xf32> {
  %a = tensor.extract_slice %x[0] [4] [1] : tensor<16xf32> to tensor<4xf32>
  %b = tensor.extract_slice %x[4] [4] [1] : tensor<16xf32> to tensor<4xf32>
  %w = tensor.insert_slice %a into %t[0] [4] [1] : tensor<4xf32> into tensor<32xf32>
  %r = tensor.insert_slice %b into %w[5] [4] [1] : tensor<4xf32> into tensor<32xf32>
  return %r : tensor<32xf32>
}

// CHECK-LABEL: func @keep_swap(
// CHECK-SAME: %[[X:.*]]: tensor<16xf32>, %[[T:.*]]: tensor<32xf32>) ->
// CHECK-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[X]][0] [4] [1]
// CHECK-NEXT: %[[EXTRACT_2:.*]] = tensor.extract_slice %[[X]][4] [4] [1]
// CHECK-NEXT: %[[INSERT:.*]] = tensor.insert_slice %[[EXTRACT]] into %[[T]][4] [4] [1]
// CHECK-NEXT: %[[INSERT_2:.*]] = tensor.insert_slice %[[EXTRACT_2]] into %[[INSERT]][0] [4] [1]
// CHECK-NEXT: return %[[INSERT_2]]
func.func @keep_swap(%x: tensor<16xf32>, %t: tensor<32xf32>) -> tensor<32xf32> {
  %a = tensor.extract_slice %x[0] [4] [1] : tensor<16xf32> to tensor<4xf32>
  %b = tensor.extract_slice %x[4] [4] [1] : tensor<16xf32> to tensor<4xf32>
  %w = tensor.insert_slice %a into %t[4] [4] [1] : tensor<4xf32> into tensor<32xf32>
  %r = tensor.insert_slice %b into %w[0] [4] [1] : tensor<4xf32> into tensor<32xf32>
  return %r : tensor<32xf32>
}

// CHECK-LABEL: func @keep_two_sources(
// CHECK-SAME: %[[X:.*]]: tensor<16xf32>, %[[Y:.*]]: tensor<16xf32>, %[[T:.*]]: tensor<32xf32>) ->
// CHECK-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[X]][0] [4] [1]
// CHECK-NEXT: %[[EXTRACT_2:.*]] = tensor.extract_slice %[[Y]][4] [4] [1]
// CHECK-NEXT: %[[INSERT:.*]] = tensor.insert_slice %[[EXTRACT]] into %[[T]][0] [4] [1]
// CHECK-NEXT: %[[INSERT_2:.*]] = tensor.insert_slice %[[EXTRACT_2]] into %[[INSERT]][4] [4] [1]
// CHECK-NEXT: return %[[INSERT_2]]
func.func @keep_two_sources(%x: tensor<16xf32>, %y: tensor<16xf32>, %t: tensor<32xf32>) -> tensor<32xf32> {
  %a = tensor.extract_slice %x[0] [4] [1] : tensor<16xf32> to tensor<4xf32>
  %b = tensor.extract_slice %y[4] [4] [1] : tensor<16xf32> to tensor<4xf32>
  %w = tensor.insert_slice %a into %t[0] [4] [1] : tensor<4xf32> into tensor<32xf32>
  %r = tensor.insert_slice %b into %w[4] [4] [1] : tensor<4xf32> into tensor<32xf32>
  return %r : tensor<32xf32>
}
