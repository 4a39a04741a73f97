// One step of a decoder: append a key and a value to the cache, attend over it, and write it back.
func.func @decode(%cache: tensor<2x1024x64xf32>, %key: tensor<64xf32>, %value: tensor<64xf32>, %query: tensor<64xf32>, %pos: index) -> (tensor<2x1024x64xf32>, tensor<64xf32>) {
  %zero = arith.constant 0.0 : f32
  %no_scores = tensor.splat %zero : tensor<1024xf32>
  %no_output = tensor.splat %zero : tensor<64xf32>
  %keys = tensor.extract_slice %cache[0, 0, 0] [1, 1024, 64] [1, 1, 1] : tensor<2x1024x64xf32> to tensor<1024x64xf32>
  %values = tensor.extract_slice %cache[1, 0, 0] [1, 1024, 64] [1, 1, 1] : tensor<2x1024x64xf32> to tensor<1024x64xf32>
  %keys1 = tensor.insert_slice %key into %keys[%pos, 0] [1, 64] [1, 1] : tensor<64xf32> into tensor<1024x64xf32>
  %values1 = tensor.insert_slice %value into %values[%pos, 0] [1, 64] [1, 1] : tensor<64xf32> into tensor<1024x64xf32>
  %scores = linalg.matvec ins(%keys1, %query : tensor<1024x64xf32>, tensor<64xf32>) outs(%no_scores : tensor<1024xf32>) -> tensor<1024xf32>
  %output = linalg.vecmat ins(%scores, %values1 : tensor<1024xf32>, tensor<1024x64xf32>) outs(%no_output : tensor<64xf32>) -> tensor<64xf32>
  %cache1 = tensor.insert_slice %keys1 into %cache[0, 0, 0] [1, 1024, 64] [1, 1, 1] : tensor<1024x64xf32> into tensor<2x1024x64xf32>
  %cache2 = tensor.insert_slice %values1 into %cache1[1, 0, 0] [1, 1024, 64] [1, 1, 1] : tensor<1024x64xf32> into tensor<2x1024x64xf32>
  return %cache2, %output : tensor<2x1024x64xf32>, tensor<64xf32>
}
