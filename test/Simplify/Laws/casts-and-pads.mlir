// Casts that outlive a write, and padding that is not used.
// RUN: bash %S/Inputs/keeps-laws.sh %s %t %python %kerf_source %if validator %{ kerf-tv %}

//--- cast-outlives-write.mlir
func.func @cast_outlives_write(%x: tensor<11xf32>, %t: tensor<11xf32>) -> (tensor<?xf32>, tensor<?xf32>) {
  %c = tensor.cast %t : tensor<11xf32> to tensor<?xf32>
  %y = linalg.add ins(%c, %x : tensor<?xf32>, tensor<11xf32>) outs(%c : tensor<?xf32>) -> tensor<?xf32>
  return %c, %y : tensor<?xf32>, tensor<?xf32>
}

//--- cast-outlives-insert.mlir
func.func @cast_outlives_insert(%t: tensor<?xf32>, %x: tensor<2xf32>) -> (tensor<?xf32>, tensor<?xf32>) {
  %c4 = arith.constant 4 : index
  %e = tensor.extract_slice %t[0] [%c4] [1] : tensor<?xf32> to tensor<?xf32>
  %w = tensor.insert_slice %x into %e[2] [2] [1] : tensor<2xf32> into tensor<?xf32>
  %r = tensor.insert_slice %w into %t[0] [%c4] [1] : tensor<?xf32> into tensor<?xf32>
  return %w, %r : tensor<?xf32>, tensor<?xf32>
}

//--- unused-padding-is-poison.mlir
func.func @unused_padding_is_poison(%x: tensor<?xf32>, %e: tensor<?xf32>, %n: index) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %v = tensor.extract %x[%c0] : tensor<?xf32>
  %y = linalg.exp ins(%x : tensor<?xf32>) outs(%e : tensor<?xf32>) -> tensor<?xf32>
  %r = tensor.pad %y low[0] high[%n] {
  ^bb0(%i: index):
    tensor.yield %v : f32
  } : tensor<?xf32> to tensor<?xf32>
  return %r : tensor<?xf32>
}
