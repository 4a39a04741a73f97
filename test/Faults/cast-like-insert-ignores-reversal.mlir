// RUN: kerf-opt %s --kerf-simplify --mlir-print-local-scope | FileCheck %s --check-prefixes=CHECK,TRAFFIC
// RUN: kerf-opt %s --kerf-simplify=goal=ops --mlir-print-local-scope | FileCheck %s --check-prefixes=CHECK,OPS

// Miscompile: an insert that covers its destination backwards is taken for a cast.
// The stride of -1 reverses %x, so the result is x[3], x[2].
// CHECK-LABEL: func @reverse_then_head(
// CHECK-SAME: %[[X:.*]]: tensor<4xi32>, %[[D:.*]]: tensor<1x4xi32>) ->
// TRAFFIC-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[X]][2] [2] [1] : tensor<4xi32> to tensor<2xi32>
// TRAFFIC-NEXT: %[[INSERT:.*]] = tensor.insert_slice %[[EXTRACT]] into %[[D]][0, 1] [1, 2] [1, -1] : tensor<2xi32> into tensor<1x4xi32>
// TRAFFIC-NEXT: %[[EXTRACT_2:.*]] = tensor.extract_slice %[[INSERT]][0, 0] [1, 2] [1, 1] : tensor<1x4xi32> to tensor<2xi32>
// TRAFFIC-NEXT: return %[[EXTRACT_2]]
// OPS-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[X]][3] [2] [-1] : tensor<4xi32> to tensor<2xi32>
// OPS-NEXT: return %[[EXTRACT]]
func.func @reverse_then_head(%x: tensor<4xi32>, %d: tensor<1x4xi32>) -> tensor<2xi32> {
  %w = tensor.insert_slice %x into %d[0, 3] [1, 4] [1, -1] : tensor<4xi32> into tensor<1x4xi32>
  %r = tensor.extract_slice %w[0, 0] [1, 2] [1, 1] : tensor<1x4xi32> to tensor<2xi32>
  return %r : tensor<2xi32>
}
