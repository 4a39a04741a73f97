// RUN: kerf-opt %s --kerf-simplify --mlir-print-local-scope | FileCheck %s
// RUN: kerf-opt %s --kerf-simplify=goal=ops --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: func @insert_destination(
// CHECK-SAME: %[[X:.*]]: tensor<4xf32>, %[[T:.*]]: tensor<16xf32>, %[[I:.*]]: index) ->
// CHECK-NEXT: %[[INSERT:.*]] = tensor.insert_slice %[[X]] into %[[T]][%[[I]]] [4] [1] : tensor<4xf32> into tensor<16xf32>
// CHECK-NEXT: %[[CAST:.*]] = tensor.cast %[[INSERT]] : tensor<16xf32> to tensor<?xf32>
// CHECK-NEXT: return %[[CAST]]
func.func @insert_destination(%x: tensor<4xf32>, %t: tensor<16xf32>, %i: index) -> tensor<?xf32> {
  %c = tensor.cast %t : tensor<16xf32> to tensor<?xf32>
  %r = tensor.insert_slice %x into %c[%i] [4] [1] : tensor<4xf32> into tensor<?xf32>
  return %r : tensor<?xf32>
}

// CHECK-LABEL: func @extract(
// CHECK-SAME: %[[T:.*]]: tensor<8x16xf32>, %[[I:.*]]: index, %[[N:.*]]: index, %[[K:.*]]: index) ->
// CHECK-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[T]][%[[I]], 0] [1, %[[N]]] [1, %[[K]]] : tensor<8x16xf32> to tensor<?xf32>
// CHECK-NEXT: return %[[EXTRACT]]
func.func @extract(%t: tensor<8x16xf32>, %i: index, %n: index, %k: index) -> tensor<?xf32> {
  %c = tensor.cast %t : tensor<8x16xf32> to tensor<?x?xf32>
  %r = tensor.extract_slice %c[%i, 0] [1, %n] [1, %k] : tensor<?x?xf32> to tensor<?xf32>
  return %r : tensor<?xf32>
}

// CHECK-LABEL: func @insert_source(
// CHECK-SAME: %[[X:.*]]: tensor<4xf32>, %[[T:.*]]: tensor<8x16xf32>, %[[I:.*]]: index, %{{.*}}: index) ->
// CHECK-NEXT: %[[INSERT:.*]] = tensor.insert_slice %[[X]] into %[[T]][%[[I]], 1] [1, 4] [1, 2] : tensor<4xf32> into tensor<8x16xf32>
// CHECK-NEXT: return %[[INSERT]]
func.func @insert_source(%x: tensor<4xf32>, %t: tensor<8x16xf32>, %i: index, %n: index) -> tensor<8x16xf32> {
  %c = tensor.cast %x : tensor<4xf32> to tensor<?xf32>
  %r = tensor.insert_slice %c into %t[%i, 1] [1, %n] [1, 2] : tensor<?xf32> into tensor<8x16xf32>
  return %r : tensor<8x16xf32>
}

// CHECK-LABEL: func @parallel_insert_source(
// CHECK-SAME: %[[X:.*]]: tensor<4xf32>, %[[T:.*]]: tensor<8x16xf32>, %{{.*}}: index) ->
// CHECK-NEXT: %[[FORALL:.*]] = scf.forall (%[[IV:.*]]) in (8) shared_outs(%[[CARRIED:.*]] = %[[T]]) -> (tensor<8x16xf32>) {
// CHECK-NEXT:   scf.forall.in_parallel {
// CHECK-NEXT:     tensor.parallel_insert_slice %[[X]] into %[[CARRIED]][%[[IV]], 1] [1, 4] [1, 2] : tensor<4xf32> into tensor<8x16xf32>
// CHECK-NEXT:   }
// CHECK-NEXT: }
// CHECK-NEXT: return %[[FORALL]]
func.func @parallel_insert_source(%x: tensor<4xf32>, %t: tensor<8x16xf32>, %n: index) -> tensor<8x16xf32> {
  %c = tensor.cast %x : tensor<4xf32> to tensor<?xf32>
  %r = scf.forall (%i) in (8) shared_outs(%o = %t) -> (tensor<8x16xf32>) {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %c into %o[%i, 1] [1, %n] [1, 2] : tensor<?xf32> into tensor<8x16xf32>
    }
  }
  return %r : tensor<8x16xf32>
}

// CHECK-LABEL: func @encoded(
// CHECK-SAME: %[[X:.*]]: tensor<4xf32, "a">, %[[T:.*]]: tensor<16xf32, "b">, %[[I:.*]]: index, %{{.*}}: index) ->
// CHECK-NEXT: %[[INSERT:.*]] = tensor.insert_slice %[[X]] into %[[T]][%[[I]]] [4] [1] : tensor<4xf32, "a"> into tensor<16xf32, "b">
// CHECK-NEXT: %[[CAST:.*]] = tensor.cast %[[INSERT]] : tensor<16xf32, "b"> to tensor<?xf32, "b">
// CHECK-NEXT: return %[[CAST]]
func.func @encoded(%x: tensor<4xf32, "a">, %t: tensor<16xf32, "b">, %i: index, %n: index) -> tensor<?xf32, "b"> {
  %c = tensor.cast %x : tensor<4xf32, "a"> to tensor<?xf32, "a">
  %d = tensor.cast %t : tensor<16xf32, "b"> to tensor<?xf32, "b">
  %r = tensor.insert_slice %c into %d[%i] [%n] [1] : tensor<?xf32, "a"> into tensor<?xf32, "b">
  return %r : tensor<?xf32, "b">
}

// CHECK-LABEL: func @pad(
// CHECK-SAME: %[[X:.*]]: tensor<4xf32>, %[[V:.*]]: f32) ->
// CHECK-NEXT: %[[PAD:.*]] = tensor.pad %[[X]] low[1] high[2] {
// CHECK-NEXT: ^bb0
// CHECK-NEXT:   tensor.yield %[[V]]
// CHECK-NEXT: } : tensor<4xf32> to tensor<7xf32>
// CHECK-NEXT: %[[CAST:.*]] = tensor.cast %[[PAD]] : tensor<7xf32> to tensor<?xf32>
// CHECK-NEXT: return %[[CAST]]
func.func @pad(%x: tensor<4xf32>, %v: f32) -> tensor<?xf32> {
  %c = tensor.cast %x : tensor<4xf32> to tensor<?xf32>
  %r = tensor.pad %c low[1] high[2] {
  ^bb0(%d0: index):
    tensor.yield %v : f32
  } : tensor<?xf32> to tensor<?xf32>
  return %r : tensor<?xf32>
}

// CHECK-LABEL: func @concat(
// CHECK-SAME: %[[A:.*]]: tensor<4xf32>, %[[B:.*]]: tensor<2xf32>) ->
// CHECK-NEXT: %[[CONCAT:.*]] = tensor.concat dim(0) %[[A]], %[[B]] : (tensor<4xf32>, tensor<2xf32>) -> tensor<6xf32>
// CHECK-NEXT: %[[CAST:.*]] = tensor.cast %[[CONCAT]] : tensor<6xf32> to tensor<?xf32>
// CHECK-NEXT: return %[[CAST]]
func.func @concat(%a: tensor<4xf32>, %b: tensor<2xf32>) -> tensor<?xf32> {
  %c = tensor.cast %a : tensor<4xf32> to tensor<?xf32>
  %r = tensor.concat dim(0) %c, %b : (tensor<?xf32>, tensor<2xf32>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}

// CHECK-LABEL: func @collapse(
// CHECK-SAME: %[[X:.*]]: tensor<4x2xf32>) ->
// CHECK-NEXT: %[[COLLAPSE:.*]] = tensor.collapse_shape %[[X]] {{\[}}[0, 1]] : tensor<4x2xf32> into tensor<8xf32>
// CHECK-NEXT: %[[CAST:.*]] = tensor.cast %[[COLLAPSE]] : tensor<8xf32> to tensor<?xf32>
// CHECK-NEXT: return %[[CAST]]
func.func @collapse(%x: tensor<4x2xf32>) -> tensor<?xf32> {
  %c = tensor.cast %x : tensor<4x2xf32> to tensor<?x2xf32>
  %r = tensor.collapse_shape %c [[0, 1]] : tensor<?x2xf32> into tensor<?xf32>
  return %r : tensor<?xf32>
}

// CHECK-LABEL: func @fill(
// CHECK-SAME: %[[T:.*]]: tensor<4xf32>, %[[V:.*]]: f32) ->
// CHECK-NEXT: %[[FILL:.*]] = linalg.fill ins(%[[V]] : f32) outs(%[[T]] : tensor<4xf32>) -> tensor<4xf32>
// CHECK-NEXT: %[[CAST:.*]] = tensor.cast %[[FILL]] : tensor<4xf32> to tensor<?xf32>
// CHECK-NEXT: return %[[CAST]]
func.func @fill(%t: tensor<4xf32>, %v: f32) -> tensor<?xf32> {
  %c = tensor.cast %t : tensor<4xf32> to tensor<?xf32>
  %r = linalg.fill ins(%v : f32) outs(%c : tensor<?xf32>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}

// CHECK-LABEL: func @element(
// CHECK-SAME: %[[T:.*]]: tensor<4xf32>, %[[I:.*]]: index) ->
// CHECK-NEXT: %[[EXTRACT:.*]] = tensor.extract %[[T]][%[[I]]]
// CHECK-NEXT: return %[[EXTRACT]]
func.func @element(%t: tensor<4xf32>, %i: index) -> f32 {
  %c = tensor.cast %t : tensor<4xf32> to tensor<?xf32>
  %r = tensor.extract %c[%i] : tensor<?xf32>
  return %r : f32
}

// CHECK-LABEL: func @vector(
// CHECK-SAME: %[[T:.*]]: tensor<8xf32>, %[[I:.*]]: index) ->
// CHECK-NEXT: %[[CST:.*]] = arith.constant 0.000000e+00 : f32
// CHECK-NEXT: %[[READ:.*]] = vector.transfer_read %[[T]][%[[I]]], %[[CST]]
// CHECK-NEXT: return %[[READ]]
func.func @vector(%t: tensor<8xf32>, %i: index) -> vector<4xf32> {
  %zero = arith.constant 0.0 : f32
  %c = tensor.cast %t : tensor<8xf32> to tensor<?xf32>
  %r = vector.transfer_read %c[%i], %zero : tensor<?xf32>, vector<4xf32>
  return %r : vector<4xf32>
}

// CHECK-LABEL: func @keep_cast_that_adds_sizes(
// CHECK-SAME: %[[T:.*]]: tensor<?xf32>, %[[I:.*]]: index) ->
// CHECK-NEXT: %[[CAST:.*]] = tensor.cast %[[T]]
// CHECK-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[CAST]][%[[I]]] [4] [1]
// CHECK-NEXT: return %[[EXTRACT]]
func.func @keep_cast_that_adds_sizes(%t: tensor<?xf32>, %i: index) -> tensor<4xf32> {
  %c = tensor.cast %t : tensor<?xf32> to tensor<16xf32>
  %r = tensor.extract_slice %c[%i] [4] [1] : tensor<16xf32> to tensor<4xf32>
  return %r : tensor<4xf32>
}

// CHECK-LABEL: func @keep_change_of_encoding(
// CHECK-SAME: %[[T:.*]]: tensor<16xf32, "a">, %[[I:.*]]: index) ->
// CHECK-NEXT: %[[CAST:.*]] = tensor.cast %[[T]]
// CHECK-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[CAST]][%[[I]]] [4] [1]
// CHECK-NEXT: return %[[EXTRACT]]
func.func @keep_change_of_encoding(%t: tensor<16xf32, "a">, %i: index) -> tensor<4xf32> {
  %c = tensor.cast %t : tensor<16xf32, "a"> to tensor<?xf32>
  %r = tensor.extract_slice %c[%i] [4] [1] : tensor<?xf32> to tensor<4xf32>
  return %r : tensor<4xf32>
}

// Vacuous: the slice overruns the tensor, and would not verify on its static
// type.
// CHECK-LABEL: func @keep_out_of_bounds(
// CHECK-SAME: %[[T:.*]]: tensor<4xf32>) ->
// CHECK-NEXT: %[[CAST:.*]] = tensor.cast %[[T]]
// CHECK-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[CAST]][2] [4] [1]
// CHECK-NEXT: return %[[EXTRACT]]
func.func @keep_out_of_bounds(%t: tensor<4xf32>) -> tensor<4xf32> {
  %c = tensor.cast %t : tensor<4xf32> to tensor<?xf32>
  %r = tensor.extract_slice %c[2] [4] [1] : tensor<?xf32> to tensor<4xf32>
  return %r : tensor<4xf32>
}
