// RUN: kerf-opt %s --kerf-simplify --mlir-print-local-scope | FileCheck %s
// RUN: kerf-opt %s --kerf-simplify=goal=ops --mlir-print-local-scope | FileCheck %s

#matrix = #sparse_tensor.encoding<{map = (i, j) -> (i : dense, j : compressed)}>
#row = #sparse_tensor.encoding<{map = (j) -> (j : compressed)}>

// Wrong encoding: a two-level sparse encoding cannot move to a slice of rank 1.
// The refined slice keeps its own one-level encoding.
// CHECK-LABEL: func @sparse_row(
// CHECK-SAME: %[[X:[^:]*]]: {{.*}}) ->
// CHECK-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[X]][2, 1] [1, 3] [1, 1] : tensor<4x7xf64, #sparse_tensor.encoding<{{.*}}d1 : compressed) }>> to tensor<3xf64, #sparse_tensor.encoding<{{.*}}(d0 : compressed) }>>
// CHECK-NEXT: %[[CAST:.*]] = tensor.cast %[[EXTRACT]] : tensor<3xf64, #sparse_tensor.encoding<{{.*}}(d0 : compressed) }>> to tensor<?xf64, #sparse_tensor.encoding<{{.*}}(d0 : compressed) }>>
// CHECK-NEXT: return %[[CAST]]
func.func @sparse_row(%x: tensor<4x7xf64, #matrix>) -> tensor<?xf64, #row> {
  %c3 = arith.constant 3 : index
  %r = tensor.extract_slice %x[2, 1] [1, %c3] [1, 1] : tensor<4x7xf64, #matrix> to tensor<?xf64, #row>
  return %r : tensor<?xf64, #row>
}
