// RUN: kerf-opt %s --kerf-simplify --mlir-print-local-scope | FileCheck %s
// RUN: kerf-opt %s --kerf-simplify=goal=ops --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: func @static(
// CHECK-SAME: %[[X:.*]]: tensor<4xf32>, %[[V:.*]]: f32) ->
// CHECK-NEXT: %[[PAD:.*]] = tensor.pad %[[X]] low[4] high[6] {
// CHECK-NEXT: ^bb0
// CHECK-NEXT:   tensor.yield %[[V]]
// CHECK-NEXT: } : tensor<4xf32> to tensor<14xf32>
// CHECK-NEXT: return %[[PAD]]
func.func @static(%x: tensor<4xf32>, %v: f32) -> tensor<14xf32> {
  %p = tensor.pad %x low[1] high[2] {
  ^bb0(%d0: index):
    tensor.yield %v : f32
  } : tensor<4xf32> to tensor<7xf32>
  %r = tensor.pad %p low[3] high[4] {
  ^bb0(%d0: index):
    tensor.yield %v : f32
  } : tensor<7xf32> to tensor<14xf32>
  return %r : tensor<14xf32>
}

// CHECK-LABEL: func @symbolic(
// CHECK-SAME: %[[X:.*]]: tensor<?x4xf32, "a">, %[[N:.*]]: index, %[[M:.*]]: index, %[[V:.*]]: f32) ->
// CHECK-NEXT: %[[INDEX:.*]] = affine.apply affine_map<(d0, d1) -> (d0 + d1)>(%[[N]], %[[M]])
// CHECK-NEXT: %[[PAD:.*]] = tensor.pad %[[X]] low[%[[INDEX]], 1] high[2, 1] {
// CHECK-NEXT: ^bb0
// CHECK-NEXT:   tensor.yield %[[V]]
// CHECK-NEXT: } : tensor<?x4xf32, "a"> to tensor<?x6xf32, "a">
// CHECK-NEXT: return %[[PAD]]
func.func @symbolic(%x: tensor<?x4xf32, "a">, %n: index, %m: index, %v: f32) -> tensor<?x6xf32, "a"> {
  %p = tensor.pad %x low[%n, 0] high[0, 1] {
  ^bb0(%d0: index, %d1: index):
    tensor.yield %v : f32
  } : tensor<?x4xf32, "a"> to tensor<?x5xf32, "a">
  %r = tensor.pad %p low[%m, 1] high[2, 0] {
  ^bb0(%d0: index, %d1: index):
    tensor.yield %v : f32
  } : tensor<?x5xf32, "a"> to tensor<?x6xf32, "a">
  return %r : tensor<?x6xf32, "a">
}

// CHECK-LABEL: func @equal_constants_in_the_regions(
// CHECK-SAME: %[[X:.*]]: tensor<4xf32>) ->
// CHECK-NEXT: %[[PAD:.*]] = tensor.pad %[[X]] low[1] high[1] {
// CHECK-NEXT: ^bb0
// CHECK-NEXT:   %[[CST:.*]] = arith.constant 2.500000e+00 : f32
// CHECK-NEXT:   tensor.yield %[[CST]]
// CHECK-NEXT: } : tensor<4xf32> to tensor<6xf32>
// CHECK-NEXT: return %[[PAD]]
func.func @equal_constants_in_the_regions(%x: tensor<4xf32>) -> tensor<6xf32> {
  %p = tensor.pad %x low[1] high[0] {
  ^bb0(%d0: index):
    %local = arith.constant 2.5 : f32
    tensor.yield %local : f32
  } : tensor<4xf32> to tensor<5xf32>
  %r = tensor.pad %p low[0] high[1] {
  ^bb0(%d0: index):
    %local = arith.constant 2.5 : f32
    tensor.yield %local : f32
  } : tensor<5xf32> to tensor<6xf32>
  return %r : tensor<6xf32>
}

// CHECK-LABEL: func @static_result(
// CHECK-SAME: %[[X:.*]]: tensor<?xf32>, %[[N:.*]]: index, %[[V:.*]]: f32) ->
// CHECK-NEXT: %[[PAD:.*]] = tensor.pad %[[X]] low[1] high[%[[N]]] {
// CHECK-NEXT: ^bb0
// CHECK-NEXT:   tensor.yield %[[V]]
// CHECK-NEXT: } : tensor<?xf32> to tensor<16xf32>
// CHECK-NEXT: return %[[PAD]]
func.func @static_result(%x: tensor<?xf32>, %n: index, %v: f32) -> tensor<16xf32> {
  %p = tensor.pad %x low[1] high[0] {
  ^bb0(%d0: index):
    tensor.yield %v : f32
  } : tensor<?xf32> to tensor<?xf32>
  %r = tensor.pad %p low[0] high[%n] {
  ^bb0(%d0: index):
    tensor.yield %v : f32
  } : tensor<?xf32> to tensor<16xf32>
  return %r : tensor<16xf32>
}

// CHECK-LABEL: func @outer_nofold(
// CHECK-SAME: %[[X:.*]]: tensor<4xf32>, %[[V:.*]]: f32) ->
// CHECK-NEXT: %[[PAD:.*]] = tensor.pad %[[X]] nofold low[1] high[1] {
// CHECK-NEXT: ^bb0
// CHECK-NEXT:   tensor.yield %[[V]]
// CHECK-NEXT: } : tensor<4xf32> to tensor<6xf32>
// CHECK-NEXT: return %[[PAD]]
func.func @outer_nofold(%x: tensor<4xf32>, %v: f32) -> tensor<6xf32> {
  %p = tensor.pad %x low[1] high[0] {
  ^bb0(%d0: index):
    tensor.yield %v : f32
  } : tensor<4xf32> to tensor<5xf32>
  %r = tensor.pad %p nofold low[0] high[1] {
  ^bb0(%d0: index):
    tensor.yield %v : f32
  } : tensor<5xf32> to tensor<6xf32>
  return %r : tensor<6xf32>
}

// CHECK-LABEL: func @keep_other_value(
// CHECK-SAME: %[[X:.*]]: tensor<4xf32>, %[[V:.*]]: f32, %[[U:.*]]: f32) ->
// CHECK-NEXT: %[[PAD:.*]] = tensor.pad %[[X]] low[1] high[2] {
// CHECK-NEXT: ^bb0
// CHECK-NEXT:   tensor.yield %[[V]]
// CHECK-NEXT: }
// CHECK-NEXT: %[[PAD_2:.*]] = tensor.pad %[[PAD]] low[3] high[4] {
// CHECK-NEXT: ^bb0
// CHECK-NEXT:   tensor.yield %[[U]]
// CHECK-NEXT: }
// CHECK-NEXT: return %[[PAD_2]]
func.func @keep_other_value(%x: tensor<4xf32>, %v: f32, %u: f32) -> tensor<14xf32> {
  %p = tensor.pad %x low[1] high[2] {
  ^bb0(%d0: index):
    tensor.yield %v : f32
  } : tensor<4xf32> to tensor<7xf32>
  %r = tensor.pad %p low[3] high[4] {
  ^bb0(%d0: index):
    tensor.yield %u : f32
  } : tensor<7xf32> to tensor<14xf32>
  return %r : tensor<14xf32>
}

// CHECK-LABEL: func @keep_inner_nofold(
// CHECK-SAME: %[[X:.*]]: tensor<4xf32>, %[[V:.*]]: f32) ->
// CHECK-NEXT: %[[PAD:.*]] = tensor.pad %[[X]] nofold low[1] high[2] {
// CHECK-NEXT: ^bb0
// CHECK-NEXT:   tensor.yield %[[V]]
// CHECK-NEXT: }
// CHECK-NEXT: %[[PAD_2:.*]] = tensor.pad %[[PAD]] low[3] high[4] {
// CHECK-NEXT: ^bb0
// CHECK-NEXT:   tensor.yield %[[V]]
// CHECK-NEXT: }
// CHECK-NEXT: return %[[PAD_2]]
func.func @keep_inner_nofold(%x: tensor<4xf32>, %v: f32) -> tensor<14xf32> {
  %p = tensor.pad %x nofold low[1] high[2] {
  ^bb0(%d0: index):
    tensor.yield %v : f32
  } : tensor<4xf32> to tensor<7xf32>
  %r = tensor.pad %p low[3] high[4] {
  ^bb0(%d0: index):
    tensor.yield %v : f32
  } : tensor<7xf32> to tensor<14xf32>
  return %r : tensor<14xf32>
}

// CHECK-LABEL: func @keep_padding_that_varies(
// CHECK-SAME: %[[X:.*]]: tensor<4xf32>) ->
// CHECK-NEXT: %[[PAD:.*]] = tensor.pad %[[X]] low[1] high[2] {
// CHECK-NEXT: ^bb0(%[[ARG:.*]]: index):
// CHECK-NEXT:   %[[INDEX_CAST:.*]] = arith.index_cast %[[ARG]]
// CHECK-NEXT:   %[[SITOFP:.*]] = arith.sitofp %[[INDEX_CAST]]
// CHECK-NEXT:   tensor.yield %[[SITOFP]]
// CHECK-NEXT: }
// CHECK-NEXT: %[[PAD_2:.*]] = tensor.pad %[[PAD]] low[3] high[4] {
// CHECK-NEXT: ^bb0(%[[ARG_2:.*]]: index):
// CHECK-NEXT:   %[[INDEX_CAST_2:.*]] = arith.index_cast %[[ARG_2]]
// CHECK-NEXT:   %[[SITOFP_2:.*]] = arith.sitofp %[[INDEX_CAST_2]]
// CHECK-NEXT:   tensor.yield %[[SITOFP_2]]
// CHECK-NEXT: }
// CHECK-NEXT: return %[[PAD_2]]
func.func @keep_padding_that_varies(%x: tensor<4xf32>) -> tensor<14xf32> {
  %p = tensor.pad %x low[1] high[2] {
  ^bb0(%d0: index):
    %int = arith.index_cast %d0 : index to i32
    %position = arith.sitofp %int : i32 to f32
    tensor.yield %position : f32
  } : tensor<4xf32> to tensor<7xf32>
  %r = tensor.pad %p low[3] high[4] {
  ^bb0(%d0: index):
    %int = arith.index_cast %d0 : index to i32
    %position = arith.sitofp %int : i32 to f32
    tensor.yield %position : f32
  } : tensor<7xf32> to tensor<14xf32>
  return %r : tensor<14xf32>
}
