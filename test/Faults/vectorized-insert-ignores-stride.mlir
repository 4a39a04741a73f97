// RUN: kerf-opt %s --kerf-simplify --mlir-print-local-scope | FileCheck %s
// RUN: kerf-opt %s --kerf-simplify=goal=ops --mlir-print-local-scope | FileCheck %s

// Miscompile: a strided insert becomes a contiguous vector write.
// The three elements of %x go to positions 1, 3 and 5.
// CHECK-LABEL: func @odd_positions(
// CHECK-SAME: %[[X:.*]]: tensor<3xi32>, %[[D:.*]]: tensor<6xi32>) ->
// CHECK-NEXT: %[[INSERT:.*]] = tensor.insert_slice %[[X]] into %[[D]][1] [3] [2]
// CHECK-NEXT: return %[[INSERT]]
func.func @odd_positions(%x: tensor<3xi32>, %d: tensor<6xi32>) -> tensor<6xi32> {
  %r = tensor.insert_slice %x into %d[1] [3] [2] : tensor<3xi32> into tensor<6xi32>
  return %r : tensor<6xi32>
}
