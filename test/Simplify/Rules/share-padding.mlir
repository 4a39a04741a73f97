// RUN: kerf-opt %s --kerf-simplify | FileCheck %s

// CHECK-LABEL: func @grows_by_a_layer(
// CHECK: %[[FILL:.*]] = linalg.fill {{.*}} -> tensor<6x4xf32>
// CHECK-NEXT: %[[A:.*]] = tensor.insert_slice %arg0 into %[[FILL]][1, 0] [4, 2]
// CHECK-NEXT: tensor.extract_slice %[[A]][0, 0] [6, 2]
// CHECK-NEXT: %[[B:.*]] = linalg.matmul
// CHECK-NEXT: tensor.insert_slice %[[B]] into %[[A]][1, 2] [4, 2]
// CHECK-NEXT: return
func.func @grows_by_a_layer(%a: tensor<4x2xf32>, %m: tensor<4x6xf32>, %o: tensor<4x2xf32>, %v: f32, %w: f32)
    -> tensor<6x4xf32> {
  %p = tensor.pad %a low[1, 0] high[1, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %v : f32
  } : tensor<4x2xf32> to tensor<6x2xf32>
  %b = linalg.matmul ins(%m, %p : tensor<4x6xf32>, tensor<6x2xf32>) outs(%o : tensor<4x2xf32>) -> tensor<4x2xf32>
  %c = tensor.concat dim(1) %a, %b : (tensor<4x2xf32>, tensor<4x2xf32>) -> tensor<4x4xf32>
  %r = tensor.pad %c low[1, 0] high[1, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %v : f32
  } : tensor<4x4xf32> to tensor<6x4xf32>
  return %r : tensor<6x4xf32>
}

// CHECK-LABEL: func @keep_other_value(
// CHECK: tensor.pad %arg0
func.func @keep_other_value(%a: tensor<4x2xf32>, %m: tensor<4x6xf32>, %o: tensor<4x2xf32>, %v: f32, %w: f32)
    -> tensor<6x4xf32> {
  %p = tensor.pad %a low[1, 0] high[1, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %v : f32
  } : tensor<4x2xf32> to tensor<6x2xf32>
  %b = linalg.matmul ins(%m, %p : tensor<4x6xf32>, tensor<6x2xf32>) outs(%o : tensor<4x2xf32>) -> tensor<4x2xf32>
  %c = tensor.concat dim(1) %a, %b : (tensor<4x2xf32>, tensor<4x2xf32>) -> tensor<4x4xf32>
  %r = tensor.pad %c low[1, 0] high[1, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %w : f32
  } : tensor<4x4xf32> to tensor<6x4xf32>
  return %r : tensor<6x4xf32>
}
