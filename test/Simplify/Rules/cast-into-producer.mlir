// RUN: kerf-opt %s --kerf-simplify --mlir-print-local-scope | FileCheck %s %if mlir-22 %{ --check-prefixes=CHECK,MLIR22 %}
// RUN: kerf-opt %s --kerf-simplify=goal=ops --mlir-print-local-scope | FileCheck %s %if mlir-22 %{ --check-prefixes=CHECK,MLIR22 %}

// CHECK-LABEL: func @extract(
// CHECK-SAME: %[[T:.*]]: tensor<16xf32>, %{{.*}}: index) ->
// CHECK-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[T]][2] [4] [1] : tensor<16xf32> to tensor<4xf32>
// CHECK-NEXT: return %[[EXTRACT]]
func.func @extract(%t: tensor<16xf32>, %n: index) -> tensor<4xf32> {
  %s = tensor.extract_slice %t[2] [%n] [1] : tensor<16xf32> to tensor<?xf32>
  %r = tensor.cast %s : tensor<?xf32> to tensor<4xf32>
  return %r : tensor<4xf32>
}

// CHECK-LABEL: func @strided_and_rank_reduced(
// CHECK-SAME: %[[T:.*]]: tensor<4x?xf32>, %[[I:.*]]: index, %{{.*}}: index, %[[K:.*]]: index) ->
// CHECK-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[T]][%[[I]], 0] [1, 4] [1, %[[K]]] : tensor<4x?xf32> to tensor<4xf32>
// CHECK-NEXT: return %[[EXTRACT]]
func.func @strided_and_rank_reduced(%t: tensor<4x?xf32>, %i: index, %n: index, %k: index) -> tensor<4xf32> {
  %s = tensor.extract_slice %t[%i, 0] [1, %n] [1, %k] : tensor<4x?xf32> to tensor<?xf32>
  %r = tensor.cast %s : tensor<?xf32> to tensor<4xf32>
  return %r : tensor<4xf32>
}

// CHECK-LABEL: func @encoded(
// CHECK-SAME: %[[T:.*]]: tensor<16xf32, "a">, %{{.*}}: index) ->
// CHECK-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[T]][2] [4] [1] : tensor<16xf32, "a"> to tensor<4xf32, "b">
// CHECK-NEXT: return %[[EXTRACT]]
func.func @encoded(%t: tensor<16xf32, "a">, %n: index) -> tensor<4xf32, "b"> {
  %s = tensor.extract_slice %t[2] [%n] [1] : tensor<16xf32, "a"> to tensor<?xf32, "b">
  %r = tensor.cast %s : tensor<?xf32, "b"> to tensor<4xf32, "b">
  return %r : tensor<4xf32, "b">
}

// Vacuous: no element of the result is specified.
// CHECK-LABEL: func @empty(
// CHECK-SAME: %{{.*}}: index, %[[M:.*]]: index) ->
// CHECK-NEXT: %[[EMPTY:.*]] = tensor.empty(%[[M]]) : tensor<4x?xf32, "a">
// CHECK-NEXT: return %[[EMPTY]]
func.func @empty(%n: index, %m: index) -> tensor<4x?xf32, "a"> {
  %e = tensor.empty(%n, %m) : tensor<?x?xf32, "a">
  %r = tensor.cast %e : tensor<?x?xf32, "a"> to tensor<4x?xf32, "a">
  return %r : tensor<4x?xf32, "a">
}

// CHECK-LABEL: func @through_fill(
// CHECK-SAME: %{{.*}}: index, %[[V:.*]]: f32) ->
// CHECK-NEXT: %[[EMPTY:.*]] = tensor.empty() : tensor<4xf32>
// CHECK-NEXT: %[[FILL:.*]] = linalg.fill ins(%[[V]] : f32) outs(%[[EMPTY]] : tensor<4xf32>) -> tensor<4xf32>
// CHECK-NEXT: return %[[FILL]]
func.func @through_fill(%n: index, %v: f32) -> tensor<4xf32> {
  %empty = tensor.empty(%n) : tensor<?xf32>
  %f = linalg.fill ins(%v : f32) outs(%empty : tensor<?xf32>) -> tensor<?xf32>
  %r = tensor.cast %f : tensor<?xf32> to tensor<4xf32>
  return %r : tensor<4xf32>
}

// CHECK-LABEL: func @pad(
// CHECK-SAME: %[[X:.*]]: tensor<?xf32>, %[[N:.*]]: index, %[[V:.*]]: f32) ->
// CHECK-NEXT: %[[PAD:.*]] = tensor.pad %[[X]] low[0] high[%[[N]]] {
// CHECK-NEXT: ^bb0
// CHECK-NEXT:   tensor.yield %[[V]]
// CHECK-NEXT: } : tensor<?xf32> to tensor<12xf32>
// CHECK-NEXT: arith.negf %[[PAD]]
func.func @pad(%x: tensor<?xf32>, %n: index, %v: f32) -> tensor<12xf32> {
  %p = tensor.pad %x low[0] high[%n] {
  ^bb0(%d0: index):
    tensor.yield %v : f32
  } : tensor<?xf32> to tensor<?xf32>
  %r = tensor.cast %p : tensor<?xf32> to tensor<12xf32>
  %used = arith.negf %r : tensor<12xf32>
  return %used : tensor<12xf32>
}

// MLIR 21 could not bufferize the result.
// CHECK-LABEL: func @concat(
// CHECK-SAME: %[[A:.*]]: tensor<?xf32>, %[[B:.*]]: tensor<?xf32>) ->
// MLIR22-NEXT: %[[CONCAT:.*]] = tensor.concat dim(0) %[[A]], %[[B]] : (tensor<?xf32>, tensor<?xf32>) -> tensor<12xf32>
// MLIR22-NEXT: arith.negf %[[CONCAT]]
func.func @concat(%a: tensor<?xf32>, %b: tensor<?xf32>) -> tensor<12xf32> {
  %c = tensor.concat dim(0) %a, %b : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  %r = tensor.cast %c : tensor<?xf32> to tensor<12xf32>
  %used = arith.negf %r : tensor<12xf32>
  return %used : tensor<12xf32>
}

// Where the cast fails, the first result is still defined.
// CHECK-LABEL: func @keep_other_use(
// CHECK-SAME: %[[T:.*]]: tensor<16xf32>, %[[N:.*]]: index) ->
// CHECK-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[T]][2] [%[[N]]] [1]
// CHECK-NEXT: %[[CAST:.*]] = tensor.cast %[[EXTRACT]]
// CHECK-NEXT: return %[[EXTRACT]], %[[CAST]]
func.func @keep_other_use(%t: tensor<16xf32>, %n: index) -> (tensor<?xf32>, tensor<4xf32>) {
  %s = tensor.extract_slice %t[2] [%n] [1] : tensor<16xf32> to tensor<?xf32>
  %r = tensor.cast %s : tensor<?xf32> to tensor<4xf32>
  return %s, %r : tensor<?xf32>, tensor<4xf32>
}

// CHECK-LABEL: func @keep_change_of_encoding(
// CHECK-SAME: %[[T:.*]]: tensor<16xf32, "a">, %[[N:.*]]: index) ->
// CHECK-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[T]][2] [%[[N]]] [1]
// CHECK-NEXT: %[[CAST:.*]] = tensor.cast %[[EXTRACT]]
// CHECK-NEXT: return %[[CAST]]
func.func @keep_change_of_encoding(%t: tensor<16xf32, "a">, %n: index) -> tensor<4xf32, "b"> {
  %s = tensor.extract_slice %t[2] [%n] [1] : tensor<16xf32, "a"> to tensor<?xf32, "a">
  %r = tensor.cast %s : tensor<?xf32, "a"> to tensor<4xf32, "b">
  return %r : tensor<4xf32, "b">
}

// Vacuous: 8 elements do not fit, and the static slice would not verify.
// CHECK-LABEL: func @keep_out_of_bounds(
// CHECK-SAME: %[[T:.*]]: tensor<4xf32>, %[[N:.*]]: index) ->
// CHECK-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[T]][2] [%[[N]]] [1]
// CHECK-NEXT: %[[CAST:.*]] = tensor.cast %[[EXTRACT]]
// CHECK-NEXT: return %[[CAST]]
func.func @keep_out_of_bounds(%t: tensor<4xf32>, %n: index) -> tensor<8xf32> {
  %s = tensor.extract_slice %t[2] [%n] [1] : tensor<4xf32> to tensor<?xf32>
  %r = tensor.cast %s : tensor<?xf32> to tensor<8xf32>
  return %r : tensor<8xf32>
}

// The cast may fail, and the caller need not look at it then.
// CHECK-LABEL: func @keep_cast_that_is_only_returned(
// CHECK: linalg.fill {{.*}} -> tensor<?xf32>
func.func @keep_cast_that_is_only_returned(%t: tensor<?xf32>, %n: index, %v: f32) -> tensor<4xf32> {
  %s = tensor.extract_slice %t[0] [%n] [1] : tensor<?xf32> to tensor<?xf32>
  %f = linalg.fill ins(%v : f32) outs(%s : tensor<?xf32>) -> tensor<?xf32>
  %r = tensor.cast %f : tensor<?xf32> to tensor<4xf32>
  return %r : tensor<4xf32>
}

// CHECK-LABEL: func @keep_cast_in_a_branch(
// CHECK: linalg.fill {{.*}} -> tensor<?xf32>
func.func @keep_cast_in_a_branch(%t: tensor<?xf32>, %n: index, %v: f32, %other: tensor<4xf32>) -> tensor<4xf32> {
  %c4 = arith.constant 4 : index
  %s = tensor.extract_slice %t[0] [%n] [1] : tensor<?xf32> to tensor<?xf32>
  %f = linalg.fill ins(%v : f32) outs(%s : tensor<?xf32>) -> tensor<?xf32>
  %fits = arith.cmpi eq, %n, %c4 : index
  %r = scf.if %fits -> tensor<4xf32> {
    %four = tensor.cast %f : tensor<?xf32> to tensor<4xf32>
    %used = arith.negf %four : tensor<4xf32>
    scf.yield %used : tensor<4xf32>
  } else {
    scf.yield %other : tensor<4xf32>
  }
  return %r : tensor<4xf32>
}
