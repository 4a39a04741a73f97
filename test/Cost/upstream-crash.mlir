// MLIR 22.1.8 crashes in canonicalizing the subview that this becomes. What
// the abandoned passes held is never freed.
// RUN: env ASAN_OPTIONS=detect_leaks=0 not kerf-opt %s --kerf-cost 2>&1 | FileCheck %s

// CHECK: error: 'builtin.module' does not bufferize: MLIR crashes
// CHECK-NOT: Stack dump
func.func @f(%t: tensor<6x4xf32>, %s: tensor<2xf32>) -> tensor<6x4xf32> {
  %0 = tensor.extract_slice %t[0, 0] [6, 4] [1, 1] : tensor<6x4xf32> to tensor<6x4xf32>
  %1 = tensor.insert_slice %s into %0[4, 2] [1, 2] [0, 1] : tensor<2xf32> into tensor<6x4xf32>
  return %1 : tensor<6x4xf32>
}
