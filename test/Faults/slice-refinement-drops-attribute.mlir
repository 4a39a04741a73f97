// RUN: kerf-opt %s --kerf-simplify --mlir-print-local-scope | FileCheck %s
// RUN: kerf-opt %s --kerf-simplify=goal=ops --mlir-print-local-scope | FileCheck %s

// Lost attribute: folding a constant offset rebuilds both slice ops without their attributes.
// Each op still does the same work; an update in place keeps plan.stage on both.
// CHECK-LABEL: func @tagged_slices(
// CHECK-SAME: %[[X:.*]]: tensor<8xf32>, %[[D:.*]]: tensor<8xf32>) ->
// CHECK-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[X]][1] [3] [1] {plan.stage = 1 : i32} : tensor<8xf32> to tensor<3xf32>
// CHECK-NEXT: %[[INSERT:.*]] = tensor.insert_slice %[[EXTRACT]] into %[[D]][1] [3] [1] {plan.stage = 2 : i32} : tensor<3xf32> into tensor<8xf32>
// CHECK-NEXT: return %[[INSERT]]
func.func @tagged_slices(%x: tensor<8xf32>, %d: tensor<8xf32>) -> tensor<8xf32> {
  %c1 = arith.constant 1 : index
  %s = tensor.extract_slice %x[%c1] [3] [1] {plan.stage = 1 : i32} : tensor<8xf32> to tensor<3xf32>
  %r = tensor.insert_slice %s into %d[%c1] [3] [1] {plan.stage = 2 : i32} : tensor<3xf32> into tensor<8xf32>
  return %r : tensor<8xf32>
}
