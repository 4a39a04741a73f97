// RUN: kerf-opt %s --kerf-simplify --mlir-print-local-scope | FileCheck %s
// RUN: kerf-opt %s --kerf-simplify=goal=ops --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: func @fill_into_fill(
// CHECK-SAME: %[[V:.*]]: f32, %{{.*}}: index) ->
// CHECK-NEXT: %[[EMPTY:.*]] = tensor.empty() : tensor<16xf32>
// CHECK-NEXT: %[[FILL:.*]] = linalg.fill ins(%[[V]] : f32) outs(%[[EMPTY]] : tensor<16xf32>) -> tensor<16xf32>
// CHECK-NEXT: return %[[FILL]]
func.func @fill_into_fill(%v: f32, %i: index) -> tensor<16xf32> {
  %empty = tensor.empty() : tensor<16xf32>
  %t = linalg.fill ins(%v : f32) outs(%empty : tensor<16xf32>) -> tensor<16xf32>
  %empty2 = tensor.empty() : tensor<4xf32>
  %x = linalg.fill ins(%v : f32) outs(%empty2 : tensor<4xf32>) -> tensor<4xf32>
  %r = tensor.insert_slice %x into %t[%i] [4] [1] : tensor<4xf32> into tensor<16xf32>
  return %r : tensor<16xf32>
}

// CHECK-LABEL: func @symbolic_strided_and_rank_reduced(
// CHECK-SAME: %[[V:.*]]: f32, %{{.*}}: index, %{{.*}}: index, %[[M:.*]]: index, %{{.*}}: index) ->
// CHECK-NEXT: %[[EMPTY:.*]] = tensor.empty(%[[M]]) : tensor<8x?xf32, "a">
// CHECK-NEXT: %[[FILL:.*]] = linalg.fill ins(%[[V]] : f32) outs(%[[EMPTY]] : tensor<8x?xf32, "a">) -> tensor<8x?xf32, "a">
// CHECK-NEXT: return %[[FILL]]
func.func @symbolic_strided_and_rank_reduced(%v: f32, %i: index, %n: index, %m: index, %k: index)
    -> tensor<8x?xf32, "a"> {
  %empty = tensor.empty(%m) : tensor<8x?xf32, "a">
  %t = linalg.fill ins(%v : f32) outs(%empty : tensor<8x?xf32, "a">) -> tensor<8x?xf32, "a">
  %x = tensor.splat %v[%n] : tensor<?xf32>
  %r = tensor.insert_slice %x into %t[%i, 0] [1, %n] [1, %k] : tensor<?xf32> into tensor<8x?xf32, "a">
  return %r : tensor<8x?xf32, "a">
}

// CHECK-LABEL: func @constant_into_fill(
// CHECK-NEXT: %[[CST:.*]] = arith.constant 0.000000e+00 : f32
// CHECK-NEXT: %[[EMPTY:.*]] = tensor.empty() : tensor<16xf32>
// CHECK-NEXT: %[[FILL:.*]] = linalg.fill ins(%[[CST]] : f32) outs(%[[EMPTY]] : tensor<16xf32>) -> tensor<16xf32>
// CHECK-NEXT: return %[[FILL]]
func.func @constant_into_fill(%i: index) -> tensor<16xf32> {
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : tensor<16xf32>
  %t = linalg.fill ins(%zero : f32) outs(%empty : tensor<16xf32>) -> tensor<16xf32>
  %x = arith.constant dense<0.0> : tensor<4xf32>
  %r = tensor.insert_slice %x into %t[%i] [4] [1] : tensor<4xf32> into tensor<16xf32>
  return %r : tensor<16xf32>
}

// CHECK-LABEL: func @into_padding(
// CHECK-SAME: %[[X:.*]]: tensor<4xf32>, %[[V:.*]]: f32) ->
// CHECK-NEXT: %[[PAD:.*]] = tensor.pad %[[X]] low[0] high[8] {
// CHECK-NEXT: ^bb0
// CHECK-NEXT:   tensor.yield %[[V]]
// CHECK-NEXT: } : tensor<4xf32> to tensor<12xf32>
// CHECK-NEXT: return %[[PAD]]
func.func @into_padding(%x: tensor<4xf32>, %v: f32) -> tensor<12xf32> {
  %t = tensor.pad %x low[0] high[8] {
  ^bb0(%d0: index):
    tensor.yield %v : f32
  } : tensor<4xf32> to tensor<12xf32>
  %y = tensor.splat %v : tensor<4xf32>
  %r = tensor.insert_slice %y into %t[6] [4] [1] : tensor<4xf32> into tensor<12xf32>
  return %r : tensor<12xf32>
}

// CHECK-LABEL: func @past_disjoint_write(
// CHECK-SAME: %[[X:.*]]: tensor<4xf32>, %[[V:.*]]: f32) ->
// CHECK-NEXT: %[[EMPTY:.*]] = tensor.empty() : tensor<16xf32>
// CHECK-NEXT: %[[FILL:.*]] = linalg.fill ins(%[[V]] : f32) outs(%[[EMPTY]] : tensor<16xf32>) -> tensor<16xf32>
// CHECK-NEXT: %[[INSERT:.*]] = tensor.insert_slice %[[X]] into %[[FILL]][0] [4] [1] : tensor<4xf32> into tensor<16xf32>
// CHECK-NEXT: return %[[INSERT]]
func.func @past_disjoint_write(%x: tensor<4xf32>, %v: f32) -> tensor<16xf32> {
  %c4 = arith.constant 4 : index
  %empty = tensor.empty() : tensor<16xf32>
  %t = linalg.fill ins(%v : f32) outs(%empty : tensor<16xf32>) -> tensor<16xf32>
  %w = tensor.insert_slice %x into %t[0] [4] [1] : tensor<4xf32> into tensor<16xf32>
  %r = tensor.insert %v into %w[%c4] : tensor<16xf32>
  return %r : tensor<16xf32>
}

// CHECK-LABEL: func @keep_other_value(
// CHECK-SAME: %[[V:.*]]: f32, %[[U:.*]]: f32, %[[I:.*]]: index) ->
// CHECK-NEXT: %[[EMPTY:.*]] = tensor.empty()
// CHECK-NEXT: %[[FILL:.*]] = linalg.fill ins(%[[V]] : {{.*}}) outs(%[[EMPTY]] : {{.*}})
// CHECK-NEXT: %[[SPLAT:.*]] = tensor.splat %[[U]]
// CHECK-NEXT: %[[INSERT:.*]] = tensor.insert_slice %[[SPLAT]] into %[[FILL]][%[[I]]] [4] [1]
// CHECK-NEXT: return %[[INSERT]]
func.func @keep_other_value(%v: f32, %u: f32, %i: index) -> tensor<16xf32> {
  %empty = tensor.empty() : tensor<16xf32>
  %t = linalg.fill ins(%v : f32) outs(%empty : tensor<16xf32>) -> tensor<16xf32>
  %x = tensor.splat %u : tensor<4xf32>
  %r = tensor.insert_slice %x into %t[%i] [4] [1] : tensor<4xf32> into tensor<16xf32>
  return %r : tensor<16xf32>
}

// CHECK-LABEL: func @keep_negative_zero(
// CHECK-SAME: %[[I:.*]]: index) ->
// CHECK-NEXT: %[[CST:.*]] = arith.constant 0.000000e+00 : f32
// CHECK-NEXT: %[[EMPTY:.*]] = tensor.empty()
// CHECK-NEXT: %[[FILL:.*]] = linalg.fill ins(%[[CST]] : {{.*}}) outs(%[[EMPTY]] : {{.*}})
// CHECK-NEXT: %[[CST_2:.*]] = arith.constant dense<-0.000000e+00> : tensor<4xf32>
// CHECK-NEXT: %[[INSERT:.*]] = tensor.insert_slice %[[CST_2]] into %[[FILL]][%[[I]]] [4] [1]
// CHECK-NEXT: return %[[INSERT]]
func.func @keep_negative_zero(%i: index) -> tensor<16xf32> {
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : tensor<16xf32>
  %t = linalg.fill ins(%zero : f32) outs(%empty : tensor<16xf32>) -> tensor<16xf32>
  %x = arith.constant dense<-0.0> : tensor<4xf32>
  %r = tensor.insert_slice %x into %t[%i] [4] [1] : tensor<4xf32> into tensor<16xf32>
  return %r : tensor<16xf32>
}

// CHECK-LABEL: func @keep_possible_overlap(
// CHECK-SAME: %[[X:.*]]: tensor<4xf32>, %[[V:.*]]: f32, %[[I:.*]]: index) ->
// CHECK-NEXT: %[[EMPTY:.*]] = tensor.empty()
// CHECK-NEXT: %[[FILL:.*]] = linalg.fill ins(%[[V]] : {{.*}}) outs(%[[EMPTY]] : {{.*}})
// CHECK-NEXT: %[[INSERT:.*]] = tensor.insert_slice %[[X]] into %[[FILL]][0] [4] [1]
// CHECK-NEXT: %[[INSERT_2:.*]] = tensor.insert %[[V]] into %[[INSERT]][%[[I]]]
// CHECK-NEXT: return %[[INSERT_2]]
func.func @keep_possible_overlap(%x: tensor<4xf32>, %v: f32, %i: index) -> tensor<16xf32> {
  %empty = tensor.empty() : tensor<16xf32>
  %t = linalg.fill ins(%v : f32) outs(%empty : tensor<16xf32>) -> tensor<16xf32>
  %w = tensor.insert_slice %x into %t[0] [4] [1] : tensor<4xf32> into tensor<16xf32>
  %r = tensor.insert %v into %w[%i] : tensor<16xf32>
  return %r : tensor<16xf32>
}
