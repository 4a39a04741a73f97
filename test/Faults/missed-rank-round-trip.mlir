// RUN: kerf-opt %s --kerf-simplify --mlir-print-local-scope | FileCheck %s --check-prefixes=CHECK,TRAFFIC
// RUN: kerf-opt %s --kerf-simplify=goal=ops --mlir-print-local-scope | FileCheck %s --check-prefixes=CHECK,OPS

// Missed fold: a slice drops a unit dim and an insert puts it back, covering %d.
// It equals the slice of %x at offsets [3, 0] with type tensor<1x5xf32>.
// With goal=traffic the insert stays, as returning the slice would need a
// buffer.
// CHECK-LABEL: func @drop_and_restore(
// CHECK-SAME: %[[X:.*]]: tensor<4x5xf32>, %[[D:.*]]: tensor<1x5xf32>) ->
// TRAFFIC-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[X]][3, 0] [1, 5] [1, 1]
// TRAFFIC-NEXT: %[[INSERT:.*]] = tensor.insert_slice %[[EXTRACT]] into %[[D]][0, 0] [1, 5] [1, 1]
// TRAFFIC-NEXT: return %[[INSERT]]
// OPS-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[X]][3, 0] [1, 5] [1, 1] : tensor<4x5xf32> to tensor<1x5xf32>
// OPS-NEXT: return %[[EXTRACT]]
func.func @drop_and_restore(%x: tensor<4x5xf32>, %d: tensor<1x5xf32>) -> tensor<1x5xf32> {
  %s = tensor.extract_slice %x[3, 0] [1, 5] [1, 1] : tensor<4x5xf32> to tensor<5xf32>
  %r = tensor.insert_slice %s into %d[0, 0] [1, 5] [1, 1] : tensor<5xf32> into tensor<1x5xf32>
  return %r : tensor<1x5xf32>
}
