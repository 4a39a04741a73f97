// RUN: kerf-opt %s --kerf-simplify --mlir-print-local-scope | FileCheck %s
// RUN: kerf-opt %s --kerf-simplify=goal=ops --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: func @static(
// CHECK-SAME: %[[X:.*]]: tensor<4xf32>, %[[V:.*]]: f32) ->
// CHECK-NEXT: %[[EMPTY:.*]] = tensor.empty() : tensor<16xf32>
// CHECK-NEXT: %[[FILL:.*]] = linalg.fill ins(%[[V]] : f32) outs(%[[EMPTY]] : tensor<16xf32>) -> tensor<16xf32>
// CHECK-NEXT: %[[INSERT:.*]] = tensor.insert_slice %[[X]] into %[[FILL]][4] [4] [1] : tensor<4xf32> into tensor<16xf32>
// CHECK-NEXT: return %[[INSERT]]
func.func @static(%x: tensor<4xf32>, %v: f32) -> tensor<16xf32> {
  %empty = tensor.empty() : tensor<16xf32>
  %f = linalg.fill ins(%v : f32) outs(%empty : tensor<16xf32>) -> tensor<16xf32>
  %p = tensor.pad %x low[1] high[2] {
  ^bb0(%d0: index):
    tensor.yield %v : f32
  } : tensor<4xf32> to tensor<7xf32>
  %r = tensor.insert_slice %p into %f[3] [7] [1] : tensor<7xf32> into tensor<16xf32>
  return %r : tensor<16xf32>
}

// CHECK-LABEL: func @strided_and_rank_reduced(
// CHECK-SAME: %[[X:.*]]: tensor<2xf32, "a">, %[[V:.*]]: f32, %[[I:.*]]: index) ->
// CHECK-NEXT: %[[EMPTY:.*]] = tensor.empty() : tensor<4x16xf32, "b">
// CHECK-NEXT: %[[FILL:.*]] = linalg.fill ins(%[[V]] : f32) outs(%[[EMPTY]] : tensor<4x16xf32, "b">) -> tensor<4x16xf32, "b">
// CHECK-NEXT: %[[INSERT:.*]] = tensor.insert_slice %[[X]] into %[[FILL]][%[[I]], 4] [1, 2] [1, 3] : tensor<2xf32, "a"> into tensor<4x16xf32, "b">
// CHECK-NEXT: return %[[INSERT]]
func.func @strided_and_rank_reduced(%x: tensor<2xf32, "a">, %v: f32, %i: index) -> tensor<4x16xf32, "b"> {
  %empty = tensor.empty() : tensor<4x16xf32, "b">
  %f = linalg.fill ins(%v : f32) outs(%empty : tensor<4x16xf32, "b">) -> tensor<4x16xf32, "b">
  %p = tensor.pad %x low[1] high[1] {
  ^bb0(%d0: index):
    tensor.yield %v : f32
  } : tensor<2xf32, "a"> to tensor<4xf32, "a">
  %r = tensor.insert_slice %p into %f[%i, 1] [1, 4] [1, 3] : tensor<4xf32, "a"> into tensor<4x16xf32, "b">
  return %r : tensor<4x16xf32, "b">
}

// CHECK-LABEL: func @symbolic(
// CHECK-SAME: %[[X:.*]]: tensor<?xf32>, %[[V:.*]]: f32, %[[I:.*]]: index, %[[LO:.*]]: index, %{{.*}}: index, %{{.*}}: index, %[[M:.*]]: index) ->
// CHECK-NEXT: %[[EMPTY:.*]] = tensor.empty(%[[M]]) : tensor<?xf32>
// CHECK-NEXT: %[[FILL:.*]] = linalg.fill ins(%[[V]] : f32) outs(%[[EMPTY]] : tensor<?xf32>) -> tensor<?xf32>
// CHECK-NEXT: %[[INDEX:.*]] = affine.apply affine_map<(d0, d1) -> (d0 + d1)>(%[[LO]], %[[I]])
// CHECK-NEXT: %[[C0:.*]] = arith.constant 0 : index
// CHECK-NEXT: %[[DIM:.*]] = tensor.dim %[[X]], %[[C0]]
// CHECK-NEXT: %[[INSERT:.*]] = tensor.insert_slice %[[X]] into %[[FILL]][%[[INDEX]]] [%[[DIM]]] [1] : tensor<?xf32> into tensor<?xf32>
// CHECK-NEXT: return %[[INSERT]]
func.func @symbolic(%x: tensor<?xf32>, %v: f32, %i: index, %lo: index, %hi: index, %n: index, %m: index)
    -> tensor<?xf32> {
  %empty = tensor.empty(%m) : tensor<?xf32>
  %f = linalg.fill ins(%v : f32) outs(%empty : tensor<?xf32>) -> tensor<?xf32>
  %p = tensor.pad %x low[%lo] high[%hi] {
  ^bb0(%d0: index):
    tensor.yield %v : f32
  } : tensor<?xf32> to tensor<?xf32>
  %r = tensor.insert_slice %p into %f[%i] [%n] [1] : tensor<?xf32> into tensor<?xf32>
  return %r : tensor<?xf32>
}

// CHECK-LABEL: func @past_disjoint_write(
// CHECK-SAME: %[[X:.*]]: tensor<4xf32>, %[[Y:.*]]: tensor<4xf32>, %[[V:.*]]: f32) ->
// CHECK-NEXT: %[[EMPTY:.*]] = tensor.empty() : tensor<16xf32>
// CHECK-NEXT: %[[FILL:.*]] = linalg.fill ins(%[[V]] : f32) outs(%[[EMPTY]] : tensor<16xf32>) -> tensor<16xf32>
// CHECK-NEXT: %[[INSERT:.*]] = tensor.insert_slice %[[Y]] into %[[FILL]][0] [4] [1] : tensor<4xf32> into tensor<16xf32>
// CHECK-NEXT: %[[INSERT_2:.*]] = tensor.insert_slice %[[X]] into %[[INSERT]][5] [4] [1] : tensor<4xf32> into tensor<16xf32>
// CHECK-NEXT: return %[[INSERT_2]]
func.func @past_disjoint_write(%x: tensor<4xf32>, %y: tensor<4xf32>, %v: f32) -> tensor<16xf32> {
  %empty = tensor.empty() : tensor<16xf32>
  %f = linalg.fill ins(%v : f32) outs(%empty : tensor<16xf32>) -> tensor<16xf32>
  %w = tensor.insert_slice %y into %f[0] [4] [1] : tensor<4xf32> into tensor<16xf32>
  %p = tensor.pad %x low[1] high[1] {
  ^bb0(%d0: index):
    tensor.yield %v : f32
  } : tensor<4xf32> to tensor<6xf32>
  %r = tensor.insert_slice %p into %w[4] [6] [1] : tensor<6xf32> into tensor<16xf32>
  return %r : tensor<16xf32>
}

// CHECK-LABEL: func @keep_other_value(
// CHECK-SAME: %[[X:.*]]: tensor<4xf32>, %[[V:.*]]: f32, %[[U:.*]]: f32) ->
// CHECK-NEXT: %[[EMPTY:.*]] = tensor.empty()
// CHECK-NEXT: %[[FILL:.*]] = linalg.fill ins(%[[U]] : {{.*}}) outs(%[[EMPTY]] : {{.*}})
// CHECK-NEXT: %[[PAD:.*]] = tensor.pad %[[X]] low[1] high[2] {
// CHECK-NEXT: ^bb0
// CHECK-NEXT:   tensor.yield %[[V]]
// CHECK-NEXT: }
// CHECK-NEXT: %[[INSERT:.*]] = tensor.insert_slice %[[PAD]] into %[[FILL]][3] [7] [1]
// CHECK-NEXT: return %[[INSERT]]
func.func @keep_other_value(%x: tensor<4xf32>, %v: f32, %u: f32) -> tensor<16xf32> {
  %empty = tensor.empty() : tensor<16xf32>
  %f = linalg.fill ins(%u : f32) outs(%empty : tensor<16xf32>) -> tensor<16xf32>
  %p = tensor.pad %x low[1] high[2] {
  ^bb0(%d0: index):
    tensor.yield %v : f32
  } : tensor<4xf32> to tensor<7xf32>
  %r = tensor.insert_slice %p into %f[3] [7] [1] : tensor<7xf32> into tensor<16xf32>
  return %r : tensor<16xf32>
}

// CHECK-LABEL: func @keep_padding_that_overwrites(
// CHECK-SAME: %[[X:.*]]: tensor<4xf32>, %[[Y:.*]]: tensor<4xf32>, %[[V:.*]]: f32) ->
// CHECK-NEXT: %[[EMPTY:.*]] = tensor.empty()
// CHECK-NEXT: %[[FILL:.*]] = linalg.fill ins(%[[V]] : {{.*}}) outs(%[[EMPTY]] : {{.*}})
// CHECK-NEXT: %[[INSERT:.*]] = tensor.insert_slice %[[Y]] into %[[FILL]][0] [4] [1]
// CHECK-NEXT: %[[PAD:.*]] = tensor.pad %[[X]] low[1] high[1] {
// CHECK-NEXT: ^bb0
// CHECK-NEXT:   tensor.yield %[[V]]
// CHECK-NEXT: }
// CHECK-NEXT: %[[INSERT_2:.*]] = tensor.insert_slice %[[PAD]] into %[[INSERT]][3] [6] [1]
// CHECK-NEXT: return %[[INSERT_2]]
func.func @keep_padding_that_overwrites(%x: tensor<4xf32>, %y: tensor<4xf32>, %v: f32) -> tensor<16xf32> {
  %empty = tensor.empty() : tensor<16xf32>
  %f = linalg.fill ins(%v : f32) outs(%empty : tensor<16xf32>) -> tensor<16xf32>
  %w = tensor.insert_slice %y into %f[0] [4] [1] : tensor<4xf32> into tensor<16xf32>
  %p = tensor.pad %x low[1] high[1] {
  ^bb0(%d0: index):
    tensor.yield %v : f32
  } : tensor<4xf32> to tensor<6xf32>
  %r = tensor.insert_slice %p into %w[3] [6] [1] : tensor<6xf32> into tensor<16xf32>
  return %r : tensor<16xf32>
}

// CHECK-LABEL: func @keep_nofold(
// CHECK-SAME: %[[X:.*]]: tensor<4xf32>, %[[V:.*]]: f32) ->
// CHECK-NEXT: %[[EMPTY:.*]] = tensor.empty()
// CHECK-NEXT: %[[FILL:.*]] = linalg.fill ins(%[[V]] : {{.*}}) outs(%[[EMPTY]] : {{.*}})
// CHECK-NEXT: %[[PAD:.*]] = tensor.pad %[[X]] nofold low[1] high[2] {
// CHECK-NEXT: ^bb0
// CHECK-NEXT:   tensor.yield %[[V]]
// CHECK-NEXT: }
// CHECK-NEXT: %[[INSERT:.*]] = tensor.insert_slice %[[PAD]] into %[[FILL]][3] [7] [1]
// CHECK-NEXT: return %[[INSERT]]
func.func @keep_nofold(%x: tensor<4xf32>, %v: f32) -> tensor<16xf32> {
  %empty = tensor.empty() : tensor<16xf32>
  %f = linalg.fill ins(%v : f32) outs(%empty : tensor<16xf32>) -> tensor<16xf32>
  %p = tensor.pad %x nofold low[1] high[2] {
  ^bb0(%d0: index):
    tensor.yield %v : f32
  } : tensor<4xf32> to tensor<7xf32>
  %r = tensor.insert_slice %p into %f[3] [7] [1] : tensor<7xf32> into tensor<16xf32>
  return %r : tensor<16xf32>
}
