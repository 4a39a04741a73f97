// No static offset verifies in a dimension of static size 0, so under either goal a size of 0
// stays dynamic where bufferization takes a subview.

// RUN: kerf-opt %s --kerf-simplify | mlir-opt --one-shot-bufferize -o /dev/null
// RUN: kerf-opt %s --kerf-simplify=goal=ops | mlir-opt --one-shot-bufferize -o /dev/null
// RUN: kerf-opt %s --kerf-simplify=goal=ops | FileCheck %s

// CHECK-LABEL: func @padded_to_nothing(
// CHECK: } : tensor<6x?xf32> to tensor<8x?xf32>
func.func @padded_to_nothing(%t: tensor<6x?xf32>, %x: f32) -> tensor<8x?xf32> {
  %c1 = arith.constant 1 : index
  %n = tensor.dim %t, %c1 : tensor<6x?xf32>
  %high = affine.apply affine_map<()[n] -> (-n)>()[%n]
  %r = tensor.pad %t low[0, 0] high[2, %high] {
  ^bb0(%i: index, %j: index):
    tensor.yield %x : f32
  } : tensor<6x?xf32> to tensor<8x?xf32>
  return %r : tensor<8x?xf32>
}

// CHECK-LABEL: func @collapsed(
// CHECK: tensor.collapse_shape {{.*}} : tensor<?x?xf32> into tensor<?xf32>
func.func @collapsed(%t: tensor<?x?xf32>, %n: index) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %e = tensor.empty(%n, %c0) : tensor<?x?xf32>
  %u = linalg.transpose ins(%t : tensor<?x?xf32>) outs(%e : tensor<?x?xf32>) permutation = [1, 0]
  %r = tensor.collapse_shape %u [[0, 1]] : tensor<?x?xf32> into tensor<?xf32>
  return %r : tensor<?xf32>
}
