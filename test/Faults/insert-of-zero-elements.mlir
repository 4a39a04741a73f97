// RUN: kerf-opt %s --kerf-simplify --mlir-print-local-scope | FileCheck %s
// RUN: kerf-opt %s --kerf-simplify=goal=ops --mlir-print-local-scope | FileCheck %s

// Missed fold: an insert has a size of 0 in one dim.
// It equals %d.
// CHECK-LABEL: func @write_nothing(
// CHECK-SAME: %{{.*}}: tensor<0x3xf32>, %[[D:.*]]: tensor<4x3xf32>) ->
// CHECK-NEXT: return %[[D]]
func.func @write_nothing(%x: tensor<0x3xf32>, %d: tensor<4x3xf32>) -> tensor<4x3xf32> {
  %r = tensor.insert_slice %x into %d[2, 0] [0, 3] [1, 1] : tensor<0x3xf32> into tensor<4x3xf32>
  return %r : tensor<4x3xf32>
}
