// Three layers of a dense block. Each convolves all that came before it, and adds 16 channels.
func.func @dense_block(%x0: tensor<1x16x32x32xf32>, %w0: tensor<16x16x3x3xf32>, %w1: tensor<16x32x3x3xf32>,
                       %w2: tensor<16x48x3x3xf32>) -> tensor<1x64x32x32xf32> {
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : tensor<1x16x32x32xf32>
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : tensor<1x16x32x32xf32>) -> tensor<1x16x32x32xf32>

  %p0 = tensor.pad %x0 low[0, 0, 1, 1] high[0, 0, 1, 1] {
  ^bb0(%n: index, %c: index, %i: index, %j: index):
    tensor.yield %zero : f32
  } : tensor<1x16x32x32xf32> to tensor<1x16x34x34xf32>
  %c0 = linalg.conv_2d_nchw_fchw ins(%p0, %w0 : tensor<1x16x34x34xf32>, tensor<16x16x3x3xf32>)
      outs(%zeros : tensor<1x16x32x32xf32>) -> tensor<1x16x32x32xf32>
  %y0 = linalg.tanh ins(%c0 : tensor<1x16x32x32xf32>) outs(%empty : tensor<1x16x32x32xf32>) -> tensor<1x16x32x32xf32>
  %x1 = tensor.concat dim(1) %x0, %y0 : (tensor<1x16x32x32xf32>, tensor<1x16x32x32xf32>) -> tensor<1x32x32x32xf32>

  %p1 = tensor.pad %x1 low[0, 0, 1, 1] high[0, 0, 1, 1] {
  ^bb0(%n: index, %c: index, %i: index, %j: index):
    tensor.yield %zero : f32
  } : tensor<1x32x32x32xf32> to tensor<1x32x34x34xf32>
  %c1 = linalg.conv_2d_nchw_fchw ins(%p1, %w1 : tensor<1x32x34x34xf32>, tensor<16x32x3x3xf32>)
      outs(%zeros : tensor<1x16x32x32xf32>) -> tensor<1x16x32x32xf32>
  %y1 = linalg.tanh ins(%c1 : tensor<1x16x32x32xf32>) outs(%empty : tensor<1x16x32x32xf32>) -> tensor<1x16x32x32xf32>
  %x2 = tensor.concat dim(1) %x1, %y1 : (tensor<1x32x32x32xf32>, tensor<1x16x32x32xf32>) -> tensor<1x48x32x32xf32>

  %p2 = tensor.pad %x2 low[0, 0, 1, 1] high[0, 0, 1, 1] {
  ^bb0(%n: index, %c: index, %i: index, %j: index):
    tensor.yield %zero : f32
  } : tensor<1x48x32x32xf32> to tensor<1x48x34x34xf32>
  %c2 = linalg.conv_2d_nchw_fchw ins(%p2, %w2 : tensor<1x48x34x34xf32>, tensor<16x48x3x3xf32>)
      outs(%zeros : tensor<1x16x32x32xf32>) -> tensor<1x16x32x32xf32>
  %y2 = linalg.tanh ins(%c2 : tensor<1x16x32x32xf32>) outs(%empty : tensor<1x16x32x32xf32>) -> tensor<1x16x32x32xf32>
  %x3 = tensor.concat dim(1) %x2, %y2 : (tensor<1x48x32x32xf32>, tensor<1x16x32x32xf32>) -> tensor<1x64x32x32xf32>
  return %x3 : tensor<1x64x32x32xf32>
}
