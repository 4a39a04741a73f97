// RUN: kerf-opt %s --kerf-simplify --mlir-print-local-scope | FileCheck %s --check-prefixes=CHECK,TRAFFIC
// RUN: kerf-opt %s --kerf-simplify=goal=ops --mlir-print-local-scope | FileCheck %s --check-prefixes=CHECK,OPS

// CHECK-LABEL: func @elementwise(
// CHECK-SAME: %[[X:.*]]: tensor<4xf32>, %[[V:.*]]: f32) ->
// TRAFFIC-NEXT: %[[EMPTY:.*]] = tensor.empty() : tensor<8xf32>
// TRAFFIC-NEXT: %[[FILL:.*]] = linalg.fill ins(%[[V]] : f32) outs(%[[EMPTY]] : tensor<8xf32>) -> tensor<8xf32>
// TRAFFIC-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[FILL]][1] [4] [1] : tensor<8xf32> to tensor<4xf32>
// TRAFFIC-NEXT: %[[EXP:.*]] = linalg.exp ins(%[[X]] : tensor<4xf32>) outs(%[[EXTRACT]] : tensor<4xf32>) -> tensor<4xf32>
// TRAFFIC-NEXT: %[[INSERT:.*]] = tensor.insert_slice %[[EXP]] into %[[FILL]][1] [4] [1] : tensor<4xf32> into tensor<8xf32>
// TRAFFIC-NEXT: return %[[INSERT]]
// OPS-NEXT: %[[EMPTY:.*]] = tensor.empty()
// OPS-NEXT: %[[EXP:.*]] = linalg.exp ins(%[[X]] : {{.*}}) outs(%[[EMPTY]] : {{.*}})
// OPS-NEXT: %[[PAD:.*]] = tensor.pad %[[EXP]] low[1] high[3] {
// OPS-NEXT: ^bb0
// OPS-NEXT:   tensor.yield %[[V]]
// OPS-NEXT: }
// OPS-NEXT: return %[[PAD]]
func.func @elementwise(%x: tensor<4xf32>, %v: f32) -> tensor<8xf32> {
  %empty = tensor.empty() : tensor<4xf32>
  %y = linalg.exp ins(%x : tensor<4xf32>) outs(%empty : tensor<4xf32>) -> tensor<4xf32>
  %r = tensor.pad %y low[1] high[3] {
  ^bb0(%d0: index):
    tensor.yield %v : f32
  } : tensor<4xf32> to tensor<8xf32>
  return %r : tensor<8xf32>
}

// CHECK-LABEL: func @symbolic(
// CHECK-SAME: %[[X:.*]]: tensor<?xf32, "a">, %[[N:.*]]: index, %[[V:.*]]: f32) ->
// TRAFFIC-NEXT: %[[C0:.*]] = arith.constant 0 : index
// TRAFFIC-NEXT: %[[DIM:.*]] = tensor.dim %[[X]], %[[C0]]
// TRAFFIC-NEXT: %[[INDEX:.*]] = affine.apply affine_map<(d0, d1) -> (d0 + d1 + 2)>(%[[DIM]], %[[N]])
// TRAFFIC-NEXT: %[[EMPTY:.*]] = tensor.empty(%[[INDEX]]) : tensor<?xf32, "a">
// TRAFFIC-NEXT: %[[FILL:.*]] = linalg.fill ins(%[[V]] : f32) outs(%[[EMPTY]] : tensor<?xf32, "a">) -> tensor<?xf32, "a">
// TRAFFIC-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[FILL]][%[[N]]] [%[[DIM]]] [1] : tensor<?xf32, "a"> to tensor<?xf32, "a">
// TRAFFIC-NEXT: %[[EXP:.*]] = linalg.exp ins(%[[X]] : tensor<?xf32, "a">) outs(%[[EXTRACT]] : tensor<?xf32, "a">) -> tensor<?xf32, "a">
// TRAFFIC-NEXT: %[[INSERT:.*]] = tensor.insert_slice %[[EXP]] into %[[FILL]][%[[N]]] [%[[DIM]]] [1] : tensor<?xf32, "a"> into tensor<?xf32, "a">
// TRAFFIC-NEXT: return %[[INSERT]]
// OPS-NEXT: %[[C0:.*]] = arith.constant 0 : index
// OPS-NEXT: %[[DIM:.*]] = tensor.dim %[[X]], %[[C0]]
// OPS-NEXT: %[[EMPTY:.*]] = tensor.empty(%[[DIM]])
// OPS-NEXT: %[[EXP:.*]] = linalg.exp ins(%[[X]] : {{.*}}) outs(%[[EMPTY]] : {{.*}})
// OPS-NEXT: %[[PAD:.*]] = tensor.pad %[[EXP]] low[%[[N]]] high[2] {
// OPS-NEXT: ^bb0
// OPS-NEXT:   tensor.yield %[[V]]
// OPS-NEXT: }
// OPS-NEXT: return %[[PAD]]
func.func @symbolic(%x: tensor<?xf32, "a">, %n: index, %v: f32) -> tensor<?xf32, "a"> {
  %c0 = arith.constant 0 : index
  %x_dim = tensor.dim %x, %c0 : tensor<?xf32, "a">
  %empty = tensor.empty(%x_dim) : tensor<?xf32, "a">
  %y = linalg.exp ins(%x : tensor<?xf32, "a">) outs(%empty : tensor<?xf32, "a">) -> tensor<?xf32, "a">
  %r = tensor.pad %y low[%n] high[2] {
  ^bb0(%d0: index):
    tensor.yield %v : f32
  } : tensor<?xf32, "a"> to tensor<?xf32, "a">
  return %r : tensor<?xf32, "a">
}

// CHECK-LABEL: func @keep_nofold(
// CHECK-SAME: %[[X:.*]]: tensor<4xf32>, %[[V:.*]]: f32) ->
// CHECK-NEXT: %[[EMPTY:.*]] = tensor.empty()
// CHECK-NEXT: %[[EXP:.*]] = linalg.exp ins(%[[X]] : {{.*}}) outs(%[[EMPTY]] : {{.*}})
// CHECK-NEXT: %[[PAD:.*]] = tensor.pad %[[EXP]] nofold low[1] high[3] {
// CHECK-NEXT: ^bb0
// CHECK-NEXT:   tensor.yield %[[V]]
// CHECK-NEXT: }
// CHECK-NEXT: return %[[PAD]]
func.func @keep_nofold(%x: tensor<4xf32>, %v: f32) -> tensor<8xf32> {
  %empty = tensor.empty() : tensor<4xf32>
  %y = linalg.exp ins(%x : tensor<4xf32>) outs(%empty : tensor<4xf32>) -> tensor<4xf32>
  %r = tensor.pad %y nofold low[1] high[3] {
  ^bb0(%d0: index):
    tensor.yield %v : f32
  } : tensor<4xf32> to tensor<8xf32>
  return %r : tensor<8xf32>
}

// CHECK-LABEL: func @keep_padding_that_varies(
// CHECK-SAME: %[[X:.*]]: tensor<4xf32>) ->
// CHECK-NEXT: %[[EMPTY:.*]] = tensor.empty()
// CHECK-NEXT: %[[EXP:.*]] = linalg.exp ins(%[[X]] : {{.*}}) outs(%[[EMPTY]] : {{.*}})
// CHECK-NEXT: %[[PAD:.*]] = tensor.pad %[[EXP]] low[1] high[3] {
// CHECK-NEXT: ^bb0(%[[ARG:.*]]: index):
// CHECK-NEXT:   %[[INDEX_CAST:.*]] = arith.index_cast %[[ARG]]
// CHECK-NEXT:   %[[SITOFP:.*]] = arith.sitofp %[[INDEX_CAST]]
// CHECK-NEXT:   tensor.yield %[[SITOFP]]
// CHECK-NEXT: }
// CHECK-NEXT: return %[[PAD]]
func.func @keep_padding_that_varies(%x: tensor<4xf32>) -> tensor<8xf32> {
  %empty = tensor.empty() : tensor<4xf32>
  %y = linalg.exp ins(%x : tensor<4xf32>) outs(%empty : tensor<4xf32>) -> tensor<4xf32>
  %r = tensor.pad %y low[1] high[3] {
  ^bb0(%d0: index):
    %int = arith.index_cast %d0 : index to i32
    %position = arith.sitofp %int : i32 to f32
    tensor.yield %position : f32
  } : tensor<4xf32> to tensor<8xf32>
  return %r : tensor<8xf32>
}

// CHECK-LABEL: func @keep_other_use(
// CHECK-SAME: %[[X:.*]]: tensor<4xf32>, %[[V:.*]]: f32) ->
// CHECK-NEXT: %[[EMPTY:.*]] = tensor.empty()
// CHECK-NEXT: %[[EXP:.*]] = linalg.exp ins(%[[X]] : {{.*}}) outs(%[[EMPTY]] : {{.*}})
// CHECK-NEXT: %[[PAD:.*]] = tensor.pad %[[EXP]] low[1] high[3] {
// CHECK-NEXT: ^bb0
// CHECK-NEXT:   tensor.yield %[[V]]
// CHECK-NEXT: }
// CHECK-NEXT: return %[[PAD]], %[[EXP]]
func.func @keep_other_use(%x: tensor<4xf32>, %v: f32) -> (tensor<8xf32>, tensor<4xf32>) {
  %empty = tensor.empty() : tensor<4xf32>
  %y = linalg.exp ins(%x : tensor<4xf32>) outs(%empty : tensor<4xf32>) -> tensor<4xf32>
  %r = tensor.pad %y low[1] high[3] {
  ^bb0(%d0: index):
    tensor.yield %v : f32
  } : tensor<4xf32> to tensor<8xf32>
  return %r, %y : tensor<8xf32>, tensor<4xf32>
}
