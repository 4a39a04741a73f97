// Only a source of 64 elements is valid, and canonicalization makes that static.
func.func @f(%source: tensor<?xf32>, %dest: tensor<100xf32>) -> tensor<100xf32> {
  %c64 = arith.constant 64 : index
  %0 = tensor.insert_slice %source into %dest[1] [%c64] [1] : tensor<?xf32> into tensor<100xf32>
  return %0 : tensor<100xf32>
}

// Few random inputs make both sums 32.
func.func @g(%source: tensor<?x?xf32>, %low: index, %x: f32) -> tensor<32x32xf32> {
  %0 = tensor.pad %source low[%low, %low] high[0, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %x : f32
  } : tensor<?x?xf32> to tensor<?x?xf32>
  %1 = tensor.cast %0 : tensor<?x?xf32> to tensor<32x32xf32>
  return %1 : tensor<32x32xf32>
}
