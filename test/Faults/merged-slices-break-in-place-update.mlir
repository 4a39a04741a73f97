// RUN: kerf-opt %s --kerf-simplify --mlir-print-local-scope | FileCheck %s
// RUN: kerf-opt %s --kerf-simplify=goal=ops --mlir-print-local-scope | FileCheck %s

// Harmful fold: merging the two slices leaves the inner insert without a matching slice.
// As written every slice pairs with an insert, and the update needs no extra buffer.
// CHECK-LABEL: func @nested_tile_update(
// CHECK-SAME: %[[D:.*]]: tensor<4x8xf32>, %[[I:.*]]: index) ->
// CHECK-NEXT: %[[EXTRACT:.*]] = tensor.extract_slice %[[D]][%[[I]], 2] [1, 3] [1, 1] : tensor<4x8xf32> to tensor<3xf32>
// CHECK-NEXT: %[[EXP:.*]] = linalg.exp ins(%[[EXTRACT]] : tensor<3xf32>) outs(%[[EXTRACT]] : tensor<3xf32>) -> tensor<3xf32>
// CHECK-NEXT: %[[INSERT:.*]] = tensor.insert_slice %[[EXP]] into %[[D]][%[[I]], 2] [1, 3] [1, 1] : tensor<3xf32> into tensor<4x8xf32>
// CHECK-NEXT: return %[[INSERT]]
func.func @nested_tile_update(%d: tensor<4x8xf32>, %i: index) -> tensor<4x8xf32> {
  %row = tensor.extract_slice %d[%i, 0] [1, 8] [1, 1] : tensor<4x8xf32> to tensor<8xf32>
  %part = tensor.extract_slice %row[2] [3] [1] : tensor<8xf32> to tensor<3xf32>
  %new = linalg.exp ins(%part : tensor<3xf32>) outs(%part : tensor<3xf32>) -> tensor<3xf32>
  %a = tensor.insert_slice %new into %row[2] [3] [1] : tensor<3xf32> into tensor<8xf32>
  %r = tensor.insert_slice %a into %d[%i, 0] [1, 8] [1, 1] : tensor<8xf32> into tensor<4x8xf32>
  return %r : tensor<4x8xf32>
}
