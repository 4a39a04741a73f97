// Reads back the first of two rows that were just written.
func.func @write_then_read(%t: tensor<8x4xf32>, %a: tensor<4xf32>, %b: tensor<4xf32>) -> tensor<4xf32> {
  %0 = tensor.insert_slice %a into %t[0, 0] [1, 4] [1, 1] : tensor<4xf32> into tensor<8x4xf32>
  %1 = tensor.insert_slice %b into %0[1, 0] [1, 4] [1, 1] : tensor<4xf32> into tensor<8x4xf32>
  %2 = tensor.extract_slice %1[0, 0] [1, 4] [1, 1] : tensor<8x4xf32> to tensor<4xf32>
  return %2 : tensor<4xf32>
}
