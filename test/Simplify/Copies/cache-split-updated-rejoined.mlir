// Only the new rows of a cache are copied.
// RUN: kerf-opt %s --kerf-simplify --kerf-cost='output=-' -o /dev/null | FileCheck %s
// CHECK: total: 256 bytes

func.func @step(%cache: tensor<2x256x32xf32>, %k: tensor<1x1x32xf32>, %v: tensor<1x1x32xf32>, %pos: index) -> tensor<2x256x32xf32> {
  %keys = tensor.extract_slice %cache[0, 0, 0] [1, 256, 32] [1, 1, 1] : tensor<2x256x32xf32> to tensor<1x256x32xf32>
  %vals = tensor.extract_slice %cache[1, 0, 0] [1, 256, 32] [1, 1, 1] : tensor<2x256x32xf32> to tensor<1x256x32xf32>
  %k1 = tensor.insert_slice %k into %keys[0, %pos, 0] [1, 1, 32] [1, 1, 1] : tensor<1x1x32xf32> into tensor<1x256x32xf32>
  %v1 = tensor.insert_slice %v into %vals[0, %pos, 0] [1, 1, 32] [1, 1, 1] : tensor<1x1x32xf32> into tensor<1x256x32xf32>
  %r = tensor.concat dim(0) %k1, %v1 : (tensor<1x256x32xf32>, tensor<1x256x32xf32>) -> tensor<2x256x32xf32>
  return %r : tensor<2x256x32xf32>
}
