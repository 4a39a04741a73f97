// RUN: kerf-opt %s --kerf-simplify --mlir-print-local-scope | FileCheck %s
// RUN: kerf-opt %s --kerf-simplify=goal=ops --mlir-print-local-scope | FileCheck %s

// Missed fold: a slice of a concat lies inside one operand.
// It equals the slice of %b at offset 1 with size 2.
// CHECK-LABEL: func @inside_second(
// CHECK-SAME: %{{.*}}: tensor<3xf32>, %[[B:.*]]: tensor<5xf32>) ->
// CHECK-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[B]][1] [2] [1] : tensor<5xf32> to tensor<2xf32>
// CHECK-NEXT: return %[[EXTRACT]]
func.func @inside_second(%a: tensor<3xf32>, %b: tensor<5xf32>) -> tensor<2xf32> {
  %c = tensor.concat dim(0) %a, %b : (tensor<3xf32>, tensor<5xf32>) -> tensor<8xf32>
  %r = tensor.extract_slice %c[4] [2] [1] : tensor<8xf32> to tensor<2xf32>
  return %r : tensor<2xf32>
}
