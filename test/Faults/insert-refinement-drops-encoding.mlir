// RUN: kerf-opt %s --kerf-simplify --mlir-print-local-scope | FileCheck %s
// RUN: kerf-opt %s --kerf-simplify=goal=ops --mlir-print-local-scope | FileCheck %s

// Lost encoding: folding a constant size gives the source the destination's encoding.
// The refined source type is tensor<5x2xi8, "banked">.
// CHECK-LABEL: func @encoded_source(
// CHECK-SAME: %[[X:.*]]: tensor<?x2xi8, "banked">, %[[D:.*]]: tensor<9x2xi8>) ->
// CHECK-NEXT: %[[CAST:.*]] = tensor.cast %[[X]] : tensor<?x2xi8, "banked"> to tensor<5x2xi8, "banked">
// CHECK-NEXT: %[[INSERT:.*]] = tensor.insert_slice %[[CAST]] into %[[D]][3, 0] [5, 2] [1, 1] : tensor<5x2xi8, "banked"> into tensor<9x2xi8>
// CHECK-NEXT: return %[[INSERT]]
func.func @encoded_source(%x: tensor<?x2xi8, "banked">, %d: tensor<9x2xi8>) -> tensor<9x2xi8> {
  %c5 = arith.constant 5 : index
  %r = tensor.insert_slice %x into %d[3, 0] [%c5, 2] [1, 1] : tensor<?x2xi8, "banked"> into tensor<9x2xi8>
  return %r : tensor<9x2xi8>
}
