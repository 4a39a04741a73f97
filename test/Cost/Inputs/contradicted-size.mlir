// Only a source of 64 elements is valid, and canonicalization makes that static.
func.func @f(%source: tensor<?xf32>, %dest: tensor<100xf32>) -> tensor<100xf32> {
  %c64 = arith.constant 64 : index
  %0 = tensor.insert_slice %source into %dest[1] [%c64] [1] : tensor<?xf32> into tensor<100xf32>
  return %0 : tensor<100xf32>
}
