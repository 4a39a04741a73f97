// RUN: kerf-opt %s --kerf-simplify --mlir-print-local-scope | FileCheck %s
// RUN: kerf-opt %s --kerf-simplify=goal=ops --mlir-print-local-scope | FileCheck %s

// Hang: one rewrite adds a source cast that omits the encoding and another removes it.
// The insert is already fully static and stays as it is.
// CHECK-LABEL: func @encoded_tile(
// CHECK-SAME: %[[X:.*]]: tensor<3x3xi8, "packed">, %[[D:.*]]: tensor<7x7xi8, "packed">) ->
// CHECK-NEXT: %[[INSERT:.*]] = tensor.insert_slice %[[X]] into %[[D]][2, 4] [3, 3] [1, 1]
// CHECK-NEXT: return %[[INSERT]]
func.func @encoded_tile(%x: tensor<3x3xi8, "packed">, %d: tensor<7x7xi8, "packed">) -> tensor<7x7xi8, "packed"> {
  %r = tensor.insert_slice %x into %d[2, 4] [3, 3] [1, 1] : tensor<3x3xi8, "packed"> into tensor<7x7xi8, "packed">
  return %r : tensor<7x7xi8, "packed">
}
