// The window lies in the patch, so it is loaded from there, and the image is never written.
func.func @window_of_patch(%image: tensor<64x64xf32>, %patch: tensor<8x8xf32>) -> tensor<4x4xf32> {
  %row = arith.constant 18 : index
  %column = arith.constant 35 : index
  %patched = tensor.insert_slice %patch into %image[16, 32] [8, 8] [1, 1] : tensor<8x8xf32> into tensor<64x64xf32>
  %window = tiny.load_window %patched[%row, %column] : tensor<64x64xf32> to tensor<4x4xf32>
  return %window : tensor<4x4xf32>
}

// Only two rows of the product are read, so only those are computed.
func.func @rows_of_product(%image: tensor<64x64xf32>, %factor: f32) -> tensor<2x64xf32> {
  %empty = tensor.empty() : tensor<64x64xf32>
  %scaled = tiny.scale %image by %factor into %empty : tensor<64x64xf32>
  %rows = tensor.extract_slice %scaled[8, 0] [2, 64] [1, 1] : tensor<64x64xf32> to tensor<2x64xf32>
  return %rows : tensor<2x64xf32>
}

// The product is computed where it is to go.
func.func @scale_into_image(%image: tensor<64x64xf32>, %patch: tensor<8x8xf32>, %factor: f32) -> tensor<64x64xf32> {
  %empty = tensor.empty() : tensor<8x8xf32>
  %scaled = tiny.scale %patch by %factor into %empty : tensor<8x8xf32>
  %patched = tensor.insert_slice %scaled into %image[16, 32] [8, 8] [1, 1] : tensor<8x8xf32> into tensor<64x64xf32>
  return %patched : tensor<64x64xf32>
}
