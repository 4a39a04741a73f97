// RUN: kerf-opt %s --kerf-simplify --mlir-print-local-scope | FileCheck %s
// RUN: kerf-opt %s --kerf-simplify=goal=ops --mlir-print-local-scope | FileCheck %s

// Invalid IR: folding constant sizes re-derives which unit dims the source lacks.
// The refined source type is tensor<1x3x5xf32>, never tensor<3x1x5xf32>.
// CHECK-LABEL: func @keep_source_layout(
// CHECK-SAME: %[[X:.*]]: tensor<1x3x5xf32>, %[[D:.*]]: tensor<2x6x2x7xf32>) ->
// CHECK-NEXT: %[[INSERT:.*]] = tensor.insert_slice %[[X]] into %[[D]][1, 0, 1, 0] [1, 3, 1, 5] [1, 1, 1, 1] : tensor<1x3x5xf32> into tensor<2x6x2x7xf32>
// CHECK-NEXT: return %[[INSERT]]
func.func @keep_source_layout(%x: tensor<1x3x5xf32>, %d: tensor<2x6x2x7xf32>) -> tensor<2x6x2x7xf32> {
  %c3 = arith.constant 3 : index
  %c5 = arith.constant 5 : index
  %s = tensor.cast %x : tensor<1x3x5xf32> to tensor<1x?x?xf32>
  %r = tensor.insert_slice %s into %d[1, 0, 1, 0] [1, %c3, 1, %c5] [1, 1, 1, 1] : tensor<1x?x?xf32> into tensor<2x6x2x7xf32>
  return %r : tensor<2x6x2x7xf32>
}
