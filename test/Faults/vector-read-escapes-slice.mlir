// RUN: kerf-opt %s --kerf-simplify --mlir-print-local-scope | FileCheck %s
// RUN: kerf-opt %s --kerf-simplify=goal=ops --mlir-print-local-scope | FileCheck %s

// Miscompile: a read that runs past the end of a slice is redirected to the whole tensor.
// Lanes 2..3 lie outside the slice and take the padding value -1.
// CHECK-LABEL: func @read_past_slice(
// CHECK-SAME: %[[X:.*]]: tensor<6xi32>) ->
// CHECK-NEXT: %[[C0:.*]] = arith.constant 0 : index
// CHECK-NEXT: %[[CST:.*]] = arith.constant -1 : i32
// CHECK-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[X]][1] [2] [1]
// CHECK-NEXT: %[[READ:.*]] = vector.transfer_read %[[EXTRACT]][%[[C0]]], %[[CST]]
// CHECK-NEXT: return %[[READ]]
func.func @read_past_slice(%x: tensor<6xi32>) -> vector<4xi32> {
  %c0 = arith.constant 0 : index
  %pad = arith.constant -1 : i32
  %s = tensor.extract_slice %x[1] [2] [1] : tensor<6xi32> to tensor<2xi32>
  %v = vector.transfer_read %s[%c0], %pad : tensor<2xi32>, vector<4xi32>
  return %v : vector<4xi32>
}
