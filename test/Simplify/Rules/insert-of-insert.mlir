// RUN: kerf-opt %s --kerf-simplify --mlir-print-local-scope | FileCheck %s
// RUN: kerf-opt %s --kerf-simplify=goal=ops --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: func @rank_expansion(
// CHECK-SAME: %[[X:.*]]: tensor<8xf32>, %[[T:.*]]: tensor<4x8xf32>, %[[I:.*]]: index) ->
// CHECK-NEXT: %[[INSERT:.*]] = tensor.insert_slice %[[X]] into %[[T]][%[[I]], 0] [1, 8] [1, 1] : tensor<8xf32> into tensor<4x8xf32>
// CHECK-NEXT: return %[[INSERT]]
func.func @rank_expansion(%x: tensor<8xf32>, %t: tensor<4x8xf32>, %i: index) -> tensor<4x8xf32> {
  %e = tensor.empty() : tensor<1x8xf32>
  %w = tensor.insert_slice %x into %e[0, 0] [1, 8] [1, 1] : tensor<8xf32> into tensor<1x8xf32>
  %r = tensor.insert_slice %w into %t[%i, 0] [1, 8] [1, 1] : tensor<1x8xf32> into tensor<4x8xf32>
  return %r : tensor<4x8xf32>
}

// CHECK-LABEL: func @reversal(
// CHECK-SAME: %[[X:.*]]: tensor<4xf32>, %{{.*}}: tensor<4xf32>, %[[T:.*]]: tensor<16xf32>) ->
// CHECK-NEXT: %[[INSERT:.*]] = tensor.insert_slice %[[X]] into %[[T]][8] [4] [-2] : tensor<4xf32> into tensor<16xf32>
// CHECK-NEXT: return %[[INSERT]]
func.func @reversal(%x: tensor<4xf32>, %m: tensor<4xf32>, %t: tensor<16xf32>) -> tensor<16xf32> {
  %w = tensor.insert_slice %x into %m[3] [4] [-1] : tensor<4xf32> into tensor<4xf32>
  %r = tensor.insert_slice %w into %t[2] [4] [2] : tensor<4xf32> into tensor<16xf32>
  return %r : tensor<16xf32>
}

// CHECK-LABEL: func @symbolic(
// CHECK-SAME: %[[X:.*]]: tensor<?xf32, "a">, %[[T:.*]]: tensor<?x?xf32, "b">, %[[I:.*]]: index, %[[N:.*]]: index) ->
// CHECK-NEXT: %[[INSERT:.*]] = tensor.insert_slice %[[X]] into %[[T]][%[[I]], 2] [1, %[[N]]] [1, 1] : tensor<?xf32, "a"> into tensor<?x?xf32, "b">
// CHECK-NEXT: return %[[INSERT]]
func.func @symbolic(%x: tensor<?xf32, "a">, %t: tensor<?x?xf32, "b">, %i: index, %n: index) -> tensor<?x?xf32, "b"> {
  %e = tensor.empty(%n) : tensor<1x?xf32, "a">
  %w = tensor.insert_slice %x into %e[0, 0] [1, %n] [1, 1] : tensor<?xf32, "a"> into tensor<1x?xf32, "a">
  %r = tensor.insert_slice %w into %t[%i, 2] [1, %n] [1, 1] : tensor<1x?xf32, "a"> into tensor<?x?xf32, "b">
  return %r : tensor<?x?xf32, "b">
}

// CHECK-LABEL: func @parallel(
// CHECK-SAME: %[[X:.*]]: tensor<8xf32>, %{{.*}}: tensor<1x8xf32>, %[[T:.*]]: tensor<4x8xf32>) ->
// CHECK-NEXT: %[[FORALL:.*]] = scf.forall (%[[IV:.*]]) in (4) shared_outs(%[[CARRIED:.*]] = %[[T]]) -> (tensor<4x8xf32>) {
// CHECK-NEXT:   scf.forall.in_parallel {
// CHECK-NEXT:     tensor.parallel_insert_slice %[[X]] into %[[CARRIED]][%[[IV]], 0] [1, 8] [1, 1] : tensor<8xf32> into tensor<4x8xf32>
// CHECK-NEXT:   }
// CHECK-NEXT: }
// CHECK-NEXT: return %[[FORALL]]
func.func @parallel(%x: tensor<8xf32>, %m: tensor<1x8xf32>, %t: tensor<4x8xf32>) -> tensor<4x8xf32> {
  %r = scf.forall (%i) in (4) shared_outs(%o = %t) -> (tensor<4x8xf32>) {
    %w = tensor.insert_slice %x into %m[0, 0] [1, 8] [1, 1] : tensor<8xf32> into tensor<1x8xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %w into %o[%i, 0] [1, 8] [1, 1] : tensor<1x8xf32> into tensor<4x8xf32>
    }
  }
  return %r : tensor<4x8xf32>
}

// CHECK-LABEL: func @element(
// CHECK-SAME: %[[V:.*]]: f32, %{{.*}}: tensor<1xf32>, %[[T:.*]]: tensor<16xf32>, %[[I:.*]]: index) ->
// CHECK-NEXT: %[[INSERT:.*]] = tensor.insert %[[V]] into %[[T]][%[[I]]]
// CHECK-NEXT: return %[[INSERT]]
func.func @element(%v: f32, %m: tensor<1xf32>, %t: tensor<16xf32>, %i: index) -> tensor<16xf32> {
  %c0 = arith.constant 0 : index
  %w = tensor.insert %v into %m[%c0] : tensor<1xf32>
  %r = tensor.insert_slice %w into %t[%i] [1] [1] : tensor<1xf32> into tensor<16xf32>
  return %r : tensor<16xf32>
}

// CHECK-LABEL: func @vector(
// CHECK-SAME: %[[X:.*]]: vector<4xf32>, %{{.*}}: tensor<4xf32>, %[[T:.*]]: tensor<8x16xf32>, %[[I:.*]]: index) ->
// CHECK-NEXT: %[[C2:.*]] = arith.constant 2 : index
// CHECK-NEXT: %[[WRITE:.*]] = vector.transfer_write %[[X]], %[[T]][%[[I]], %[[C2]]] {in_bounds = [true]}
// CHECK-NEXT: return %[[WRITE]]
func.func @vector(%x: vector<4xf32>, %m: tensor<4xf32>, %t: tensor<8x16xf32>, %i: index) -> tensor<8x16xf32> {
  %c0 = arith.constant 0 : index
  %w = vector.transfer_write %x, %m[%c0] {in_bounds = [true]} : vector<4xf32>, tensor<4xf32>
  %r = tensor.insert_slice %w into %t[%i, 2] [1, 4] [1, 1] : tensor<4xf32> into tensor<8x16xf32>
  return %r : tensor<8x16xf32>
}

// CHECK-LABEL: func @size_known_from_the_outer_insert(
// CHECK-SAME: %[[X:.*]]: tensor<?xf32>, %{{.*}}: tensor<?xf32>, %[[T:.*]]: tensor<?xf32>, %[[I:.*]]: index, %[[N:.*]]: index) ->
// CHECK-NEXT: %[[INSERT:.*]] = tensor.insert_slice %[[X]] into %[[T]][%[[I]]] [%[[N]]] [1] : tensor<?xf32> into tensor<?xf32>
// CHECK-NEXT: return %[[INSERT]]
func.func @size_known_from_the_outer_insert(%x: tensor<?xf32>, %m: tensor<?xf32>, %t: tensor<?xf32>, %i: index, %n: index)
    -> tensor<?xf32> {
  %w = tensor.insert_slice %x into %m[0] [%n] [1] : tensor<?xf32> into tensor<?xf32>
  %r = tensor.insert_slice %w into %t[%i] [%n] [1] : tensor<?xf32> into tensor<?xf32>
  return %r : tensor<?xf32>
}

// CHECK-LABEL: func @rest_is_unspecified(
// CHECK-SAME: %[[X:.*]]: tensor<2xf32>, %[[T:.*]]: tensor<16xf32>) ->
// CHECK-NEXT: %[[INSERT:.*]] = tensor.insert_slice %[[X]] into %[[T]][5] [2] [1] : tensor<2xf32> into tensor<16xf32>
// CHECK-NEXT: return %[[INSERT]]
func.func @rest_is_unspecified(%x: tensor<2xf32>, %t: tensor<16xf32>) -> tensor<16xf32> {
  %e = tensor.empty() : tensor<4xf32>
  %w = tensor.insert_slice %x into %e[1] [2] [1] : tensor<2xf32> into tensor<4xf32>
  %r = tensor.insert_slice %w into %t[4] [4] [1] : tensor<4xf32> into tensor<16xf32>
  return %r : tensor<16xf32>
}

// CHECK-LABEL: func @equal_fills(
// CHECK-SAME: %[[X:.*]]: tensor<2xf32>, %[[V:.*]]: f32) ->
// CHECK-NEXT: %[[EMPTY:.*]] = tensor.empty() : tensor<16xf32>
// CHECK-NEXT: %[[FILL:.*]] = linalg.fill ins(%[[V]] : f32) outs(%[[EMPTY]] : tensor<16xf32>) -> tensor<16xf32>
// CHECK-NEXT: %[[INSERT:.*]] = tensor.insert_slice %[[X]] into %[[FILL]][5] [2] [1] : tensor<2xf32> into tensor<16xf32>
// CHECK-NEXT: return %[[INSERT]]
func.func @equal_fills(%x: tensor<2xf32>, %v: f32) -> tensor<16xf32> {
  %empty = tensor.empty() : tensor<4xf32>
  %m = linalg.fill ins(%v : f32) outs(%empty : tensor<4xf32>) -> tensor<4xf32>
  %empty2 = tensor.empty() : tensor<16xf32>
  %t = linalg.fill ins(%v : f32) outs(%empty2 : tensor<16xf32>) -> tensor<16xf32>
  %w = tensor.insert_slice %x into %m[1] [2] [1] : tensor<2xf32> into tensor<4xf32>
  %r = tensor.insert_slice %w into %t[4] [4] [1] : tensor<4xf32> into tensor<16xf32>
  return %r : tensor<16xf32>
}

// CHECK-LABEL: func @keep_different_fills(
// CHECK-SAME: %[[X:.*]]: tensor<2xf32>, %[[V:.*]]: f32, %[[U:.*]]: f32, %[[T:.*]]: tensor<16xf32>) ->
// CHECK-NEXT: %[[SPLAT:.*]] = tensor.splat %[[U]]
// CHECK-NEXT: %[[FILL:.*]] = linalg.fill ins(%[[V]] : {{.*}}) outs(%[[T]] : {{.*}})
// CHECK-NEXT: %[[INSERT:.*]] = tensor.insert_slice %[[X]] into %[[SPLAT]][1] [2] [1]
// CHECK-NEXT: %[[INSERT_2:.*]] = tensor.insert_slice %[[INSERT]] into %[[FILL]][4] [4] [1]
// CHECK-NEXT: return %[[INSERT_2]]
func.func @keep_different_fills(%x: tensor<2xf32>, %v: f32, %u: f32, %t: tensor<16xf32>) -> tensor<16xf32> {
  %m = tensor.splat %u : tensor<4xf32>
  %f = linalg.fill ins(%v : f32) outs(%t : tensor<16xf32>) -> tensor<16xf32>
  %w = tensor.insert_slice %x into %m[1] [2] [1] : tensor<2xf32> into tensor<4xf32>
  %r = tensor.insert_slice %w into %f[4] [4] [1] : tensor<4xf32> into tensor<16xf32>
  return %r : tensor<16xf32>
}

// CHECK-LABEL: func @keep_partial_write(
// CHECK-SAME: %[[X:.*]]: tensor<2xf32>, %[[M:.*]]: tensor<4xf32>, %[[T:.*]]: tensor<16xf32>) ->
// CHECK-NEXT: %[[INSERT:.*]] = tensor.insert_slice %[[X]] into %[[M]][1] [2] [1]
// CHECK-NEXT: %[[INSERT_2:.*]] = tensor.insert_slice %[[INSERT]] into %[[T]][2] [4] [1]
// CHECK-NEXT: return %[[INSERT_2]]
func.func @keep_partial_write(%x: tensor<2xf32>, %m: tensor<4xf32>, %t: tensor<16xf32>) -> tensor<16xf32> {
  %w = tensor.insert_slice %x into %m[1] [2] [1] : tensor<2xf32> into tensor<4xf32>
  %r = tensor.insert_slice %w into %t[2] [4] [1] : tensor<4xf32> into tensor<16xf32>
  return %r : tensor<16xf32>
}

// CHECK-LABEL: func @keep_vector_into_strided_slice(
// CHECK-SAME: %[[X:.*]]: vector<4xf32>, %[[M:.*]]: tensor<4xf32>, %[[T:.*]]: tensor<16xf32>) ->
// CHECK-NEXT: %[[C0:.*]] = arith.constant 0 : index
// CHECK-NEXT: %[[WRITE:.*]] = vector.transfer_write %[[X]], %[[M]][%[[C0]]] {in_bounds = [true]}
// CHECK-NEXT: %[[INSERT:.*]] = tensor.insert_slice %[[WRITE]] into %[[T]][0] [4] [2]
// CHECK-NEXT: return %[[INSERT]]
func.func @keep_vector_into_strided_slice(%x: vector<4xf32>, %m: tensor<4xf32>, %t: tensor<16xf32>) -> tensor<16xf32> {
  %c0 = arith.constant 0 : index
  %w = vector.transfer_write %x, %m[%c0] {in_bounds = [true]} : vector<4xf32>, tensor<4xf32>
  %r = tensor.insert_slice %w into %t[0] [4] [2] : tensor<4xf32> into tensor<16xf32>
  return %r : tensor<16xf32>
}
