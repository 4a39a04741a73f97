// RUN: kerf-opt %s --kerf-simplify --mlir-print-local-scope | FileCheck %s --check-prefixes=CHECK,TRAFFIC
// RUN: kerf-opt %s --kerf-simplify=goal=ops --mlir-print-local-scope | FileCheck %s --check-prefixes=CHECK,OPS

// CHECK-LABEL: func @across_the_edge(
// CHECK-SAME: %[[X:.*]]: tensor<64xf32>, %[[V:.*]]: f32) ->
// CHECK-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[X]][0] [3] [1] : tensor<64xf32> to tensor<3xf32>
// CHECK-NEXT: %[[PAD:.*]] = tensor.pad %[[EXTRACT]] low[2] high[0] {
// CHECK-NEXT: ^bb0
// CHECK-NEXT:   tensor.yield %[[V]]
// CHECK-NEXT: } : tensor<3xf32> to tensor<5xf32>
// CHECK-NEXT: return %[[PAD]]
func.func @across_the_edge(%x: tensor<64xf32>, %v: f32) -> tensor<5xf32> {
  %p = tensor.pad %x low[8] high[8] {
  ^bb0(%d0: index):
    tensor.yield %v : f32
  } : tensor<64xf32> to tensor<80xf32>
  %r = tensor.extract_slice %p[6] [5] [1] : tensor<80xf32> to tensor<5xf32>
  return %r : tensor<5xf32>
}

// CHECK-LABEL: func @less_padding(
// CHECK-SAME: %[[X:.*]]: tensor<?xf32, "a">, %[[V:.*]]: f32) ->
// CHECK-NEXT: %[[PAD:.*]] = tensor.pad %[[X]] low[2] high[1] {
// CHECK-NEXT: ^bb0
// CHECK-NEXT:   tensor.yield %[[V]]
// CHECK-NEXT: } : tensor<?xf32, "a"> to tensor<?xf32, "a">
// CHECK-NEXT: return %[[PAD]]
func.func @less_padding(%x: tensor<?xf32, "a">, %v: f32) -> tensor<?xf32, "a"> {
  %c0 = arith.constant 0 : index
  %p = tensor.pad %x low[8] high[8] {
  ^bb0(%d0: index):
    tensor.yield %v : f32
  } : tensor<?xf32, "a"> to tensor<?xf32, "a">
  %x_dim = tensor.dim %x, %c0 : tensor<?xf32, "a">
  %at = affine.apply affine_map<()[s0] -> (s0 + 3)>()[%x_dim]
  %r = tensor.extract_slice %p[6] [%at] [1] : tensor<?xf32, "a"> to tensor<?xf32, "a">
  return %r : tensor<?xf32, "a">
}

// CHECK-LABEL: func @strided_and_rank_reduced(
// CHECK-SAME: %[[X:.*]]: tensor<4x8xf32>, %[[I:.*]]: index, %[[V:.*]]: f32) ->
// CHECK-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[X]][%[[I]], 1] [1, 2] [1, 2] : tensor<4x8xf32> to tensor<2xf32>
// CHECK-NEXT: %[[PAD:.*]] = tensor.pad %[[EXTRACT]] low[2] high[0] {
// CHECK-NEXT: ^bb0
// CHECK-NEXT:   tensor.yield %[[V]]
// CHECK-NEXT: } : tensor<2xf32> to tensor<4xf32>
// CHECK-NEXT: arith.negf %[[PAD]]
func.func @strided_and_rank_reduced(%x: tensor<4x8xf32>, %i: index, %v: f32) -> tensor<4xf32> {
  %p = tensor.pad %x low[0, 3] high[0, 3] {
  ^bb0(%d0: index, %d1: index):
    tensor.yield %v : f32
  } : tensor<4x8xf32> to tensor<4x14xf32>
  %r = tensor.extract_slice %p[%i, 0] [1, 4] [1, 2] : tensor<4x14xf32> to tensor<4xf32>
  %used = arith.negf %r : tensor<4xf32>
  return %used : tensor<4xf32>
}

// CHECK-LABEL: func @two_slices(
// CHECK-SAME: %[[X:.*]]: tensor<64xf32>, %[[V:.*]]: f32) ->
// TRAFFIC-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[X]][0] [3] [1] : tensor<64xf32> to tensor<3xf32>
// TRAFFIC-NEXT: %[[PAD:.*]] = tensor.pad %[[EXTRACT]] low[2] high[0] {
// TRAFFIC-NEXT: ^bb0
// TRAFFIC-NEXT:   tensor.yield %[[V]]
// TRAFFIC-NEXT: } : tensor<3xf32> to tensor<5xf32>
// TRAFFIC-NEXT: %[[EXTRACT_2:.*]] = tensor.extract_slice %[[PAD]][0] [4] [1] : tensor<5xf32> to tensor<4xf32>
// TRAFFIC-NEXT: %[[EXTRACT_3:.*]] = tensor.extract_slice %[[PAD]][1] [4] [1] : tensor<5xf32> to tensor<4xf32>
// TRAFFIC-NEXT: %[[EMPTY:.*]] = tensor.empty() : tensor<4xf32>
// TRAFFIC-NEXT: %[[ADD:.*]] = linalg.add ins(%[[EXTRACT_2]], %[[EXTRACT_3]] : tensor<4xf32>, tensor<4xf32>) outs(%[[EMPTY]] : tensor<4xf32>) -> tensor<4xf32>
// TRAFFIC-NEXT: return %[[ADD]]
// OPS-NEXT: %[[PAD:.*]] = tensor.pad %[[X]] low[8] high[8] {
// OPS-NEXT: ^bb0
// OPS-NEXT:   tensor.yield %[[V]]
// OPS-NEXT: }
// OPS-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[PAD]][6] [4] [1]
// OPS-NEXT: %[[EXTRACT_2:.*]] = tensor.extract_slice %[[PAD]][7] [4] [1]
// OPS-NEXT: %[[EMPTY:.*]] = tensor.empty()
// OPS-NEXT: %[[ADD:.*]] = linalg.add ins(%[[EXTRACT]], %[[EXTRACT_2]] : {{.*}}) outs(%[[EMPTY]] : {{.*}})
// OPS-NEXT: return %[[ADD]]
func.func @two_slices(%x: tensor<64xf32>, %v: f32) -> tensor<4xf32> {
  %p = tensor.pad %x low[8] high[8] {
  ^bb0(%d0: index):
    tensor.yield %v : f32
  } : tensor<64xf32> to tensor<80xf32>
  %a = tensor.extract_slice %p[6] [4] [1] : tensor<80xf32> to tensor<4xf32>
  %b = tensor.extract_slice %p[7] [4] [1] : tensor<80xf32> to tensor<4xf32>
  %empty = tensor.empty() : tensor<4xf32>
  %r = linalg.add ins(%a, %b : tensor<4xf32>, tensor<4xf32>) outs(%empty : tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}

// CHECK-LABEL: func @keep_other_use(
// CHECK-SAME: %[[X:.*]]: tensor<64xf32>, %[[V:.*]]: f32) ->
// CHECK-NEXT: %[[PAD:.*]] = tensor.pad %[[X]] low[8] high[8] {
// CHECK-NEXT: ^bb0
// CHECK-NEXT:   tensor.yield %[[V]]
// CHECK-NEXT: }
// CHECK-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[PAD]][6] [5] [1]
// CHECK-NEXT: return %[[EXTRACT]], %[[PAD]]
func.func @keep_other_use(%x: tensor<64xf32>, %v: f32) -> (tensor<5xf32>, tensor<80xf32>) {
  %p = tensor.pad %x low[8] high[8] {
  ^bb0(%d0: index):
    tensor.yield %v : f32
  } : tensor<64xf32> to tensor<80xf32>
  %r = tensor.extract_slice %p[6] [5] [1] : tensor<80xf32> to tensor<5xf32>
  return %r, %p : tensor<5xf32>, tensor<80xf32>
}

// CHECK-LABEL: func @keep_nofold(
// CHECK-SAME: %[[X:.*]]: tensor<64xf32>, %[[V:.*]]: f32) ->
// CHECK-NEXT: %[[PAD:.*]] = tensor.pad %[[X]] nofold low[8] high[8] {
// CHECK-NEXT: ^bb0
// CHECK-NEXT:   tensor.yield %[[V]]
// CHECK-NEXT: }
// CHECK-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[PAD]][6] [5] [1]
// CHECK-NEXT: return %[[EXTRACT]]
func.func @keep_nofold(%x: tensor<64xf32>, %v: f32) -> tensor<5xf32> {
  %p = tensor.pad %x nofold low[8] high[8] {
  ^bb0(%d0: index):
    tensor.yield %v : f32
  } : tensor<64xf32> to tensor<80xf32>
  %r = tensor.extract_slice %p[6] [5] [1] : tensor<80xf32> to tensor<5xf32>
  return %r : tensor<5xf32>
}

// CHECK-LABEL: func @keep_padding_that_varies(
// CHECK-SAME: %[[X:.*]]: tensor<64xf32>) ->
// CHECK-NEXT: %[[PAD:.*]] = tensor.pad %[[X]] low[8] high[8] {
// CHECK-NEXT: ^bb0(%[[ARG:.*]]: index):
// CHECK-NEXT:   %[[INDEX_CAST:.*]] = arith.index_cast %[[ARG]]
// CHECK-NEXT:   %[[SITOFP:.*]] = arith.sitofp %[[INDEX_CAST]]
// CHECK-NEXT:   tensor.yield %[[SITOFP]]
// CHECK-NEXT: }
// CHECK-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[PAD]][6] [5] [1]
// CHECK-NEXT: return %[[EXTRACT]]
func.func @keep_padding_that_varies(%x: tensor<64xf32>) -> tensor<5xf32> {
  %p = tensor.pad %x low[8] high[8] {
  ^bb0(%d0: index):
    %int = arith.index_cast %d0 : index to i32
    %position = arith.sitofp %int : i32 to f32
    tensor.yield %position : f32
  } : tensor<64xf32> to tensor<80xf32>
  %r = tensor.extract_slice %p[6] [5] [1] : tensor<80xf32> to tensor<5xf32>
  return %r : tensor<5xf32>
}
