// RUN: kerf-opt %s --kerf-simplify --mlir-print-local-scope | FileCheck %s
// RUN: kerf-opt %s --kerf-simplify=goal=ops --mlir-print-local-scope | FileCheck %s

// Invalid IR: folding a constant offset re-derives which unit dims are dropped.
// The slice keeps its type tensor<1x5xf32>; only the offset becomes static.
// CHECK-LABEL: func @keep_leading_unit(
// CHECK-SAME: %[[X:.*]]: tensor<3x9x2xf32>) ->
// CHECK-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[X]][1, 2, 0] [1, 5, 1] [1, 1, 1] : tensor<3x9x2xf32> to tensor<1x5xf32>
// CHECK-NEXT: return %[[EXTRACT]]
func.func @keep_leading_unit(%x: tensor<3x9x2xf32>) -> tensor<1x5xf32> {
  %c2 = arith.constant 2 : index
  %r = tensor.extract_slice %x[1, %c2, 0] [1, 5, 1] [1, 1, 1] : tensor<3x9x2xf32> to tensor<1x5xf32>
  return %r : tensor<1x5xf32>
}
