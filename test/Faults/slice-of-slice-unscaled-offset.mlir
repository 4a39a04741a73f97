// RUN: kerf-opt %s --kerf-simplify --mlir-print-local-scope | FileCheck %s
// RUN: kerf-opt %s --kerf-simplify=goal=ops --mlir-print-local-scope | FileCheck %s

// Miscompile: merging two slices adds the offsets without scaling by the outer stride.
// The merged slice has offset 1 + 1 * 2 = 3, size 2 and stride 2.
// CHECK-LABEL: func @strided_twice(
// CHECK-SAME: %[[X:.*]]: tensor<8xi32>) ->
// CHECK-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[X]][3] [2] [2] : tensor<8xi32> to tensor<2xi32>
// CHECK-NEXT: return %[[EXTRACT]]
func.func @strided_twice(%x: tensor<8xi32>) -> tensor<2xi32> {
  %a = tensor.extract_slice %x[1] [4] [2] : tensor<8xi32> to tensor<4xi32>
  %r = tensor.extract_slice %a[1] [2] [1] : tensor<4xi32> to tensor<2xi32>
  return %r : tensor<2xi32>
}
