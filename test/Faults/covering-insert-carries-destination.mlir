// RUN: kerf-opt %s --kerf-simplify --mlir-print-local-scope | FileCheck %s --check-prefixes=CHECK,TRAFFIC
// RUN: kerf-opt %s --kerf-simplify=goal=ops --mlir-print-local-scope | FileCheck %s --check-prefixes=CHECK,OPS

// Harmful fold: an insert that covers %d has the value of a reshape of its source.
// Only the insert names %d as the buffer, so as a reshape the fill needs a new one.
// CHECK-LABEL: func @fill_through_unit_dim(
// CHECK-SAME: %[[D:.*]]: tensor<1x9xf32>, %[[V:.*]]: f32) ->
// TRAFFIC-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[D]][0, 0] [1, 9] [1, 1] : tensor<1x9xf32> to tensor<9xf32>
// TRAFFIC-NEXT: %[[FILL:.*]] = linalg.fill ins(%[[V]] : f32) outs(%[[EXTRACT]] : tensor<9xf32>) -> tensor<9xf32>
// TRAFFIC-NEXT: %[[INSERT:.*]] = tensor.insert_slice %[[FILL]] into %[[D]][0, 0] [1, 9] [1, 1] : tensor<9xf32> into tensor<1x9xf32>
// TRAFFIC-NEXT: return %[[INSERT]]
// OPS-NEXT: %[[EMPTY:.*]] = tensor.empty()
// OPS-NEXT: %[[FILL:.*]] = linalg.fill ins(%[[V]] : {{.*}}) outs(%[[EMPTY]] : {{.*}})
// OPS-NEXT: %[[INSERT:.*]] = tensor.insert_slice %[[FILL]] into %[[D]][0, 0] [1, 9] [1, 1]
// OPS-NEXT: return %[[INSERT]]
func.func @fill_through_unit_dim(%d: tensor<1x9xf32>, %v: f32) -> tensor<1x9xf32> {
  %e = tensor.empty() : tensor<9xf32>
  %f = linalg.fill ins(%v : f32) outs(%e : tensor<9xf32>) -> tensor<9xf32>
  %r = tensor.insert_slice %f into %d[0, 0] [1, 9] [1, 1] : tensor<9xf32> into tensor<1x9xf32>
  return %r : tensor<1x9xf32>
}
