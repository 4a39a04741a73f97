// RUN: kerf-opt %s --kerf-simplify --mlir-print-local-scope | FileCheck %s
// RUN: kerf-opt %s --kerf-simplify=goal=ops --mlir-print-local-scope | FileCheck %s

// A value keeps its own encoding, and never gains that of another.

#csr = #sparse_tensor.encoding<{map = (i, j) -> (i : dense, j : compressed)}>

// CHECK-LABEL: func @insert_source(
// CHECK-SAME: %[[X:.*]]: tensor<1x?x?x32xf16, "abc">, %[[T:.*]]: tensor<1x64x64x32xf16, "xyz">) ->
// CHECK-NEXT: %[[CAST:.*]] = tensor.cast %[[X]] : tensor<1x?x?x32xf16, "abc"> to tensor<1x48x16x32xf16, "abc">
// CHECK-NEXT: %[[INSERT:.*]] = tensor.insert_slice %[[CAST]] into %[[T]][0, 0, 0, 0] [1, 48, 16, 32] [1, 1, 1, 1] : tensor<1x48x16x32xf16, "abc"> into tensor<1x64x64x32xf16, "xyz">
// CHECK-NEXT: return %[[INSERT]]
func.func @insert_source(%x: tensor<1x?x?x32xf16, "abc">, %t: tensor<1x64x64x32xf16, "xyz">)
    -> tensor<1x64x64x32xf16, "xyz"> {
  %c48 = arith.constant 48 : index
  %c16 = arith.constant 16 : index
  %r = tensor.insert_slice %x into %t[0, 0, 0, 0] [1, %c48, %c16, 32] [1, 1, 1, 1] : tensor<1x?x?x32xf16, "abc"> into tensor<1x64x64x32xf16, "xyz">
  return %r : tensor<1x64x64x32xf16, "xyz">
}

// CHECK-LABEL: func @parallel_insert_source(
// CHECK-SAME: %[[X:.*]]: tensor<1x?x?x32xf16, "abc">, %[[T:.*]]: tensor<4x64x64x32xf16>) ->
// CHECK-NEXT: %[[FORALL:.*]] = scf.forall (%[[IV:.*]]) in (4) shared_outs(%[[CARRIED:.*]] = %[[T]]) -> (tensor<4x64x64x32xf16>) {
// CHECK-NEXT:   %[[CAST:.*]] = tensor.cast %[[X]] : tensor<1x?x?x32xf16, "abc"> to tensor<1x48x16x32xf16, "abc">
// CHECK-NEXT:   scf.forall.in_parallel {
// CHECK-NEXT:     tensor.parallel_insert_slice %[[CAST]] into %[[CARRIED]][%[[IV]], 0, 0, 0] [1, 48, 16, 32] [1, 1, 1, 1] : tensor<1x48x16x32xf16, "abc"> into tensor<4x64x64x32xf16>
// CHECK-NEXT:   }
// CHECK-NEXT: }
// CHECK-NEXT: return %[[FORALL]]
func.func @parallel_insert_source(%x: tensor<1x?x?x32xf16, "abc">, %t: tensor<4x64x64x32xf16>)
    -> tensor<4x64x64x32xf16> {
  %c48 = arith.constant 48 : index
  %c16 = arith.constant 16 : index
  %r = scf.forall (%i) in (4) shared_outs(%o = %t) -> (tensor<4x64x64x32xf16>) {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %x into %o[%i, 0, 0, 0] [1, %c48, %c16, 32] [1, 1, 1, 1] : tensor<1x?x?x32xf16, "abc"> into tensor<4x64x64x32xf16>
    }
  }
  return %r : tensor<4x64x64x32xf16>
}

// CHECK-LABEL: func @plain_source_gains_none(
// CHECK-SAME: %[[X:.*]]: tensor<?xf32>, %[[T:.*]]: tensor<4x16xf32, "xyz">, %[[I:.*]]: index) ->
// CHECK-NEXT: %[[CAST:.*]] = tensor.cast %[[X]] : tensor<?xf32> to tensor<8xf32>
// CHECK-NEXT: %[[INSERT:.*]] = tensor.insert_slice %[[CAST]] into %[[T]][%[[I]], 0] [1, 8] [1, 2] : tensor<8xf32> into tensor<4x16xf32, "xyz">
// CHECK-NEXT: return %[[INSERT]]
func.func @plain_source_gains_none(%x: tensor<?xf32>, %t: tensor<4x16xf32, "xyz">, %i: index)
    -> tensor<4x16xf32, "xyz"> {
  %c8 = arith.constant 8 : index
  %r = tensor.insert_slice %x into %t[%i, 0] [1, %c8] [1, 2] : tensor<?xf32> into tensor<4x16xf32, "xyz">
  return %r : tensor<4x16xf32, "xyz">
}

// CHECK-LABEL: func @extract(
// CHECK-SAME: %[[T:.*]]: tensor<4x16xf32, "xyz">, %[[I:.*]]: index) ->
// CHECK-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[T]][%[[I]], 0] [1, 8] [1, 1] : tensor<4x16xf32, "xyz"> to tensor<8xf32, "abc">
// CHECK-NEXT: %[[CAST:.*]] = tensor.cast %[[EXTRACT]] : tensor<8xf32, "abc"> to tensor<?xf32, "abc">
// CHECK-NEXT: return %[[CAST]]
func.func @extract(%t: tensor<4x16xf32, "xyz">, %i: index) -> tensor<?xf32, "abc"> {
  %c8 = arith.constant 8 : index
  %r = tensor.extract_slice %t[%i, 0] [1, %c8] [1, 1] : tensor<4x16xf32, "xyz"> to tensor<?xf32, "abc">
  return %r : tensor<?xf32, "abc">
}

// CHECK-LABEL: func @pad(
// CHECK-SAME: %[[X:.*]]: tensor<4xf32, "xyz">, %[[V:.*]]: f32) ->
// CHECK-NEXT: %[[PAD:.*]] = tensor.pad %[[X]] low[1] high[1] {
// CHECK-NEXT: ^bb0
// CHECK-NEXT:   tensor.yield %[[V]]
// CHECK-NEXT: } : tensor<4xf32, "xyz"> to tensor<6xf32, "abc">
// CHECK-NEXT: %[[CAST:.*]] = tensor.cast %[[PAD]] : tensor<6xf32, "abc"> to tensor<?xf32, "abc">
// CHECK-NEXT: return %[[CAST]]
func.func @pad(%x: tensor<4xf32, "xyz">, %v: f32) -> tensor<?xf32, "abc"> {
  %c1 = arith.constant 1 : index
  %r = tensor.pad %x low[%c1] high[%c1] {
  ^bb0(%d0: index):
    tensor.yield %v : f32
  } : tensor<4xf32, "xyz"> to tensor<?xf32, "abc">
  return %r : tensor<?xf32, "abc">
}

// CHECK-LABEL: func @concat(
// CHECK-SAME: %[[A:.*]]: tensor<2x?xf32, "abc">, %[[B:.*]]: tensor<3x7xf32, "xyz">) ->
// CHECK-NEXT: %[[CAST:.*]] = tensor.cast %[[A]] : tensor<2x?xf32, "abc"> to tensor<2x7xf32, "abc">
// CHECK-NEXT: %[[CONCAT:.*]] = tensor.concat dim(0) %[[CAST]], %[[B]] : (tensor<2x7xf32, "abc">, tensor<3x7xf32, "xyz">) -> tensor<5x7xf32, "out">
// CHECK-NEXT: %[[CAST_2:.*]] = tensor.cast %[[CONCAT]] : tensor<5x7xf32, "out"> to tensor<?x?xf32, "out">
// CHECK-NEXT: return %[[CAST_2]]
func.func @concat(%a: tensor<2x?xf32, "abc">, %b: tensor<3x7xf32, "xyz">) -> tensor<?x?xf32, "out"> {
  %r = tensor.concat dim(0) %a, %b : (tensor<2x?xf32, "abc">, tensor<3x7xf32, "xyz">) -> tensor<?x?xf32, "out">
  return %r : tensor<?x?xf32, "out">
}

// CHECK-LABEL: func @empty(
// CHECK-SAME: %[[X:.*]]: tensor<?xf32>) ->
// CHECK-NEXT: %[[EMPTY:.*]] = tensor.empty() : tensor<4xf32, "abc">
// CHECK-NEXT: %[[EXP:.*]] = linalg.exp ins(%[[X]] : tensor<?xf32>) outs(%[[EMPTY]] : tensor<4xf32, "abc">) -> tensor<4xf32, "abc">
// CHECK-NEXT: %[[CAST:.*]] = tensor.cast %[[EXP]] : tensor<4xf32, "abc"> to tensor<?xf32, "abc">
// CHECK-NEXT: return %[[CAST]]
func.func @empty(%x: tensor<?xf32>) -> tensor<?xf32, "abc"> {
  %c4 = arith.constant 4 : index
  %e = tensor.empty(%c4) : tensor<?xf32, "abc">
  %r = linalg.exp ins(%x : tensor<?xf32>) outs(%e : tensor<?xf32, "abc">) -> tensor<?xf32, "abc">
  return %r : tensor<?xf32, "abc">
}

// CHECK-LABEL: func @sparse(
// CHECK-SAME: %[[T:[^:]*]]: {{.*}}) ->
// CHECK-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[T]][0, 0] [4, 8] [1, 1] : tensor<8x8xf32, #sparse_tensor.encoding<{{.*}}d1 : compressed) }>> to tensor<4x8xf32, #sparse_tensor.encoding<{{.*}}d1 : compressed) }>>
// CHECK-NEXT: %[[CAST:.*]] = tensor.cast %[[EXTRACT]] : tensor<4x8xf32, #sparse_tensor.encoding<{{.*}}d1 : compressed) }>> to tensor<?x8xf32, #sparse_tensor.encoding<{{.*}}d1 : compressed) }>>
// CHECK-NEXT: return %[[CAST]]
func.func @sparse(%t: tensor<8x8xf32, #csr>) -> tensor<?x8xf32, #csr> {
  %c4 = arith.constant 4 : index
  %r = tensor.extract_slice %t[0, 0] [%c4, 8] [1, 1] : tensor<8x8xf32, #csr> to tensor<?x8xf32, #csr>
  return %r : tensor<?x8xf32, #csr>
}

// CHECK-LABEL: func @written_value_is_not_forwarded_to_another_encoding(
// CHECK-SAME: %[[X:.*]]: tensor<4xf32, "abc">, %[[T:.*]]: tensor<16xf32>) ->
// CHECK-NEXT: %[[INSERT:.*]] = tensor.insert_slice %[[X]] into %[[T]][2] [4] [1]
// CHECK-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[INSERT]][2] [4] [1]
// CHECK-NEXT: return %[[EXTRACT]]
func.func @written_value_is_not_forwarded_to_another_encoding(%x: tensor<4xf32, "abc">, %t: tensor<16xf32>)
    -> tensor<4xf32> {
  %w = tensor.insert_slice %x into %t[2] [4] [1] : tensor<4xf32, "abc"> into tensor<16xf32>
  %r = tensor.extract_slice %w[2] [4] [1] : tensor<16xf32> to tensor<4xf32>
  return %r : tensor<4xf32>
}
