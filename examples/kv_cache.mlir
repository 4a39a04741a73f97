// One decoding step on a cache of 2 layers x (keys, values) x 1024 positions,
// as a front end emits `cache[1][0][pos] = key; cache[1][1][pos] = value`,
// followed by a read of that key.
func.func @step(%cache: tensor<2x2x1024x64xf32>, %key: tensor<64xf32>, %value: tensor<64xf32>, %pos: index)
    -> (tensor<2x2x1024x64xf32>, tensor<64xf32>) {
  %layer = tensor.extract_slice %cache[1, 0, 0, 0] [1, 2, 1024, 64] [1, 1, 1, 1] : tensor<2x2x1024x64xf32> to tensor<2x1024x64xf32>
  %keys = tensor.extract_slice %layer[0, 0, 0] [1, 1024, 64] [1, 1, 1] : tensor<2x1024x64xf32> to tensor<1024x64xf32>
  %values = tensor.extract_slice %layer[1, 0, 0] [1, 1024, 64] [1, 1, 1] : tensor<2x1024x64xf32> to tensor<1024x64xf32>

  %keys1 = tensor.insert_slice %key into %keys[%pos, 0] [1, 64] [1, 1] : tensor<64xf32> into tensor<1024x64xf32>
  %values1 = tensor.insert_slice %value into %values[%pos, 0] [1, 64] [1, 1] : tensor<64xf32> into tensor<1024x64xf32>

  %layer1 = tensor.insert_slice %keys1 into %layer[0, 0, 0] [1, 1024, 64] [1, 1, 1] : tensor<1024x64xf32> into tensor<2x1024x64xf32>
  %layer2 = tensor.insert_slice %values1 into %layer1[1, 0, 0] [1, 1024, 64] [1, 1, 1] : tensor<1024x64xf32> into tensor<2x1024x64xf32>
  %cache1 = tensor.insert_slice %layer2 into %cache[1, 0, 0, 0] [1, 2, 1024, 64] [1, 1, 1, 1] : tensor<2x1024x64xf32> into tensor<2x2x1024x64xf32>

  %newest = tensor.extract_slice %cache1[1, 0, %pos, 0] [1, 1, 1, 64] [1, 1, 1, 1] : tensor<2x2x1024x64xf32> to tensor<64xf32>
  return %cache1, %newest : tensor<2x2x1024x64xf32>, tensor<64xf32>
}
