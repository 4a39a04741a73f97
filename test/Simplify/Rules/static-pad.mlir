// RUN: kerf-opt %s --kerf-simplify --mlir-print-local-scope | FileCheck %s
// RUN: kerf-opt %s --kerf-simplify=goal=ops --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: func @pad_to_tile(
// CHECK-SAME: %[[X:.*]]: tensor<?xf32>, %[[V:.*]]: f32) ->
// CHECK-NEXT: %[[C0:.*]] = arith.constant 0 : index
// CHECK-NEXT: %[[DIM:.*]] = tensor.dim %[[X]], %[[C0]]
// CHECK-NEXT: %[[INDEX:.*]] = affine.apply affine_map<()[s0] -> (-s0 + 12)>()[%[[DIM]]]
// CHECK-NEXT: %[[PAD:.*]] = tensor.pad %[[X]] low[0] high[%[[INDEX]]] {
// CHECK-NEXT: ^bb0
// CHECK-NEXT:   tensor.yield %[[V]]
// CHECK-NEXT: } : tensor<?xf32> to tensor<12xf32>
// CHECK-NEXT: %[[CAST:.*]] = tensor.cast %[[PAD]] : tensor<12xf32> to tensor<?xf32>
// CHECK-NEXT: return %[[CAST]]
func.func @pad_to_tile(%x: tensor<?xf32>, %v: f32) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %x_dim = tensor.dim %x, %c0 : tensor<?xf32>
  %at = affine.apply affine_map<()[s0] -> (12 - s0)>()[%x_dim]
  %r = tensor.pad %x low[0] high[%at] {
  ^bb0(%d0: index):
    tensor.yield %v : f32
  } : tensor<?xf32> to tensor<?xf32>
  return %r : tensor<?xf32>
}

// CHECK-LABEL: func @constant_amounts(
// CHECK-SAME: %[[X:.*]]: tensor<4x?xf32>, %[[N:.*]]: index, %[[V:.*]]: f32) ->
// CHECK-NEXT: %[[PAD:.*]] = tensor.pad %[[X]] low[1, 3] high[2, %[[N]]] {
// CHECK-NEXT: ^bb0
// CHECK-NEXT:   tensor.yield %[[V]]
// CHECK-NEXT: } : tensor<4x?xf32> to tensor<7x?xf32>
// CHECK-NEXT: %[[CAST:.*]] = tensor.cast %[[PAD]] : tensor<7x?xf32> to tensor<?x?xf32>
// CHECK-NEXT: return %[[CAST]]
func.func @constant_amounts(%x: tensor<4x?xf32>, %n: index, %v: f32) -> tensor<?x?xf32> {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %r = tensor.pad %x low[%c1, %c3] high[%c2, %n] {
  ^bb0(%d0: index, %d1: index):
    tensor.yield %v : f32
  } : tensor<4x?xf32> to tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}

// CHECK-LABEL: func @slice_padded_to_tile(
// CHECK-SAME: %[[T:.*]]: tensor<?xf32>, %[[I:.*]]: index, %[[N:.*]]: index, %[[V:.*]]: f32) ->
// CHECK-NEXT: %[[C12:.*]] = arith.constant 12 : index
// CHECK-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[T]][%[[I]]] [%[[N]]] [1] : tensor<?xf32> to tensor<?xf32>
// CHECK-NEXT: %[[SUBI:.*]] = arith.subi %[[C12]], %[[N]] : index
// CHECK-NEXT: %[[PAD:.*]] = tensor.pad %[[EXTRACT]] low[0] high[%[[SUBI]]] {
// CHECK-NEXT: ^bb0
// CHECK-NEXT:   tensor.yield %[[V]]
// CHECK-NEXT: } : tensor<?xf32> to tensor<12xf32>
// CHECK-NEXT: %[[CAST:.*]] = tensor.cast %[[PAD]] : tensor<12xf32> to tensor<?xf32>
// CHECK-NEXT: return %[[CAST]]
func.func @slice_padded_to_tile(%t: tensor<?xf32>, %i: index, %n: index, %v: f32) -> tensor<?xf32> {
  %c12 = arith.constant 12 : index
  %s = tensor.extract_slice %t[%i] [%n] [1] : tensor<?xf32> to tensor<?xf32>
  %h = arith.subi %c12, %n : index
  %r = tensor.pad %s low[0] high[%h] {
  ^bb0(%d0: index):
    tensor.yield %v : f32
  } : tensor<?xf32> to tensor<?xf32>
  return %r : tensor<?xf32>
}

// CHECK-LABEL: func @amount_from_result(
// CHECK-SAME: %[[X:.*]]: tensor<4xf32>, %{{.*}}: index, %[[V:.*]]: f32) ->
// CHECK-NEXT: %[[PAD:.*]] = tensor.pad %[[X]] low[1] high[3] {
// CHECK-NEXT: ^bb0
// CHECK-NEXT:   tensor.yield %[[V]]
// CHECK-NEXT: } : tensor<4xf32> to tensor<8xf32>
// CHECK-NEXT: return %[[PAD]]
func.func @amount_from_result(%x: tensor<4xf32>, %n: index, %v: f32) -> tensor<8xf32> {
  %r = tensor.pad %x low[1] high[%n] {
  ^bb0(%d0: index):
    tensor.yield %v : f32
  } : tensor<4xf32> to tensor<8xf32>
  return %r : tensor<8xf32>
}

// CHECK-LABEL: func @encoded_nofold(
// CHECK-SAME: %[[X:.*]]: tensor<4xf32, "a">, %[[V:.*]]: f32) ->
// CHECK-NEXT: %[[PAD:.*]] = tensor.pad %[[X]] nofold low[0] high[2] {
// CHECK-NEXT: ^bb0
// CHECK-NEXT:   tensor.yield %[[V]]
// CHECK-NEXT: } : tensor<4xf32, "a"> to tensor<6xf32, "a">
// CHECK-NEXT: %[[CAST:.*]] = tensor.cast %[[PAD]] : tensor<6xf32, "a"> to tensor<?xf32, "a">
// CHECK-NEXT: return %[[CAST]]
func.func @encoded_nofold(%x: tensor<4xf32, "a">, %v: f32) -> tensor<?xf32, "a"> {
  %c2 = arith.constant 2 : index
  %r = tensor.pad %x nofold low[0] high[%c2] {
  ^bb0(%d0: index):
    tensor.yield %v : f32
  } : tensor<4xf32, "a"> to tensor<?xf32, "a">
  return %r : tensor<?xf32, "a">
}

// CHECK-LABEL: func @keep_unrelated_amount(
// CHECK-SAME: %[[X:.*]]: tensor<?xf32>, %[[N:.*]]: index, %[[V:.*]]: f32) ->
// CHECK-NEXT: %[[INDEX:.*]] = affine.apply affine_map<()[s0] -> (-s0 + 12)>()[%[[N]]]
// CHECK-NEXT: %[[PAD:.*]] = tensor.pad %[[X]] low[0] high[%[[INDEX]]] {
// CHECK-NEXT: ^bb0
// CHECK-NEXT:   tensor.yield %[[V]]
// CHECK-NEXT: }
// CHECK-NEXT: return %[[PAD]]
func.func @keep_unrelated_amount(%x: tensor<?xf32>, %n: index, %v: f32) -> tensor<?xf32> {
  %at = affine.apply affine_map<()[s0] -> (12 - s0)>()[%n]
  %r = tensor.pad %x low[0] high[%at] {
  ^bb0(%d0: index):
    tensor.yield %v : f32
  } : tensor<?xf32> to tensor<?xf32>
  return %r : tensor<?xf32>
}

// Vacuous: negative padding is invalid.
// CHECK-LABEL: func @keep_negative_amount(
// CHECK-SAME: %[[X:.*]]: tensor<4xf32>, %[[V:.*]]: f32) ->
// CHECK-NEXT: %[[CST:.*]] = arith.constant -1 : index
// CHECK-NEXT: %[[PAD:.*]] = tensor.pad %[[X]] low[0] high[%[[CST]]] {
// CHECK-NEXT: ^bb0
// CHECK-NEXT:   tensor.yield %[[V]]
// CHECK-NEXT: }
// CHECK-NEXT: return %[[PAD]]
func.func @keep_negative_amount(%x: tensor<4xf32>, %v: f32) -> tensor<?xf32> {
  %c_minus1 = arith.constant -1 : index
  %r = tensor.pad %x low[0] high[%c_minus1] {
  ^bb0(%d0: index):
    tensor.yield %v : f32
  } : tensor<4xf32> to tensor<?xf32>
  return %r : tensor<?xf32>
}
