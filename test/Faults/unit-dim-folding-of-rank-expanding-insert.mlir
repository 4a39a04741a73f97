// RUN: kerf-opt %s --kerf-simplify --mlir-print-local-scope | FileCheck %s
// RUN: kerf-opt %s --kerf-simplify=goal=ops --mlir-print-local-scope | FileCheck %s

// Crash: dropping unit dims assumes that an insert's source has the destination's rank.
// The result holds exactly the 11 elements of %x.
// CHECK-LABEL: func @already_reduced(
// CHECK-SAME: %[[X:.*]]: tensor<1x11xf32>, %[[D:.*]]: tensor<1x1x11xf32>) ->
// CHECK-NEXT: %[[INSERT:.*]] = tensor.insert_slice %[[X]] into %[[D]][0, 0, 0] [1, 1, 11] [1, 1, 1]
// CHECK-NEXT: return %[[INSERT]]
func.func @already_reduced(%x: tensor<1x11xf32>, %d: tensor<1x1x11xf32>) -> tensor<1x1x11xf32> {
  %r = tensor.insert_slice %x into %d[0, 0, 0] [1, 1, 11] [1, 1, 1] : tensor<1x11xf32> into tensor<1x1x11xf32>
  return %r : tensor<1x1x11xf32>
}
