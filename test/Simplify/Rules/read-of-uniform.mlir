// RUN: kerf-opt %s --kerf-simplify --mlir-print-local-scope | FileCheck %s --check-prefixes=CHECK,TRAFFIC
// RUN: kerf-opt %s --kerf-simplify=goal=ops --mlir-print-local-scope | FileCheck %s --check-prefixes=CHECK,OPS

// CHECK-LABEL: func @fill(
// CHECK-SAME: %[[V:.*]]: f32) ->
// CHECK-NEXT: %[[EMPTY:.*]] = tensor.empty() : tensor<3x2xf32>
// CHECK-NEXT: %[[FILL:.*]] = linalg.fill ins(%[[V]] : f32) outs(%[[EMPTY]] : tensor<3x2xf32>) -> tensor<3x2xf32>
// CHECK-NEXT: return %[[FILL]]
func.func @fill(%v: f32) -> tensor<3x2xf32> {
  %empty = tensor.empty() : tensor<40x30xf32>
  %f = linalg.fill ins(%v : f32) outs(%empty : tensor<40x30xf32>) -> tensor<40x30xf32>
  %r = tensor.extract_slice %f[5, 6] [3, 2] [1, 1] : tensor<40x30xf32> to tensor<3x2xf32>
  return %r : tensor<3x2xf32>
}

// CHECK-LABEL: func @symbolic_strided_and_rank_reduced(
// CHECK-SAME: %[[V:.*]]: f32, %{{.*}}: index, %[[N:.*]]: index, %{{.*}}: index) ->
// CHECK-NEXT: %[[EMPTY:.*]] = tensor.empty(%[[N]]) : tensor<?xf32, "a">
// CHECK-NEXT: %[[FILL:.*]] = linalg.fill ins(%[[V]] : f32) outs(%[[EMPTY]] : tensor<?xf32, "a">) -> tensor<?xf32, "a">
// CHECK-NEXT: arith.negf %[[FILL]]
func.func @symbolic_strided_and_rank_reduced(%v: f32, %i: index, %n: index, %m: index) -> tensor<?xf32, "a"> {
  %empty = tensor.empty(%m) : tensor<8x?xf32, "a">
  %f = linalg.fill ins(%v : f32) outs(%empty : tensor<8x?xf32, "a">) -> tensor<8x?xf32, "a">
  %r = tensor.extract_slice %f[%i, 0] [1, %n] [1, 2] : tensor<8x?xf32, "a"> to tensor<?xf32, "a">
  %used = arith.negf %r : tensor<?xf32, "a">
  return %used : tensor<?xf32, "a">
}

// CHECK-LABEL: func @splat(
// CHECK-SAME: %[[V:.*]]: f32, %{{.*}}: index) ->
// TRAFFIC-NEXT: %[[EMPTY:.*]] = tensor.empty() : tensor<4xf32>
// TRAFFIC-NEXT: %[[FILL:.*]] = linalg.fill ins(%[[V]] : f32) outs(%[[EMPTY]] : tensor<4xf32>) -> tensor<4xf32>
// TRAFFIC-NEXT: return %[[FILL]]
// OPS-NEXT: %[[SPLAT:.*]] = tensor.splat %[[V]] : tensor<4xf32>
// OPS-NEXT: return %[[SPLAT]]
func.func @splat(%v: f32, %i: index) -> tensor<4xf32> {
  %f = tensor.splat %v : tensor<16xf32>
  %r = tensor.extract_slice %f[%i] [4] [1] : tensor<16xf32> to tensor<4xf32>
  return %r : tensor<4xf32>
}

// CHECK-LABEL: func @splat_constant(
// CHECK-NEXT: %[[CST:.*]] = arith.constant dense<1.000000e+00> : tensor<4xf32>
// CHECK-NEXT: return %[[CST]]
func.func @splat_constant(%i: index) -> tensor<4xf32> {
  %f = arith.constant dense<1.0> : tensor<1024x1024xf32>
  %r = tensor.extract_slice %f[%i, 0] [1, 4] [1, 1] : tensor<1024x1024xf32> to tensor<4xf32>
  return %r : tensor<4xf32>
}

// CHECK-LABEL: func @padding(
// CHECK-SAME: %{{.*}}: tensor<?xf32>, %[[V:.*]]: f32) ->
// TRAFFIC-NEXT: %[[EMPTY:.*]] = tensor.empty() : tensor<4xf32>
// TRAFFIC-NEXT: %[[FILL:.*]] = linalg.fill ins(%[[V]] : f32) outs(%[[EMPTY]] : tensor<4xf32>) -> tensor<4xf32>
// TRAFFIC-NEXT: return %[[FILL]]
// OPS-NEXT: %[[SPLAT:.*]] = tensor.splat %[[V]] : tensor<4xf32>
// OPS-NEXT: return %[[SPLAT]]
func.func @padding(%x: tensor<?xf32>, %v: f32) -> tensor<4xf32> {
  %c0 = arith.constant 0 : index
  %p = tensor.pad %x low[2] high[8] {
  ^bb0(%d0: index):
    tensor.yield %v : f32
  } : tensor<?xf32> to tensor<?xf32>
  %x_dim = tensor.dim %x, %c0 : tensor<?xf32>
  %at = affine.apply affine_map<()[s0] -> (s0 + 3)>()[%x_dim]
  %r = tensor.extract_slice %p[%at] [4] [1] : tensor<?xf32> to tensor<4xf32>
  return %r : tensor<4xf32>
}

// CHECK-LABEL: func @element(
// CHECK-SAME: %{{.*}}: tensor<?xf32>, %[[V:.*]]: f32, %{{.*}}: index) ->
// CHECK-NEXT: return %[[V]]
func.func @element(%t: tensor<?xf32>, %v: f32, %i: index) -> f32 {
  %f = linalg.fill ins(%v : f32) outs(%t : tensor<?xf32>) -> tensor<?xf32>
  %r = tensor.extract %f[%i] : tensor<?xf32>
  return %r : f32
}

// CHECK-LABEL: func @vector(
// CHECK-SAME: %{{.*}}: tensor<16xf32>, %[[V:.*]]: f32, %{{.*}}: index) ->
// CHECK-NEXT: %[[BROADCAST:.*]] = vector.broadcast %[[V]] : f32 to vector<4xf32>
// CHECK-NEXT: return %[[BROADCAST]]
func.func @vector(%t: tensor<16xf32>, %v: f32, %i: index) -> vector<4xf32> {
  %zero = arith.constant 0.0 : f32
  %f = linalg.fill ins(%v : f32) outs(%t : tensor<16xf32>) -> tensor<16xf32>
  %r = vector.transfer_read %f[%i], %zero {in_bounds = [true]} : tensor<16xf32>, vector<4xf32>
  return %r : vector<4xf32>
}

// A view of the fill is free, and a second fill needs a buffer.
// CHECK-LABEL: func @shared_fill(
// CHECK-SAME: %[[V:.*]]: f32) ->
// TRAFFIC-NEXT: %[[EMPTY:.*]] = tensor.empty()
// TRAFFIC-NEXT: %[[FILL:.*]] = linalg.fill ins(%[[V]] : {{.*}}) outs(%[[EMPTY]] : {{.*}})
// TRAFFIC-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[FILL]][0] [4] [1]
// TRAFFIC-NEXT: %[[EMPTY_2:.*]] = tensor.empty()
// TRAFFIC-NEXT: %[[ADD:.*]] = linalg.add ins(%[[EXTRACT]], %[[EXTRACT]] : {{.*}}) outs(%[[EMPTY_2]] : {{.*}})
// TRAFFIC-NEXT: return %[[ADD]], %[[FILL]]
// OPS-NEXT: %[[EMPTY:.*]] = tensor.empty() : tensor<16xf32>
// OPS-NEXT: %[[FILL:.*]] = linalg.fill ins(%[[V]] : f32) outs(%[[EMPTY]] : tensor<16xf32>) -> tensor<16xf32>
// OPS-NEXT: %[[SPLAT:.*]] = tensor.splat %[[V]] : tensor<4xf32>
// OPS-NEXT: %[[EMPTY_2:.*]] = tensor.empty() : tensor<4xf32>
// OPS-NEXT: %[[ADD:.*]] = linalg.add ins(%[[SPLAT]], %[[SPLAT]] : tensor<4xf32>, tensor<4xf32>) outs(%[[EMPTY_2]] : tensor<4xf32>) -> tensor<4xf32>
// OPS-NEXT: return %[[ADD]], %[[FILL]]
func.func @shared_fill(%v: f32) -> (tensor<4xf32>, tensor<16xf32>) {
  %empty = tensor.empty() : tensor<16xf32>
  %f = linalg.fill ins(%v : f32) outs(%empty : tensor<16xf32>) -> tensor<16xf32>
  %s = tensor.extract_slice %f[0] [4] [1] : tensor<16xf32> to tensor<4xf32>
  %empty2 = tensor.empty() : tensor<4xf32>
  %r = linalg.add ins(%s, %s : tensor<4xf32>, tensor<4xf32>) outs(%empty2 : tensor<4xf32>) -> tensor<4xf32>
  return %r, %f : tensor<4xf32>, tensor<16xf32>
}

// CHECK-LABEL: func @keep_padding_that_varies(
// CHECK-SAME: %[[X:.*]]: tensor<4xf32>) ->
// CHECK-NEXT: %[[PAD:.*]] = tensor.pad %[[X]] low[0] high[8] {
// CHECK-NEXT: ^bb0(%[[ARG:.*]]: index):
// CHECK-NEXT:   %[[INDEX_CAST:.*]] = arith.index_cast %[[ARG]]
// CHECK-NEXT:   %[[SITOFP:.*]] = arith.sitofp %[[INDEX_CAST]]
// CHECK-NEXT:   tensor.yield %[[SITOFP]]
// CHECK-NEXT: }
// CHECK-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[PAD]][6] [4] [1]
// CHECK-NEXT: return %[[EXTRACT]]
func.func @keep_padding_that_varies(%x: tensor<4xf32>) -> tensor<4xf32> {
  %p = tensor.pad %x low[0] high[8] {
  ^bb0(%d0: index):
    %int = arith.index_cast %d0 : index to i32
    %position = arith.sitofp %int : i32 to f32
    tensor.yield %position : f32
  } : tensor<4xf32> to tensor<12xf32>
  %r = tensor.extract_slice %p[6] [4] [1] : tensor<12xf32> to tensor<4xf32>
  return %r : tensor<4xf32>
}

// CHECK-LABEL: func @keep_possible_overlap(
// CHECK-SAME: %[[X:.*]]: tensor<4xf32>, %[[V:.*]]: f32, %[[I:.*]]: index) ->
// CHECK-NEXT: %[[C2:.*]] = arith.constant 2 : index
// CHECK-NEXT: %[[EMPTY:.*]] = tensor.empty()
// CHECK-NEXT: %[[FILL:.*]] = linalg.fill ins(%[[V]] : {{.*}}) outs(%[[EMPTY]] : {{.*}})
// CHECK-NEXT: %[[INSERT:.*]] = tensor.insert_slice %[[X]] into %[[FILL]][%[[I]]] [4] [1]
// CHECK-NEXT: %[[EXTRACT:.*]] = tensor.extract %[[INSERT]][%[[C2]]]
// CHECK-NEXT: return %[[EXTRACT]]
func.func @keep_possible_overlap(%x: tensor<4xf32>, %v: f32, %i: index) -> f32 {
  %c2 = arith.constant 2 : index
  %empty = tensor.empty() : tensor<16xf32>
  %f = linalg.fill ins(%v : f32) outs(%empty : tensor<16xf32>) -> tensor<16xf32>
  %w = tensor.insert_slice %x into %f[%i] [4] [1] : tensor<4xf32> into tensor<16xf32>
  %r = tensor.extract %w[%c2] : tensor<16xf32>
  return %r : f32
}

// CHECK-LABEL: func @keep_lanes_that_escape(
// CHECK-SAME: %[[T:.*]]: tensor<16xf32>, %[[V:.*]]: f32, %[[I:.*]]: index) ->
// CHECK-NEXT: %[[CST:.*]] = arith.constant 0.000000e+00 : f32
// CHECK-NEXT: %[[FILL:.*]] = linalg.fill ins(%[[V]] : {{.*}}) outs(%[[T]] : {{.*}})
// CHECK-NEXT: %[[READ:.*]] = vector.transfer_read %[[FILL]][%[[I]]], %[[CST]]
// CHECK-NEXT: return %[[READ]]
func.func @keep_lanes_that_escape(%t: tensor<16xf32>, %v: f32, %i: index) -> vector<4xf32> {
  %zero = arith.constant 0.0 : f32
  %f = linalg.fill ins(%v : f32) outs(%t : tensor<16xf32>) -> tensor<16xf32>
  %r = vector.transfer_read %f[%i], %zero : tensor<16xf32>, vector<4xf32>
  return %r : vector<4xf32>
}

// A fill of any number of elements would take the place of a harmless view.
// CHECK-LABEL: func @keep_unbounded_size(
// CHECK: %[[CLAMPED:.*]] = affine.apply
// CHECK: tensor.empty(%[[CLAMPED]])
func.func @keep_unbounded_size(%v: f32, %n: index) -> tensor<?xf32> {
  %empty = tensor.empty() : tensor<8xf32>
  %f = linalg.fill ins(%v : f32) outs(%empty : tensor<8xf32>) -> tensor<8xf32>
  %r = tensor.extract_slice %f[0] [%n] [1] : tensor<8xf32> to tensor<?xf32>
  return %r : tensor<?xf32>
}
