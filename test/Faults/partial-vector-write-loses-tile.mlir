// RUN: kerf-opt %s --kerf-simplify --mlir-print-local-scope | FileCheck %s
// RUN: kerf-opt %s --kerf-simplify=goal=ops --mlir-print-local-scope | FileCheck %s

// Miscompile: an insert is folded into a vector write that covers only part of the tile.
// Elements 2..3 of %tile still reach the result, at positions 3..4.
// CHECK-LABEL: func @patch_tile(
// CHECK-SAME: %[[TILE:.*]]: tensor<4xi32>, %[[D:.*]]: tensor<6xi32>) ->
// CHECK-NEXT: %[[C0:.*]] = arith.constant 0 : index
// CHECK-NEXT: %[[CST:.*]] = arith.constant dense<9> : vector<2xi32>
// CHECK-NEXT: %[[WRITE:.*]] = vector.transfer_write %[[CST]], %[[TILE]][%[[C0]]] {in_bounds = [true]}
// CHECK-NEXT: %[[INSERT:.*]] = tensor.insert_slice %[[WRITE]] into %[[D]][1] [4] [1]
// CHECK-NEXT: return %[[INSERT]]
func.func @patch_tile(%tile: tensor<4xi32>, %d: tensor<6xi32>) -> tensor<6xi32> {
  %c0 = arith.constant 0 : index
  %v = arith.constant dense<9> : vector<2xi32>
  %t = vector.transfer_write %v, %tile[%c0] {in_bounds = [true]} : vector<2xi32>, tensor<4xi32>
  %r = tensor.insert_slice %t into %d[1] [4] [1] : tensor<4xi32> into tensor<6xi32>
  return %r : tensor<6xi32>
}
