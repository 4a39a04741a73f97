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
