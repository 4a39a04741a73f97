// RUN: kerf-opt %s --kerf-simplify --mlir-print-local-scope | FileCheck %s
// RUN: kerf-opt %s --kerf-simplify=goal=ops --mlir-print-local-scope | FileCheck %s

// Missed fold: a slice whose dynamic size is the size of its source.
// It equals %x.
// CHECK-LABEL: func @all_rows(
// CHECK-SAME: %[[X:.*]]: tensor<?x3xf32>) ->
// CHECK-NEXT: return %[[X]]
func.func @all_rows(%x: tensor<?x3xf32>) -> tensor<?x3xf32> {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %x, %c0 : tensor<?x3xf32>
  %r = tensor.extract_slice %x[0, 0] [%n, 3] [1, 1] : tensor<?x3xf32> to tensor<?x3xf32>
  return %r : tensor<?x3xf32>
}
