// The rows go into the cache, and attention reads them there.
// RUN: kerf-opt %s --kerf-simplify --kerf-cost='output=-' -o /dev/null | FileCheck %s
// CHECK: total: 512 bytes

func.func @step(%c: tensor<2x2048x64xf32>, %k: tensor<1x64xf32>, %v: tensor<1x64xf32>, %t: index, %o: tensor<2048x64xf32>) -> (tensor<2x2048x64xf32>, tensor<2048x64xf32>) {
  %K = tensor.extract_slice %c[0, 0, 0] [1, 2048, 64] [1, 1, 1] : tensor<2x2048x64xf32> to tensor<2048x64xf32>
  %V = tensor.extract_slice %c[1, 0, 0] [1, 2048, 64] [1, 1, 1] : tensor<2x2048x64xf32> to tensor<2048x64xf32>
  %K1 = tensor.insert_slice %k into %K[%t, 0] [1, 64] [1, 1] : tensor<1x64xf32> into tensor<2048x64xf32>
  %V1 = tensor.insert_slice %v into %V[%t, 0] [1, 64] [1, 1] : tensor<1x64xf32> into tensor<2048x64xf32>
  %a = linalg.mul ins(%K1, %V1 : tensor<2048x64xf32>, tensor<2048x64xf32>) outs(%o : tensor<2048x64xf32>) -> tensor<2048x64xf32>
  %c1 = tensor.insert_slice %K1 into %c[0, 0, 0] [1, 2048, 64] [1, 1, 1] : tensor<2048x64xf32> into tensor<2x2048x64xf32>
  %c2 = tensor.insert_slice %V1 into %c1[1, 0, 0] [1, 2048, 64] [1, 1, 1] : tensor<2048x64xf32> into tensor<2x2048x64xf32>
  return %c2, %a : tensor<2x2048x64xf32>, tensor<2048x64xf32>
}
